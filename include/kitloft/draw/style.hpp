#pragma once

#include <cstdint>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/color.hpp>

namespace kitloft {

/// How an image is sampled when it is scaled, rotated or placed between pixels.
enum class Filter : std::uint8_t {
    nearest,  ///< Hard pixels, for pixel art.
    linear,   ///< Bilinear.
    /// Trilinear, so that an image drawn at under half its size does not shimmer. The image gets a texture of its own,
    /// with mipmaps. Text, render targets and SDL's renderer take it as `linear`.
    mipmap,
};

enum class Blend : std::uint8_t {
    alpha,     ///< Ordinary alpha blending.
    additive,  ///< Adds its colour, times its alpha, to what is below.
    multiply,  ///< Darkens what is below, as a shadow does; white changes nothing. What is transparent stays so.
    screen,    ///< Lightens what is below, but never past white; black changes nothing.
};

/// Flips an image within its quad. As in Tiled, `diagonal` (which swaps x and y) comes before the other two.
struct Mirror {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;

    friend constexpr bool operator==(const Mirror&, const Mirror&) noexcept = default;
};

struct ImageStyle {
    /// The part to draw, in the image's pixels; `Rect{}` is all of it. Pixels outside it are never sampled,
    /// except by `Filter::mipmap`: pad the frames of a sheet for that.
    /// What it covers beyond the image's edge is transparent.
    Rect source{};
    Color tint{};  ///< Multiplies each pixel, alpha too.
    Mirror mirror{};
    Filter filter = Filter::nearest;
    Blend blend = Blend::alpha;
    /// Mixes this colour into the tinted image, as far as the flash's alpha says, and keeps the image's shape: opaque
    /// white, which `Color{}` is, gives a white silhouette. It costs no draw call. SDL's renderer flashes no target.
    Color flash{0, 0, 0, 0};
};

/// For many quads or triangles at once.
struct BatchStyle {
    Color tint{};
    Filter filter = Filter::nearest;
    Blend blend = Blend::alpha;
};

struct FillStyle {
    Color color{};
    Blend blend = Blend::alpha;
};

struct LineStyle {
    Color color{};
    float thickness = 1;  ///< In the view's units, so it grows with the zoom.
    Blend blend = Blend::alpha;
};

}  // namespace kitloft
