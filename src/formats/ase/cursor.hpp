#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <kitloft/media/color.hpp>

#include "formats/bytes.hpp"

namespace kitloft::detail::ase {

/// Reads the little-endian fields of an Aseprite file in turn. Past the end they are zero, and `overran` says so.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) noexcept : rest_(bytes) {}

    [[nodiscard]] bool overran() const noexcept { return overran_; }
    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }

    std::string_view take(std::uint64_t count) noexcept {
        if (count > rest_.size()) {
            overran_ = true;
            return rest_ = {};
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint8_t u8() noexcept { return static_cast<std::uint8_t>(little_endian_at(take(1), 0, 1)); }
    std::uint16_t u16() noexcept { return static_cast<std::uint16_t>(little_endian_at(take(2), 0, 2)); }
    std::uint32_t u32() noexcept { return little_endian_at(take(4), 0, 4); }
    std::uint64_t u64() noexcept {
        const std::uint64_t low = u32();
        return low | std::uint64_t{u32()} << 32U;
    }
    std::int16_t i16() noexcept { return static_cast<std::int16_t>(u16()); }
    std::int32_t i32() noexcept { return static_cast<std::int32_t>(u32()); }
    std::string_view text() noexcept { return take(u16()); }
    Color rgb() noexcept { return {u8(), u8(), u8(), 255}; }
    Color rgba() noexcept { return {u8(), u8(), u8(), u8()}; }

private:
    std::string_view rest_;
    bool overran_ = false;
};

}  // namespace kitloft::detail::ase
