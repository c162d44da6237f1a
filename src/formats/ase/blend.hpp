#pragma once

#include <cstdint>
#include <span>

#include <kitloft/media/color.hpp>

namespace kitloft::detail::ase {

/// In the order of their numbers in the file.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
    // No file has these numbers. They stand for the two modes as releases before 1.3.5 show them.
    legacy_hue,
    legacy_saturation,
};

/// `value * share / 255`, rounded as Aseprite does. `value` may be negative.
[[nodiscard]] constexpr int scaled(int value, int share) noexcept {
    const int biased = value * share + 128;
    return (biased + (biased >> 8)) >> 8;
}

/// Composites `source` over as many pixels of `backdrop`, with Aseprite's own rounding. Alpha is straight.
void blend_row(std::span<const Color> source, Color* backdrop, Blend mode, int opacity) noexcept;

}  // namespace kitloft::detail::ase
