#pragma once

#include <cmath>

#include <glm/vec2.hpp>

#include <kitloft/draw/affine.hpp>
#include <kitloft/draw/style.hpp>

namespace kitloft::detail::inline drawing {

/// The grid of pixels on which a text's glyphs are rasterised. By default it is that of the text's own units.
struct TextRaster {
    struct Pen {
        glm::vec2 pixel;
        unsigned quarter;  ///< See `GlyphForm`.
    };

    Affine transform;  ///< From the grid to the target's pixels.
    Filter filter;
    float pen_scale = 1;    ///< From the text's units to the grid.
    float glyph_scale = 1;  ///< Nearly the same, but one of a few steps.
    int unit = 1;           ///< The width of an outline on the grid.
    bool shifts = false;    ///< Whether a glyph can be rasterised between pixels.

    /// Bitmaps are drawn for a pen on a whole pixel; anywhere else they would blur.
    [[nodiscard]] Pen pen_for(glm::vec2 place) const noexcept {
        const float y = std::floor(place.y * pen_scale + 0.5F);
        if (!shifts || std::floor(place.x) == place.x) return {{std::floor(place.x * pen_scale + 0.5F), y}, 0};
        // Layout has put it between pixels to meet its neighbour.
        const float quarters = std::floor(place.x * pen_scale * 4 + 0.5F);
        const float x = std::floor(quarters / 4);
        return {{x, y}, std::isfinite(x) ? static_cast<unsigned>(quarters - x * 4) : 0};
    }
};

/// The grid for a scalable font of that size, which is the target's own as far as `transform` allows.
[[nodiscard]] TextRaster scalable_raster(const Affine& transform, float font_size) noexcept;

}  // namespace kitloft::detail::inline drawing
