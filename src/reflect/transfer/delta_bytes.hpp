#pragma once

// What the writer and the reader of deltas agree on. docs/replication.md has the format.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kitloft::detail {

inline constexpr std::uint8_t delta_mark = 0xde;
inline constexpr std::uint8_t delta_format = 1;
inline constexpr std::size_t delta_header_bytes = 10;
inline constexpr std::size_t delta_checksum_bytes = 4;

// Each of these is the low two bits of a varint whose other bits are a count or a type's index.
enum class EntityAction : std::uint8_t { despawn, spawn, change };
enum class ComponentAction : std::uint8_t { remove, add, patch };
enum class ListAction : std::uint8_t { keep, drop, insert, patch };

template <class Action>
[[nodiscard]] constexpr std::uint64_t with_action(std::uint64_t number, Action action) noexcept {
    return number << 2U | static_cast<std::uint64_t>(action);
}

/// Seven bits a byte, the lowest first (LEB128).
inline void append_varint(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) out += static_cast<char>(number | 0x80U);
    out += static_cast<char>(number);
}

/// Little-endian.
inline void append_fixed(std::string& out, std::uint64_t number, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) out += static_cast<char>(number >> (8 * i));
}

/// Takes numbers and runs of bytes from the front of a text. Past its end, or at a varint that is over 64 bits
/// or is not in its shortest form, it fails for good, and from then on gives zeros and empty runs.
class DeltaCursor {
public:
    explicit DeltaCursor(std::string_view bytes) noexcept : rest_(bytes) {}

    [[nodiscard]] bool failed() const noexcept { return failed_; }
    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }

    std::string_view bytes(std::uint64_t count) noexcept {
        if (count > rest_.size()) fail();
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t fixed(std::size_t count) noexcept {
        std::uint64_t number = 0;
        unsigned shift = 0;
        for (const char byte : bytes(count)) {
            number |= std::uint64_t{static_cast<std::uint8_t>(byte)} << shift;
            shift += 8;
        }
        return number;
    }

    std::uint64_t varint() noexcept {
        std::uint64_t number = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t byte = fixed(1);
            if ((shift == 63 && byte > 1) || (shift != 0 && byte == 0)) fail();
            if (failed_) return 0;
            number |= (byte & 0x7fU) << shift;
            if (byte < 0x80) return number;
        }
    }

private:
    void fail() noexcept {
        failed_ = true;
        rest_ = {};
    }

    std::string_view rest_;
    bool failed_ = false;
};

}  // namespace kitloft::detail
