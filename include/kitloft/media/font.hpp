#pragma once

#include <cstdint>
#include <memory>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

/// The index of a glyph within one font. Glyph 0 is what the font shows for a character that it lacks.
using GlyphId = std::uint32_t;

/// In pixels, except where the name says otherwise.
struct FontMetrics {
    float size = 0;          ///< The height of the em square.
    float ascent = 0;        ///< From the top of a line down to its baseline.
    float descent = 0;       ///< From the baseline down to the lowest descender; positive.
    float line_height = 0;   ///< From one baseline to the next.
    int glyph_count = 0;     ///< In the file. A bitmap font numbers them from 1.
    int units_per_em = 0;    ///< The grid that the glyphs were designed on.
    bool pixel_art = false;  ///< Its glyphs look best scaled without smoothing.
};

struct GlyphBitmap {
    /// The shape is in its alpha. White, unless the glyph has colours of its own, which the text's colour multiplies.
    /// Empty for a space.
    Image image{};
    int left = 0;  ///< From the pen, on the baseline, to the image's top left corner.
    int top = 0;   ///< Negative above the baseline, as y grows downwards.
};

/// The glyphs behind a `Font`. Implement it to add a kind of font; each call may come from any thread.
class FontFace {
public:
    FontFace() = default;
    FontFace(const FontFace&) = delete;
    FontFace& operator=(const FontFace&) = delete;
    virtual ~FontFace() = default;

    [[nodiscard]] virtual FontMetrics metrics() const = 0;
    [[nodiscard]] virtual GlyphId glyph(char32_t code_point) const = 0;
    [[nodiscard]] virtual float advance(GlyphId glyph) const = 0;
    [[nodiscard]] virtual float kerning(GlyphId left, GlyphId right) const = 0;
    [[nodiscard]] virtual GlyphBitmap bitmap(GlyphId glyph) const = 0;

    /// A box, from the pen, that holds the glyph's bitmap, found without rasterising it. A renderer skips a glyph whose
    /// box is out of sight. The default is the glyph's cell with a line's height to spare on every side.
    [[nodiscard]] virtual Rect bitmap_bounds(GlyphId id) const {
        const FontMetrics font = metrics();
        const float line = font.line_height > font.size ? font.line_height : font.size;
        const float spare = line > 0 ? line : 65536;
        return {-spare, -font.ascent - spare, advance(id) + 2 * spare, font.ascent + font.descent + 2 * spare};
    }
};

/// A typeface at one size. Glyphs are rasterised on demand, so a large font costs little more than its file.
/// Copies are cheap and share the face. Several threads may use one at once.
class Font {
public:
    /// The built-in pixel font: printable ASCII and the accented letters of western Europe. Capitals are 7 pixels high,
    /// and lines 10 apart. Allocates nothing.
    Font() noexcept;
    /// `face` must not be null.
    explicit Font(std::shared_ptr<const FontFace> face);

    [[nodiscard]] const FontMetrics& metrics() const noexcept { return metrics_; }

    /// Returns the character's glyph, or 0 if the font lacks it.
    [[nodiscard]] GlyphId glyph(char32_t code_point) const { return face_->glyph(code_point); }

    /// How far the pen moves after the glyph, in pixels.
    [[nodiscard]] float advance(GlyphId glyph) const { return face_->advance(glyph); }

    /// What to add to the advance between two neighbours; usually 0 or negative.
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const { return face_->kerning(left, right); }

    /// Rasterises the glyph on every call, so cache the result, for example in a texture atlas.
    [[nodiscard]] GlyphBitmap bitmap(GlyphId glyph) const { return face_->bitmap(glyph); }

    /// Returns a box, from the pen, that holds that bitmap and may be larger. Rasterises nothing.
    [[nodiscard]] Rect bitmap_bounds(GlyphId glyph) const { return face_->bitmap_bounds(glyph); }

private:
    std::shared_ptr<const FontFace> face_;
    FontMetrics metrics_;
};

/// Settings for loading a `Font`. Different settings give different assets.
struct FontSettings {
    /// The height of the em square, in pixels. A bitmap font keeps the size that it was made at, unless it is a
    /// distance field.
    float size = 16;
    bool smooth = true;  ///< False turns anti-aliasing off, for pixel fonts. A bitmap font is then scaled unfiltered.

    friend bool operator==(const FontSettings&, const FontSettings&) = default;
};

}  // namespace kitloft
