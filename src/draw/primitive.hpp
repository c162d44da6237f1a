#pragma once

#include <array>
#include <cstdint>

#include <kitloft/draw/style.hpp>

#include "draw/bounds.hpp"

namespace kitloft::detail::inline drawing {

/// Indexes `Recording::pictures` and `Frame::regions`.
using PictureIndex = std::uint32_t;
/// As a target, the screen; as what to draw, plain colour.
inline constexpr PictureIndex no_picture = 0;
inline constexpr PictureIndex most_pictures = 1U << 24U;

/// What a primitive shows and how. OpenGL's vertex shader reads these bits too.
struct PrimitiveMode {
    static constexpr std::uint32_t filter_bits = 3;
    static constexpr std::uint32_t additive_bit = 4;
    static constexpr std::uint32_t multiply_bit = 8;
    static constexpr std::uint32_t screen_bit = 16;
    static constexpr std::uint32_t triangle_bit = 32;
    static constexpr std::uint32_t picture_shift = 8;

    [[nodiscard]] static constexpr PrimitiveMode of(PictureIndex picture, Filter filter, Blend blend) noexcept {
        const std::uint32_t blend_bit = 2U << (static_cast<std::uint32_t>(blend) & 3U) & ~filter_bits;
        return {picture << picture_shift | blend_bit | (static_cast<std::uint32_t>(filter) & filter_bits)};
    }

    [[nodiscard]] constexpr PictureIndex picture() const noexcept { return bits >> picture_shift; }
    [[nodiscard]] constexpr Filter filter() const noexcept { return static_cast<Filter>(bits & filter_bits); }
    [[nodiscard]] constexpr Blend blend() const noexcept {
        return (bits & additive_bit) != 0 ? Blend::additive : batch_blend();
    }
    /// With premultiplied colours, `alpha` does for additive primitives too.
    [[nodiscard]] constexpr Blend batch_blend() const noexcept {
        return (bits & multiply_bit) != 0 ? Blend::multiply : (bits & screen_bit) != 0 ? Blend::screen : Blend::alpha;
    }
    [[nodiscard]] constexpr bool is_triangle() const noexcept { return (bits & triangle_bit) != 0; }

    std::uint32_t bits = 0;
};

/// A quad or a triangle. It is written once, when it is recorded, and reaches the GPU as it is.
struct Primitive {
    /// In the target's pixels. A quad's are where the source's own corners go, so mirroring is already done. A triangle
    /// has its third corner's uv in the last place.
    Corners corners;
    /// A quad's, in the picture's pixels; `Rect{}` is all of it. A triangle has its first two corners' uv here.
    Rect source;
    /// With straight alpha: a quad's tint and flash, or the colours of a triangle's corners.
    std::array<Color, 3> colors;
    PrimitiveMode mode;

    [[nodiscard]] static Primitive quad(const Corners& corners, const Rect& source, Color tint, Color flash,
                                        PrimitiveMode mode) noexcept {
        return {corners, source, {tint, flash, Color{0, 0, 0, 0}}, mode};
    }

    [[nodiscard]] Color tint() const noexcept { return colors[0]; }
    [[nodiscard]] Color flash() const noexcept { return colors[1]; }
    [[nodiscard]] std::array<glm::vec2, 3> triangle_uv() const noexcept {
        return {{{source.x, source.y}, {source.width, source.height}, corners[3]}};
    }
};
static_assert(sizeof(Primitive) == 64);

}  // namespace kitloft::detail::inline drawing
