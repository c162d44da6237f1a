#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/font.hpp>

#include "media/text/font_access.hpp"

namespace kitloft {
namespace {

using detail::chain_glyph_bits;
using detail::own_glyph;

const Font& font_of_glyph(std::span<const Font> chain, GlyphId id) noexcept {
    const std::size_t index = id >> chain_glyph_bits;
    return chain[index < chain.size() ? index : 0];
}

class ChainFace final : public FontFace {
public:
    explicit ChainFace(std::vector<Font> fonts) : fonts_(std::move(fonts)) {}

    [[nodiscard]] std::span<const Font> fonts() const noexcept { return fonts_; }

    [[nodiscard]] FontMetrics metrics() const override { return fonts_.front().metrics(); }

    [[nodiscard]] GlyphId glyph(char32_t code_point) const override {
        for (std::size_t index = 0; index < fonts_.size(); ++index) {
            if (const GlyphId own = fonts_[index].glyph(code_point); own != 0) return detail::chained_glyph(index, own);
        }
        return 0;
    }

    [[nodiscard]] float advance(GlyphId id) const override { return of(id).advance(own_glyph(id)); }
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return &of(left) == &of(right) ? of(left).kerning(own_glyph(left), own_glyph(right)) : 0;
    }
    [[nodiscard]] GlyphBitmap bitmap(GlyphId id) const override { return of(id).bitmap(own_glyph(id)); }
    [[nodiscard]] Rect bitmap_bounds(GlyphId id) const override { return of(id).bitmap_bounds(own_glyph(id)); }
    [[nodiscard]] bool is_scalable() const override { return fonts_.front().is_scalable(); }
    [[nodiscard]] GlyphBitmap scaled_bitmap(GlyphId id, float scale, float shift) const override {
        return of(id).scaled_bitmap(own_glyph(id), scale, shift);
    }

private:
    [[nodiscard]] const Font& of(GlyphId id) const noexcept { return font_of_glyph(fonts_, id); }

    std::vector<Font> fonts_;
};

}  // namespace

Font Font::with_fallbacks(std::span<const Font> fallbacks) const {
    if (fallbacks.empty()) return *this;
    std::vector<Font> fonts;
    const auto append = [&](const Font& font) {
        for (const Font& member : detail::FontAccess::chain(font)) fonts.push_back(member);
    };
    append(*this);
    for (const Font& fallback : fallbacks) append(fallback);
    if (fonts.size() > 256) detail::stop({"Font::with_fallbacks: a chain holds 256 fonts at most. Give fewer."});

    const auto face = std::make_shared<ChainFace>(std::move(fonts));
    Font chain{face};
    chain.chain_ = face->fonts().data();
    chain.chain_size_ = face->fonts().size();
    return chain;
}

const Font& Font::source_of(GlyphId glyph) const noexcept {
    return font_of_glyph(detail::FontAccess::chain(*this), glyph);
}

}  // namespace kitloft
