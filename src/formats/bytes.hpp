#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace kitloft::detail {

using ByteView = std::span<const std::byte>;

/// No DEFLATE stream unpacks to more than this many times its size.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The number in up to four bytes, lowest first. Bytes past the end count as 0.
[[nodiscard]] inline std::uint32_t little_endian_at(std::string_view file, std::size_t at, std::size_t size) noexcept {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size && at + i < file.size(); ++i) {
        number |= std::uint32_t{static_cast<unsigned char>(file[at + i])} << (8 * i);
    }
    return number;
}

}  // namespace kitloft::detail
