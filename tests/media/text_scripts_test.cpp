// What needs HarfBuzz's character tables, FriBidi or libunibreak, but no real font.

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/text_carets.hpp>

#include "media/even_face.hpp"

namespace kitloft::test {
namespace {

using testing::ElementsAre;

/// As in Unicode's own examples, capitals stand for right-to-left letters. Each takes two bytes.
std::string hebrew(std::string_view text) {
    std::string spelled;
    for (const char c : text) {
        if (c >= 'A' && c <= 'Z') {
            detail::append_utf8(spelled, U'\u05D0' + (c - 'A'));
        } else {
            spelled += c;
        }
    }
    return spelled;
}

void expect_shown(std::string_view text, const TextFormat& format, std::vector<std::string> expected) {
    for (std::string& row : expected) row = hebrew(row);
    EXPECT_EQ(rows(hebrew(text), format), expected) << text;
}

TEST(Bidi, TheFirstLetterOfEachParagraphGivesItsDirection) {
    expect_shown("ab CD EF gh!\nAB cd 12 EF!", {}, {"ab FE DC gh!", "!FE cd 12 BA"});
    expect_shown("ab CD!", {.direction = BaseDirection::right_to_left}, {"!DC ab"});
    expect_shown("AB cd!", {.direction = BaseDirection::left_to_right}, {"BA cd!"});
    expect_shown("AB\nc", {.wrap_width = 40, .align = TextAlign::start}, {"  BA", "c"});
    EXPECT_TRUE(laid(hebrew("1 A")).right_to_left);
    EXPECT_FALSE(laid(hebrew("a A")).right_to_left);
}

TEST(Bidi, GlyphsStayInReadingOrder) {
    const TextLayout layout = laid(hebrew("AB 12"));
    std::vector<std::pair<std::size_t, float>> found;
    found.reserve(layout.glyphs.size());
    for (const PlacedGlyph& glyph : layout.glyphs) found.emplace_back(glyph.offset, glyph.x);
    EXPECT_EQ(found, (decltype(found){{0, 40}, {2, 30}, {5, 0}, {6, 10}}));
}

TEST(Bidi, BracketsArePairedAndMirrored) {
    expect_shown("AB (CD) [ef]", {}, {"[ef] (DC) BA"});
    expect_shown("ab (CD)", {}, {"ab (DC)"});
    EXPECT_THAT(rows("\u0661(\u0662)"), ElementsAre("(\u0662)\u0661"));
}

TEST(Bidi, LinesAreBrokenInReadingOrderAndThenReordered) {
    expect_shown("AB cd ef GH 12", {.wrap_width = 50, .align = TextAlign::start}, {"cd BA", "HG ef", "   12"});
    expect_shown("ab CD EF GH", {.wrap_width = 50}, {"ab DC", "HG FE"});
    expect_shown("A B C DEFG H", {.wrap_width = 70, .align = TextAlign::justify}, {"C  B  A", " H GFED"});
}

TEST(Bidi, MarksOfDirectionSteerAndDrawNothing) {
    expect_shown("\u200Fab!", {}, {"!ab"});
    expect_shown("a \u2068B!\u2069 c", {}, {"a !B c"});
}

TEST(Bidi, AnIconTakesItsPlaceInTheOrder) {
    Assets assets{{.workers = 0}};
    const std::vector<StyledSpan> spans{{.begin = 2, .end = 5, .icon = assets.insert("i", Image::filled(6, 6))}};
    EXPECT_EQ(layout_text(even_font(), hebrew("AicnBC"), {}, spans).icons.at(0).area.x, 20);
}

TEST(Bidi, EachPlaceOnAMixedLineBelongsToOneOffset) {
    const auto places = [](std::string_view spelled, const TextFormat& format = {}) {
        const std::string text = hebrew(spelled);
        const TextCarets carets{even_font(), text, format};
        std::vector<float> found{carets.caret(0).x};
        for (std::size_t at = 0; at < text.size();) {
            at = next_grapheme(text, at);
            found.push_back(carets.caret(at).x);
            EXPECT_EQ(carets.offset_at({found.back() + 3, 0}), at) << spelled;
        }
        return found;
    };
    EXPECT_THAT(places("AB "), ElementsAre(20, 10, 0, -10));
    EXPECT_THAT(places("aBCDe"), ElementsAre(0, 10, 30, 20, 40, 50));
    EXPECT_THAT(places("A123"), ElementsAre(40, 30, 10, 20, 0));
    EXPECT_THAT(places("abc", {.direction = BaseDirection::right_to_left}), ElementsAre(0, 10, 20, 30));
}

TEST(Bidi, ASelectionAcrossAChangeOfDirectionIsInPieces) {
    const TextCarets carets{even_font(), hebrew("abCDE")};
    EXPECT_THAT(carets.selection(1, 4), ElementsAre(Rect{10, 0, 10, 20}, Rect{40, 0, 10, 20}));
}

TEST(LineBreaks, NoJapaneseLineStartsWithAStopOrSmallKanaOrEndsWithAnOpeningBracket) {
    EXPECT_THAT(rows("これはペンです", {.wrap_width = 30}), ElementsAre("これは", "ペンで", "す"));
    EXPECT_THAT(rows("勇者だ。行け", {.wrap_width = 30}), ElementsAre("勇者", "だ。行", "け"));
    EXPECT_THAT(rows("彼は「剣」", {.wrap_width = 30}), ElementsAre("彼は", "「剣」"));
    EXPECT_THAT(rows("今はゲーム", {.wrap_width = 30}), ElementsAre("今は", "ゲーム"));
    EXPECT_THAT(rows("敵が待った", {.wrap_width = 30}), ElementsAre("敵が", "待った"));
}

TEST(LineBreaks, JapaneseIsJustifiedBetweenItsCharacters) {
    EXPECT_THAT(rows("勇者だ。", {.wrap_width = 30, .align = TextAlign::justify}), ElementsAre("勇 者", "だ。"));
}

TEST(LineBreaks, FlagsBreakBetweenThemselvesAndNeverInside) {
    const std::string flag = "\U0001F1EF\U0001F1F5";
    EXPECT_THAT(rows(flag + flag + "\uFFFFa", {.wrap_width = 30}), ElementsAre(flag, flag + "\uFFFF", "a"));
}

TEST(TextScripts, AFontWithoutShapingUsesItsAccentedLetterForALetterAndAMark) {
    const TextLayout layout = layout_text(Font{}, "e\u0301");
    ASSERT_EQ(layout.glyphs.size(), 1U);
    EXPECT_EQ(layout.glyphs[0].glyph, Font{}.glyph(U'\u00E9'));
}

TEST(TextScripts, AConjunctAndItsVowelAreOneGrapheme) {
    EXPECT_EQ(next_grapheme("\u0915\u094D\u0937\u093F\u0915", 0), 12U);
    EXPECT_EQ(next_grapheme("\u0E19\u0E49\u0E33\u0E19", 0), 9U);
}

}  // namespace
}  // namespace kitloft::test
