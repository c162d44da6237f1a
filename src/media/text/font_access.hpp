#pragma once

#include <cstddef>
#include <span>

#include <kitloft/media/font.hpp>

namespace kitloft::detail {

/// A chain's glyph has the index of its font above this many bits of that font's own glyph.
inline constexpr unsigned chain_glyph_bits = 24;

[[nodiscard]] constexpr GlyphId own_glyph(GlyphId chained) noexcept {
    return chained & ((GlyphId{1} << chain_glyph_bits) - 1);
}

[[nodiscard]] constexpr GlyphId chained_glyph(std::size_t font, GlyphId own) noexcept {
    return static_cast<GlyphId>(font) << chain_glyph_bits | own_glyph(own);
}

struct FontAccess {
    /// The fonts of a chain, none of which is a chain; or else the font itself.
    static std::span<const Font> chain(const Font& font) noexcept {
        return font.chain_ != nullptr ? std::span{font.chain_, font.chain_size_} : std::span{&font, 1};
    }

    static const TextShaper* shaper(const Font& font) { return font.face_->text_shaper(); }
};

}  // namespace kitloft::detail
