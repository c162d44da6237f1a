#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/media/font.hpp>

#include "draw/atlas.hpp"

namespace kitloft::detail::inline drawing {

/// One of the bitmaps that a glyph can have.
struct GlyphForm {
    GlyphId id = 0;
    float scale = 1;       ///< Its three lowest bits must be 0.
    unsigned quarter = 0;  ///< How far right the glyph is moved, in quarters of a pixel: 0 to 3.
    bool border = false;   ///< It is the glyph's shape in white, grown by `text_unit`.

    [[nodiscard]] std::uint64_t key() const noexcept {
        // A glyph as it was loaded has a small key, which a hash table divides faster.
        const std::uint32_t size = std::bit_cast<std::uint32_t>(scale) ^ std::bit_cast<std::uint32_t>(1.F);
        return std::uint64_t{size | quarter << 1U | (border ? 1U : 0U)} << 32U | id;
    }
};

/// The width of an outline, in the pixels of glyphs that are rasterised at that scale.
[[nodiscard]] inline int text_unit(float scale) noexcept {
    return scale < 1.5F ? 1 : static_cast<int>(std::lround(scale));
}

struct Glyph {
    /// From the pen. The font's estimate until the glyph has been rasterised, and from then on its bitmap's own.
    /// Empty if there is nothing to draw.
    Rect bounds{};
    Region region{};                       ///< Empty unless it is on the device.
    std::vector<std::uint8_t> coverage{};  ///< The bitmap's alpha, if flattened text has needed it.
    bool colored = false;                  ///< Its bitmap is not all white. Only then can it have the next two.
    Region silhouette{};                   ///< Its shape in white, if an outline or a shadow has needed it.
    std::vector<Color> colors{};           ///< The bitmap, whenever it has `coverage`.
    std::uint64_t last_asked = 0;          ///< The frame.
    std::uint64_t last_drawn = 0;
};

/// A piece of flattened text on the device.
struct TextTile {
    Region region{};
    std::uint64_t last_drawn = 0;
};

struct CachedFont {
    std::weak_ptr<const void> lifetime{};
    std::uint32_t version = 0;
    std::unordered_map<std::uint64_t, Glyph> glyphs{};     ///< By `GlyphForm::key`.
    std::unordered_map<std::u32string, TextTile> tiles{};  ///< By all that decides their pixels.
};

/// Rasterised glyphs and flattened text. Over its budget it evicts the least recently drawn, but nothing that the frame
/// has drawn. What it returns stays good until `end_frame`.
/// Uploads do not wait for the allowance: they are mostly small, and a word with letters missing looks broken.
class GlyphCache {
public:
    GlyphCache(Atlas& atlas, const Log& log, RenderStats& stats) : atlas_(atlas), log_(log), stats_(stats) {}

    /// Drops the fonts that have been freed, whose addresses may since be others'.
    void start_frame();
    void end_frame();
    void clear();

    /// For `handle.get_or_fallback()`, or else the built-in font.
    CachedFont& font(const Handle<Font>& handle);
    /// Rasterises nothing.
    Glyph& glyph(CachedFont& cached, const Font& font, const GlyphForm& form);
    /// Returns the glyph's bitmap, and makes its bounds exact.
    Image rasterise(Glyph& glyph, const Font& font, const GlyphForm& form);
    /// Uploads what the glyph lacks of its bitmap and, if asked, its silhouette.
    void upload(Glyph& glyph, Image bitmap, bool with_silhouette);
    void keep_coverage(Glyph& glyph, const Image& bitmap);
    void mark_drawn(Glyph& glyph) const noexcept { glyph.last_drawn = frame_; }

    /// Null if there is none.
    const Region* find_tile(CachedFont& cached, const std::u32string& key) const;
    const Region& add_tile(CachedFont& cached, const std::u32string& key, const Image& image);

private:
    Region upload(const Image& image);
    void release(Region& region);
    void drop_coverage(Glyph& glyph);
    void drop_pixels(Glyph& glyph);
    void drop_tiles(CachedFont& cached, std::uint64_t unless_drawn_in_last);
    void drop_all(CachedFont& cached);
    void evict();

    Atlas& atlas_;
    const Log& log_;
    RenderStats& stats_;
    std::uint64_t frame_ = 0;
    std::size_t bytes_ = 0;
    std::unordered_map<const Font*, CachedFont> fonts_;  ///< The built-in one is at null.
};

}  // namespace kitloft::detail::inline drawing
