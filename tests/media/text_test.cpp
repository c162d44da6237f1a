#include <random>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/text_layout.hpp>

#include "media/even_face.hpp"

namespace kitloft {
namespace {

using test::laid;
using test::rows;
using testing::ElementsAre;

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

TEST(TextLayout, InvisibleCharactersDrawNothingAndTakeNoRoom) {
    for (const std::string invisible : {"\u200B", "\u200C", "\u200D", "\u200E", "\u2060", "\u00AD", "\uFE0F", "\uFEFF",
                                        "\u034F", "\u3164", "\U000E0100", "\U000E0067", "\x01", "\x7F", "\r"}) {
        const std::string text = std::string{invisible}.append("A").append(invisible).append("V").append(invisible);
        const TextLayout layout = laid(text, {.letter_spacing = 1});
        ASSERT_EQ(layout.glyphs.size(), 2U) << invisible;
        EXPECT_EQ(layout.glyphs[0].offset, invisible.size());
        EXPECT_EQ(layout.glyphs[1].x, 8);
        EXPECT_EQ(layout.size, glm::vec2(18, 20));
    }
}

TEST(TextLayout, LatinTextWrapsAtSpacesAndHyphensWithOrWithoutLibraries) {
    EXPECT_THAT(rows("café très-bien", {.wrap_width = 80}), ElementsAre("café", "très-", "bien"));
    EXPECT_THAT(rows("à long\u200Bword", {.wrap_width = 70}), ElementsAre("à long", "word"));
    EXPECT_THAT(rows("à soft\u00ADly", {.wrap_width = 70}), ElementsAre("à", "softly"));
    EXPECT_THAT(rows("é\u2028è\u2029ê"), ElementsAre("é", "è", "ê"));
}

TEST(TextLayout, AWordIsNeverSplitBetweenALetterAndItsMark) {
    const TextLayout layout = laid("q\u0301q\u0301", {.wrap_width = 10});
    ASSERT_EQ(layout.glyphs.size(), 4U);
    EXPECT_EQ(layout.lines, 2);
    EXPECT_EQ(layout.glyphs[1].offset, 0U);
    EXPECT_EQ(layout.glyphs[3].offset, 3U);
}

TEST(TextLayout, StartAndEndFollowTheBaseDirection) {
    const auto row = [](TextAlign align, BaseDirection direction) {
        return rows("ab", {.wrap_width = 40, .align = align, .direction = direction}).at(0);
    };
    EXPECT_EQ(row(TextAlign::start, BaseDirection::automatic), "ab");
    EXPECT_EQ(row(TextAlign::end, BaseDirection::automatic), "  ab");
    EXPECT_EQ(row(TextAlign::start, BaseDirection::right_to_left), "  ab");
    EXPECT_EQ(row(TextAlign::end, BaseDirection::right_to_left), "ab");
    EXPECT_EQ(row(TextAlign::left, BaseDirection::right_to_left), "ab");
}

TEST(TextLayout, AsciiGoesToTheSamePlacesByTheFastPathAndTheFullOne) {
    std::mt19937 random{11};
    constexpr std::string_view alphabet = "AAVVxyz   --\n\t\r";
    // An icon past the end draws nothing, but rules the fast path out.
    Assets assets{{.workers = 0}};
    const std::vector<StyledSpan> unseen{{.begin = 100, .end = 101, .icon = assets.insert("i", Image::filled(1, 1))}};
    for (int round = 0; round < 2000; ++round) {
        std::string text(random() % 40, ' ');
        for (char& c : text) c = alphabet[random() % alphabet.size()];
        const TextFormat format{static_cast<float>(random() % 100), static_cast<TextAlign>(random() % 6), 1,
                                static_cast<float>(random() % 3)};
        const TextLayout fast = laid(text, format);
        const TextLayout full = layout_text(test::even_font(), text, format, unseen);
        SCOPED_TRACE(testing::PrintToString(text) + " in " + std::to_string(format.wrap_width));
        ASSERT_EQ(full.size, fast.size);
        ASSERT_EQ(full.glyphs.size(), fast.glyphs.size());
        for (std::size_t i = 0; i < fast.glyphs.size(); ++i) {
            ASSERT_EQ(glm::vec2(full.glyphs[i].x, full.glyphs[i].y), glm::vec2(fast.glyphs[i].x, fast.glyphs[i].y));
        }
    }
}

TEST(TextLayout, AFormatIsStillAConstant) {
    constexpr TextFormat format{.wrap_width = 5, .language = "zh-Hant"};
    EXPECT_EQ(format.language.tag(), "zh-Hant");
    EXPECT_EQ(TextLanguage{std::string(40, 'x')}.tag().size(), 15U);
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
