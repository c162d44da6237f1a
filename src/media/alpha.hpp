#pragma once

#include <algorithm>
#include <cstdint>

#include <kitloft/media/color.hpp>

namespace kitloft::detail {

constexpr Color premultiplied(Color color) noexcept {
    // Rounds channel * alpha / 255 exactly, in 16 bits and with no division, so that a loop of it is vectorised.
    const auto scale = [&](std::uint8_t channel) {
        const auto product = static_cast<std::uint16_t>(channel * color.a + 128);
        return static_cast<std::uint8_t>(static_cast<std::uint16_t>(product + (product >> 8)) >> 8);
    };
    return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

/// Light added where nothing covers has no straight form; it gets the least alpha that can carry it.
constexpr Color straight(Color color) noexcept {
    const std::uint8_t alpha = std::max(std::max(color.r, color.g), std::max(color.b, color.a));
    if (color.a == 255 || alpha == 0) return color;
    const auto scale = [&](int channel) { return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha); };
    return {scale(color.r), scale(color.g), scale(color.b), alpha};
}

}  // namespace kitloft::detail
