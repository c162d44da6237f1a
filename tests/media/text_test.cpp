#include <random>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include <kitloft/media/text_layout.hpp>

namespace kitloft {
namespace {

using testing::ElementsAre;

/// Every glyph is its code point and 10 wide; only "AV" is kerned.
class EvenFace final : public FontFace {
public:
    [[nodiscard]] FontMetrics metrics() const override { return {.ascent = 15, .descent = 3, .line_height = 20}; }
    [[nodiscard]] GlyphId glyph(char32_t code_point) const override { return code_point; }
    [[nodiscard]] float advance(GlyphId /*glyph*/) const override { return 10; }
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        return left == 'A' && right == 'V' ? -3 : 0;
    }
    [[nodiscard]] GlyphBitmap bitmap(GlyphId /*glyph*/) const override { return {}; }
};

TextLayout laid(std::string_view text, const TextFormat& format = {}) {
    return layout_text(Font{std::make_shared<EvenFace>()}, text, format);
}

/// The layout as a terminal would show it.
std::vector<std::string> rows(std::string_view text, const TextFormat& format = {}) {
    const TextLayout layout = laid(text, format);
    std::vector<std::string> lines(layout.lines);
    for (const PlacedGlyph& glyph : layout.glyphs) {
        std::string& line = lines.at(static_cast<std::size_t>(glyph.y / 20));
        line.resize(static_cast<std::size_t>(glyph.x / 10), ' ');
        line += static_cast<char>(glyph.glyph);
    }
    return lines;
}

std::u32string characters(std::string_view text) {
    std::u32string found;
    for (const PlacedGlyph& glyph : laid(text).glyphs) found += static_cast<char32_t>(glyph.glyph);
    return found;
}

TEST(TextLayout, NewlinesOfEitherKindStartALine) {
    EXPECT_THAT(rows("ab\r\n\n  c\n"), ElementsAre("ab", "", "  c", ""));
    EXPECT_EQ(laid("").lines, 0);
    EXPECT_EQ(laid("").size, glm::vec2(0, 0));
}

TEST(TextLayout, WrapsAfterSpacesAndHyphensAndSplitsWhatStillDoesNotFit) {
    EXPECT_THAT(rows("one two   three", {.wrap_width = 70}), ElementsAre("one two", "three"));
    EXPECT_THAT(rows("well-known", {.wrap_width = 70}), ElementsAre("well-", "known"));
    EXPECT_THAT(rows("score -100", {.wrap_width = 80}), ElementsAre("score", "-100"));
    EXPECT_THAT(rows("a abcdefgh", {.wrap_width = 30}), ElementsAre("a", "abc", "def", "gh"));
    EXPECT_THAT(rows("    ab", {.wrap_width = 30}), ElementsAre("ab"));
    EXPECT_THAT(rows("ab", {.wrap_width = 1}), ElementsAre("a", "b"));
    EXPECT_THAT(rows("go 10\xC2\xA0km", {.wrap_width = 60}), ElementsAre("go", "10 km"));
}

TEST(TextLayout, AlignsWithinTheWrapWidthOrTheWidestLine) {
    EXPECT_THAT(rows("abcd\nab", {.align = TextAlign::center}), ElementsAre("abcd", " ab"));
    EXPECT_THAT(rows("abcd\nab ", {.align = TextAlign::right}), ElementsAre("abcd", "  ab"));
    EXPECT_THAT(rows("abcd ab", {.wrap_width = 60, .align = TextAlign::center}), ElementsAre(" abcd", "  ab"));
    EXPECT_THAT(rows("a b c defg h", {.wrap_width = 70, .align = TextAlign::justify}),
                ElementsAre("a  b  c", "defg h"));
}

TEST(TextLayout, TabsGoToTheNextStop) {
    EXPECT_THAT(rows("a\tb\nabcd\te"), ElementsAre("a   b", "abcd    e"));
}

TEST(TextLayout, KerningAndSpacingMoveThePen) {
    EXPECT_EQ(laid("AV").glyphs[1].x, 7);
    EXPECT_EQ(laid("AV", {.kerning = false}).glyphs[1].x, 10);
    EXPECT_EQ(laid("A\nV").glyphs[1].x, 0);
    const TextLayout spaced = laid("abc  \nd", {.line_spacing = 1.5, .letter_spacing = 2});
    EXPECT_EQ(spaced.size, glm::vec2(34, 50));
    EXPECT_EQ(spaced.glyphs[0].y, 15);
    EXPECT_EQ(spaced.glyphs[3].y, 45);
    EXPECT_EQ(spaced.glyphs[3].offset, 6U);
}

TEST(TextLayout, ReadsUtf8AndReplacesWhatIsNot) {
    EXPECT_EQ(characters("\xEF\xBB\xBFz\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80"), U"z\u00E9\u20AC\U0001F600");
    EXPECT_EQ(characters("\xE2\x82z\xFF\xED\xA0\x80\xE0\x80\x80\xF0\x9F"), U"\uFFFDz\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(TextLayout, WrappingNeverLosesAGlyphOrPassesTheWidth) {
    std::mt19937 random{7};
    constexpr std::string_view alphabet = "AAVVxyz   -\n\t";
    for (int round = 0; round < 300; ++round) {
        std::string text(random() % 60, ' ');
        for (char& c : text) c = alphabet[random() % alphabet.size()];
        const TextFormat format{static_cast<float>(10 + random() % 90), static_cast<TextAlign>(random() % 4)};
        const TextLayout whole = laid(text);
        const TextLayout wrapped = laid(text, format);
        ASSERT_EQ(wrapped.glyphs.size(), whole.glyphs.size()) << text;
        for (std::size_t i = 0; i < whole.glyphs.size(); ++i) {
            EXPECT_EQ(wrapped.glyphs[i].offset, whole.glyphs[i].offset) << text;
            EXPECT_GE(wrapped.glyphs[i].x, 0) << text;
            EXPECT_LE(wrapped.glyphs[i].x + 10, format.wrap_width) << text;
        }
    }
}

TEST(BuiltinFont, DrawsEveryPrintableCharacterDifferentlyAndInsideItsLine) {
    const Font font;
    std::set<std::string> shapes;
    for (char32_t c = '!'; c <= U'€'; ++c) {
        if (c > '~' && font.glyph(c) == 0) continue;
        const GlyphBitmap glyph = font.bitmap(font.glyph(c));
        ASSERT_EQ(std::ssize(glyph.image.pixels), glyph.image.width * glyph.image.height);
        EXPECT_LT(static_cast<float>(glyph.image.width), font.advance(font.glyph(c)));
        EXPECT_LE(static_cast<float>(-glyph.top), font.metrics().ascent);
        EXPECT_LE(static_cast<float>(glyph.top + glyph.image.height), font.metrics().descent);
        std::string shape = std::to_string(glyph.top) + " " + std::to_string(glyph.image.width);
        for (const Color pixel : glyph.image.pixels) shape += pixel.a != 0 ? '#' : '.';
        EXPECT_TRUE(shapes.insert(shape).second) << static_cast<int>(c);
    }
    EXPECT_EQ(std::ssize(shapes) + 2, font.metrics().glyph_count);
}

TEST(BuiltinFont, HasTypographicSignsAfterTheGlyphsOfTheFirstRelease) {
    const Font font;
    EXPECT_EQ(font.glyph('~'), 95U);
    EXPECT_EQ(font.glyph(U'ø'), 103U);
    EXPECT_EQ(font.glyph(U'À'), 104U);
    EXPECT_EQ(font.glyph(U'ÿ'), 156U);
    for (const char32_t sign : std::u32string{U"‘’‚“”„–—…€"}) EXPECT_GT(font.glyph(sign), 156U);
}

TEST(BuiltinFont, ShowsABoxForWhatItLacksAndNothingForASpace) {
    const Font font;
    EXPECT_EQ(font.glyph(U'\u0416'), 0U);
    EXPECT_FALSE(font.bitmap(0).image.pixels.empty());
    EXPECT_EQ(font.bitmap(5000).image, font.bitmap(0).image);
    EXPECT_TRUE(font.bitmap(font.glyph(' ')).image.pixels.empty());
}

TEST(BuiltinFont, AScoreKeepsItsWidthAsItCounts) {
    EXPECT_EQ(measure_text(Font{}, "11111"), measure_text(Font{}, "02468"));
    EXPECT_EQ(measure_text(Font{}, "13579"), glm::vec2(30, 10));
}

}  // namespace
}  // namespace kitloft
