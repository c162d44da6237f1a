#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/flat_text.hpp"
#include "draw/glyph_cache.hpp"
#include "draw/recording.hpp"

namespace kitloft::detail::inline drawing {

/// Draws all of a region.
struct TextQuad {
    Corners corners;
    Region region;
    BatchStyle style;
};

/// Turns text into quads. It rasterises only glyphs that may be visible, and uploads only those that are.
class TextBatcher {
public:
    explicit TextBatcher(GlyphCache& cache) : cache_(cache) {}

    /// In drawing order, and good until the next call.
    std::span<const TextQuad> quads(const TextRun& run, std::string_view text, const Bounds& visible);

private:
    struct Job;

    /// What the colour of a layer multiplies.
    enum class Ink { own_colors, silhouette };

    struct SeenGlyph {
        Glyph* glyph;
        GlyphId id;
        Rect area;  ///< Of its bitmap, in the text's units.
    };

    /// A glyph that reaches into a tile.
    struct TileShare {
        glm::ivec2 tile;
        std::size_t glyph;  ///< Indexes `seen_`.
    };

    void find_seen_glyphs(const Job& job);
    void add_layer(const Job& job, glm::vec2 offset, Color color, Ink ink);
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
