#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/flat_text.hpp"
#include "draw/glyph_cache.hpp"
#include "draw/recording.hpp"
#include "draw/text_raster.hpp"

namespace kitloft::detail::inline drawing {

/// Draws all of a region.
struct TextQuad {
    Corners corners;
    Region region;
    BatchStyle style;
};

struct BatchedText {
    std::span<const TextQuad> quads{};  ///< In drawing order.
    std::span<const PlacedIcon> icons{};
    Filter icon_filter = Filter::nearest;
};

/// Turns text into quads. It rasterises only glyphs that may be visible, and uploads only those that are.
class TextBatcher {
public:
    explicit TextBatcher(GlyphCache& cache) : cache_(cache) {}

    /// The result is good until the next call.
    BatchedText batch(const TextRun& run, std::string_view text, std::span<const StyledSpan> spans,
                      const Bounds& visible);

private:
    struct Job;

    struct SeenGlyph {
        Glyph* glyph;
        const TextRaster* raster;
        GlyphForm form;
        glm::vec2 pen;  ///< In the raster's pixels.
        Color fill;     ///< With its span's alpha, which the style's has yet to multiply.

        [[nodiscard]] Rect area() const noexcept {
            return {pen.x + glyph->bounds.x, pen.y + glyph->bounds.y, glyph->bounds.width, glyph->bounds.height};
        }
    };

    /// A glyph that reaches into a tile.
    struct TileShare {
        int sheet;  ///< Glyphs are flattened together only if they have one raster and alpha.
        glm::ivec2 tile;
        std::size_t glyph;  ///< Indexes `seen_`.
    };

    void find_seen_glyphs(const Job& job);
    /// Makes the glyph ready to draw, and returns false if there is nothing to see.
    bool prepare(const Job& job, const SeenGlyph& seen);
    void add_quad(const Job& job, const SeenGlyph& seen, glm::ivec2 offset, Color color, bool as_silhouette);
    void add_layers(const Job& job);
    void add_outline(const Job& job, SeenGlyph seen);
    void add_flattened(const Job& job);
    void add_tile(const Job& job, std::span<const TileShare> shares);

    GlyphCache& cache_;
    Font built_in_font_;
    TextLayout layout_;
    std::vector<SeenGlyph> seen_;
    std::vector<TileShare> shares_;
    std::vector<GlyphInk> inks_;
    std::u32string key_;
    std::vector<TextQuad> quads_;
};

}  // namespace kitloft::detail::inline drawing
