#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {
namespace detail {
struct FontAccess;
class TextShaper;
}  // namespace detail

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

    /// Whether it has `scaled_bitmap`. A renderer then rasterises its glyphs at the size at which they appear.
    [[nodiscard]] virtual bool is_scalable() const { return false; }

    /// Rasterises the glyph `scale` times as large, and moved right by `shift`, which is a fraction of one of the
    /// bitmap's pixels. Override it together with `is_scalable`.
    [[nodiscard]] virtual GlyphBitmap scaled_bitmap(GlyphId id, float /*scale*/, float /*shift*/) const {
        return bitmap(id);
    }

private:
    friend detail::FontAccess;
    /// Null for a face that has one glyph for each character.
    [[nodiscard]] virtual const detail::TextShaper* text_shaper() const { return nullptr; }
};

/// A typeface at one size. Glyphs are rasterised on demand, so a large font costs little more than its file.
/// Copies are cheap and share the face. Several threads may use one at once.
class Font {
public:
    /// The built-in pixel font: printable ASCII, the accented letters of western Europe, curly quotes, dashes, an
    /// ellipsis and the euro. Capitals are 7 pixels high, and lines 10 apart. Allocates nothing.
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

    /// Whether `scaled_bitmap` follows its scale: true of smooth outline fonts and distance fields. Of a chain, ask
    /// each glyph's `source_of`.
    [[nodiscard]] bool is_scalable() const { return face_->is_scalable(); }

    /// As `bitmap`, but `scale` times as large, and moved right by `shift`, a fraction of one of the bitmap's pixels.
    /// A glyph that is not scalable ignores both.
    [[nodiscard]] GlyphBitmap scaled_bitmap(GlyphId glyph, float scale, float shift = 0) const {
        return face_->scaled_bitmap(glyph, scale, shift);
    }

    /// Returns a fallback chain: a font that takes each character, with its marks, from the first of this font and
    /// `fallbacks` that has it. It has this font's metrics, and all share one baseline. It holds copies of the fonts,
    /// so for a chain that reloads live, use `FontSettings::fallbacks`.
    /// More than 256 fonts in all stop the program. Only the low 24 bits of their `GlyphId`s are kept.
    [[nodiscard]] Font with_fallbacks(std::span<const Font> fallbacks) const;

    /// Returns the font of a chain that one of the chain's glyphs comes from; or this font, if it is no chain.
    [[nodiscard]] const Font& source_of(GlyphId glyph) const noexcept;

private:
    friend detail::FontAccess;

    std::shared_ptr<const FontFace> face_;
    FontMetrics metrics_;
    const Font* chain_ = nullptr;  // Owned by the face.
    std::size_t chain_size_ = 0;
};

/// One of `FontSettings::fallbacks`.
struct FallbackFont {
    std::string path{};  ///< From the root of the mounts, as for `Assets::load`. Empty for the built-in font.
    int face = 0;        ///< As `FontSettings::face`.
    float size = 0;      ///< 0 for `FontSettings::size`.
    bool smooth = true;

    friend bool operator==(const FallbackFont&, const FallbackFont&) = default;
};

/// Settings for loading a `Font`. Different settings give different assets.
struct FontSettings {
    /// The height of the em square, in pixels. A bitmap font keeps the size that it was made at, unless it is a
    /// distance field.
    float size = 16;
    bool smooth = true;  ///< False turns anti-aliasing off, for pixel fonts. A bitmap font is then scaled unfiltered.
    int face = 0;        ///< Which font of a collection (.ttc) to read.
    /// Fonts of any kind for the characters that this one lacks, in order of preference; 64 at most. Each is a
    /// dependency, so the chain reloads when one does. One that cannot be loaded is left out, with a warning.
    std::vector<FallbackFont> fallbacks{};
    bool built_in_first = false;  ///< Starts the chain with the built-in font, so this file is its first fallback.

    friend bool operator==(const FontSettings&, const FontSettings&) = default;
};

}  // namespace kitloft
