#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/text_layout.hpp>

#include "core/utf8.hpp"

namespace kitloft::test {

/// Every glyph is its code point and 10 wide; only "AV" is kerned.
class EvenFace final : public FontFace {
public:
    /// With no characters, it has all.
    explicit EvenFace(std::u32string_view characters) : characters_(characters) {}

    [[nodiscard]] FontMetrics metrics() const override {
        return {.size = 12, .ascent = 15, .descent = 3, .line_height = 20};
    }
    [[nodiscard]] GlyphId glyph(char32_t code_point) const override {
        return characters_.empty() || characters_.find(code_point) != std::u32string::npos ? code_point : 0;
    }
    [[nodiscard]] float advance(GlyphId /*glyph*/) const override { return 10; }
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return left == 'A' && right == 'V' ? -3 : 0;
    }
    [[nodiscard]] GlyphBitmap bitmap(GlyphId /*glyph*/) const override { return {}; }

private:
    std::u32string characters_;
};

inline Font even_font(std::u32string_view characters = {}) {
    return Font{std::make_shared<EvenFace>(characters)};
}

inline TextLayout laid(std::string_view text, const TextFormat& format = {}) {
    return layout_text(even_font(), text, format);
}

/// The layout as a terminal would show it, from left to right.
inline std::vector<std::string> rows(std::string_view text, const TextFormat& format = {}) {
    const TextLayout layout = laid(text, format);
    std::vector<std::u32string> cells(layout.lines);
    for (const PlacedGlyph& glyph : layout.glyphs) {
        std::u32string& line = cells.at(static_cast<std::size_t>(glyph.y / 20));
        const auto column = static_cast<std::size_t>(glyph.x / 10);
        line.resize(std::max(line.size(), column + 1), ' ');
        line[column] = glyph.glyph;
    }
    std::vector<std::string> lines;
    for (const std::u32string& line : cells) {
        lines.emplace_back();
        for (const char32_t cell : line) detail::append_utf8(lines.back(), cell);
    }
    return lines;
}

}  // namespace kitloft::test
