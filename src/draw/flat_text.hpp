#pragma once

// Layers of text that are drawn one over another show through each other unless they are opaque. Such text is
// flattened into one picture instead.

#include <cstdint>
#include <span>

#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>

#include "draw/device.hpp"

namespace kitloft::detail::inline drawing {

/// The colours of a text's layers, front to back. One with an alpha of 0 is not drawn.
struct TextLayers {
    Color fill;
    Color outline;
    Color shadow;
    int unit = 1;  ///< The outline's width, in pixels.

    /// How far down and right of the fill the shadow is.
    [[nodiscard]] int shadow_offset() const noexcept { return outline.a != 0 ? 2 * unit : unit; }
};

struct GlyphInk {
    PixelBox box;
    std::span<const std::uint8_t> coverage;  ///< For each pixel of the box.
    std::span<const Color> colors{};         ///< Likewise, or empty for a white glyph.
    Color tint{};                            ///< Multiplies those colours. Its alpha is ignored.
};

/// Returns that area of the text. Each layer is one shape, however its glyphs overlap, and replaces the layers behind
/// it where it covers them.
[[nodiscard]] Image flatten_text(std::span<const GlyphInk> glyphs, const TextLayers& layers, const PixelBox& area);

/// Returns the glyph's shape in white, grown on every side by a round pen of that radius.
[[nodiscard]] GlyphBitmap border_of(const GlyphBitmap& glyph, int radius);

}  // namespace kitloft::detail::inline drawing
