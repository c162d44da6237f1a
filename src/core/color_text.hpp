#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include <kitloft/core/color.hpp>

namespace kitloft::detail {

/// Reads "#rrggbb" or "#rrggbbaa".
[[nodiscard]] inline std::optional<Color> color_in_text(std::string_view text) noexcept {
    if ((text.size() != 7 && text.size() != 9) || text.front() != '#') return {};
    std::uint32_t bits = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return {};
    if (text.size() == 7) bits = bits << 8U | 255U;
    const auto channel = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{channel(24), channel(16), channel(8), channel(0)};
}

}  // namespace kitloft::detail
