#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <span>

#include "formats/bytes.hpp"

namespace kitloft::detail {

/// Reads, for a decoder's callbacks, as a file that is `head`, then `tail`, then a number of zeros.
class JoinedFile {
public:
    explicit JoinedFile(ByteView head, ByteView tail = {}) noexcept
        : pieces_{head, tail}, length_(static_cast<std::int64_t>(head.size() + tail.size())) {}

    void add_zeros(std::uint64_t count) noexcept { length_ += static_cast<std::int64_t>(count); }

    [[nodiscard]] ByteView head() const noexcept { return pieces_[0]; }
    [[nodiscard]] std::int64_t length() const noexcept { return length_; }
    [[nodiscard]] std::int64_t position() const noexcept { return position_; }

    /// `whence` is as for `fseek`. Returns the new position, or -1.
    std::int64_t seek(std::int64_t offset, int whence) noexcept {
        const std::int64_t from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? position_ : length_);
        if (offset < -from || offset > std::numeric_limits<std::int64_t>::max() - from) return -1;
        return position_ = from + offset;
    }

    std::int64_t read(void* out, std::int64_t size) noexcept {
        const std::int64_t got = std::min(size, length_ - position_);
        if (got <= 0) return 0;
        std::span<std::byte> space{static_cast<std::byte*>(out), static_cast<std::size_t>(got)};
        auto before = static_cast<std::uint64_t>(position_);
        for (const ByteView piece : pieces_) {
            const auto passed = static_cast<std::size_t>(std::min<std::uint64_t>(before, piece.size()));
            const std::size_t count = std::min(piece.size() - passed, space.size());
            std::ranges::copy(piece.subspan(passed, count), space.begin());
            space = space.subspan(count);
            before -= passed;
        }
        std::ranges::fill(space, std::byte{0});
        position_ += got;
        return got;
    }

private:
    std::array<ByteView, 2> pieces_;
    std::int64_t length_;
    std::int64_t position_ = 0;
};

}  // namespace kitloft::detail
