// The modes are those of the W3C's "Compositing and Blending", and three more. To give the editor's pixels exactly, the
// separable ones are computed in 8 bits, and the others in doubles whose result is truncated.

#include "formats/ase/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace kitloft::detail::ase {
namespace {

std::uint8_t to_channel(int value) {
    return static_cast<std::uint8_t>(value);
}

/// `top / bottom` as a share of 255, up to 255. Zero over anything is zero.
int quotient(int top, int bottom) {
    if (top == 0) return 0;
    return top >= bottom ? 255 : (top * 255 + bottom / 2) / bottom;
}

int screened(int back, int front) {
    return back + front - scaled(back, front);
}

int hard_lit(int back, int light) {
    return light < 128 ? scaled(back, 2 * light) : screened(back, 2 * light - 255);
}

int soft_lit(int back_level, int light_level) {
    const double back = back_level / 255.0;
    const double light = light_level / 255.0;
    const double brightest = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
    const double lit =
        light <= 0.5 ? back - (1 - 2 * light) * back * (1 - back) : back + (2 * light - 1) * (brightest - back);
    return static_cast<int>(std::lround(lit * 255));
}

int mixed_channel(Blend mode, int back, int front) {
    switch (mode) {
        case Blend::multiply:
            return scaled(back, front);
        case Blend::screen:
            return screened(back, front);
        case Blend::overlay:
            return hard_lit(front, back);
        case Blend::darken:
            return std::min(back, front);
        case Blend::lighten:
            return std::max(back, front);
        case Blend::color_dodge:
            return quotient(back, 255 - front);
        case Blend::color_burn:
            return 255 - quotient(255 - back, front);
        case Blend::hard_light:
            return hard_lit(back, front);
        case Blend::soft_light:
            return soft_lit(back, front);
        case Blend::difference:
            return std::abs(back - front);
        case Blend::exclusion:
            return back + front - 2 * scaled(back, front);
        case Blend::addition:
            return std::min(back + front, 255);
        case Blend::subtract:
            return std::max(back - front, 0);
        case Blend::divide:
            return quotient(back, front);
        default:
            return front;
    }
}

using Rgb = std::array<double, 3>;

Rgb unit_rgb(Color color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0};
}

double luminosity_of(const Rgb& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

Rgb with_saturation_of(const Rgb& color, const Rgb& model, bool legacy) {
    const double wanted = std::ranges::max(model) - std::ranges::min(model);
    const auto [least, most] = std::ranges::minmax(color);
    Rgb result = color;
    for (double& channel : result) channel = most > least ? (channel - least) * wanted / (most - least) : 0;
    // Where green and another channel are the darkest, old releases leave the first of the two unchanged.
    if (legacy && color[1] == least) {
        if (color[0] == least) {
            result[0] = least;
        } else if (color[2] == least) {
            result[1] = least;
        }
    }
    return result;
}

/// A colour that leaves the cube is pulled towards its grey until it fits.
Color with_luminosity_of(Rgb color, const Rgb& model) {
    const double shift = luminosity_of(model) - luminosity_of(color);
    for (double& channel : color) channel += shift;
    const double grey = luminosity_of(color);
    const auto [least, most] = std::ranges::minmax(color);
    const auto fitted = [grey, low = least, high = most](double channel) {
        if (low < 0 && grey > low) channel = grey + (channel - grey) * grey / (grey - low);
        if (high > 1 && high > grey) channel = grey + (channel - grey) * (1 - grey) / (high - grey);
        return static_cast<std::uint8_t>(std::clamp(255 * channel, 0.0, 255.0));
    };
    return {fitted(color[0]), fitted(color[1]), fitted(color[2])};
}

/// What the mode makes of two opaque colours.
Color mixed(Blend mode, Color back, Color front) {
    const bool legacy = mode > Blend::divide;
    switch (mode) {
        case Blend::hue:
        case Blend::legacy_hue:
            return with_luminosity_of(with_saturation_of(unit_rgb(front), unit_rgb(back), legacy), unit_rgb(back));
        case Blend::saturation:
        case Blend::legacy_saturation:
            return with_luminosity_of(with_saturation_of(unit_rgb(back), unit_rgb(front), legacy), unit_rgb(back));
        case Blend::color:
            return with_luminosity_of(unit_rgb(front), unit_rgb(back));
        case Blend::luminosity:
            return with_luminosity_of(unit_rgb(back), unit_rgb(front));
        default:
            return {to_channel(mixed_channel(mode, back.r, front.r)), to_channel(mixed_channel(mode, back.g, front.g)),
                    to_channel(mixed_channel(mode, back.b, front.b))};
    }
}

/// `alpha` stands for that of `front`, and is not 0.
Color source_over(Color back, Color front, int alpha) {
    if (back.a == 0 || alpha == 255) return {front.r, front.g, front.b, to_channel(alpha)};
    const int total = screened(back.a, alpha);
    const auto channel = [&](int from, int to) { return to_channel(from + (to - from) * alpha / total); };
    return {channel(back.r, front.r), channel(back.g, front.g), channel(back.b, front.b), to_channel(total)};
}

Color moved_towards(Color from, Color to, int share) {
    const auto channel = [&](int start, int end) { return to_channel(start + scaled(end - start, share)); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

}  // namespace

void blend_row(std::span<const Color> source, Color* backdrop, Blend mode, int opacity) noexcept {
    for (const Color front : source) {
        Color& back = *backdrop++;
        const int alpha = scaled(front.a, opacity);
        if (alpha == 0) continue;
        Color result = source_over(back, front, alpha);
        if (mode != Blend::normal && back.a != 0) {
            // The W3C weighs the mode by the backdrop's alpha. Aseprite does that, and then again by both alphas.
            const Color in_full = source_over(back, mixed(mode, back, front), alpha);
            result = moved_towards(moved_towards(result, in_full, back.a), in_full, scaled(back.a, alpha));
        }
        back = result;
    }
}

}  // namespace kitloft::detail::ase
