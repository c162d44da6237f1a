#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/text_carets.hpp>

#include "media/even_face.hpp"

namespace kitloft::test {
namespace {

using testing::ElementsAre;

/// Text with every kind of trouble, in pieces that may also combine.
std::string awkward_text(std::mt19937& random) {
    static const std::vector<std::string> pieces{
        "a",      "AV",     " ",      " ",      "\t",         "\n",         "\r",     "-",        "12",     "(",
        ")",      "\u05D0", "\u0644", "\u0661", "\u0301",     "\u200D",     "\u200F", "\u3042",   "\u3002", "\u0915",
        "\u094D", "\u1100", "\u1161", "\uFFFF", "\U0001F1EF", "\U0001F469", "\xFF",   "\xE2\x82", "\x80"};
    std::string text;
    for (auto count = random() % 24; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
}

TEST(Graphemes, MarksEmojiFlagsSyllablesAndCrLfAreOneStepEach) {
    const std::vector<std::string> graphemes{"a",
                                             "e\u0301\u0323",
                                             "\r\n",
                                             "\U0001F469\U0001F3FD\u200D\U0001F680",
                                             "\U0001F1EF\U0001F1F5",
                                             "\U0001F1EB\U0001F1F7",
                                             "\u1112\u1161\u11AB",
                                             "\uD55C",
                                             "\xFF",
                                             "\u200B",
                                             "z"};
    std::string text;
    for (const std::string& grapheme : graphemes) text += grapheme;
    std::size_t begin = 0;
    for (const std::string& grapheme : graphemes) {
        const std::size_t end = begin + grapheme.size();
        for (std::size_t within = begin; within < end; ++within) {
            EXPECT_EQ(next_grapheme(text, within), end);
            EXPECT_EQ(previous_grapheme(text, within + 1), begin);
        }
        begin = end;
    }
    EXPECT_EQ(next_grapheme(text, 999), text.size());
    EXPECT_EQ(previous_grapheme(text, 999), text.size() - 1);
    EXPECT_EQ(previous_grapheme("", 0), 0U);
}

TEST(Graphemes, BothWaysFindTheSameBoundariesInAnyBytes) {
    std::mt19937 random{1};
    for (int round = 0; round < 500; ++round) {
        const std::string text = awkward_text(random);
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t next = next_grapheme(text, at);
            ASSERT_GT(next, at);
            ASSERT_EQ(previous_grapheme(text, next), at) << testing::PrintToString(text);
            at = next;
        }
    }
}

TEST(TextCarets, TheCaretIsBeforeItsGraphemeAndAfterSpacesAtTheEnd) {
    const TextCarets carets{even_font(), "Aé \r\n\nb", {.line_spacing = 1.5F}};
    EXPECT_EQ(carets.caret(0), (Rect{0, 0, 0, 20}));
    EXPECT_EQ(carets.caret(2).x, 10);
    EXPECT_EQ(carets.caret(4).x, 30);
    EXPECT_EQ(carets.caret(5), carets.caret(4));
    EXPECT_EQ(carets.caret(6), (Rect{0, 30, 0, 20}));
    EXPECT_EQ(carets.caret(99), (Rect{10, 60, 0, 20}));
}

TEST(TextCarets, EmptyTextHasACaretWhereItsFirstLetterWouldGo) {
    EXPECT_EQ(TextCarets{}.caret(0), (Rect{0, 0, 0, 10}));
    const TextFormat format{.wrap_width = 90, .align = TextAlign::start, .direction = BaseDirection::right_to_left};
    EXPECT_EQ(TextCarets(even_font(), "", format).caret(0).x, 90);
    EXPECT_EQ(TextCarets{}.offset_at({5, 5}), 0U);
}

TEST(TextCarets, APointGivesTheNearestCaretOnTheNearestLine) {
    const TextCarets carets{even_font(), "one two", {.wrap_width = 40}};
    EXPECT_EQ(carets.offset_at({14, 19}), 1U);
    EXPECT_EQ(carets.offset_at({16, -1e30F}), 2U);
    EXPECT_EQ(carets.offset_at({1e30F, 0}), 3U);
    EXPECT_EQ(carets.offset_at({-5, 21}), 4U);
    EXPECT_EQ(carets.offset_at({1e30F, 1e30F}), 7U);
    EXPECT_EQ(carets.offset_at({std::nanf(""), std::nanf("")}), 0U);
}

TEST(TextCarets, ASelectionHasARectangleOnEachLineAndShowsANewline) {
    const TextCarets carets{even_font(), "abc\n\nde", {.letter_spacing = 1}};
    EXPECT_THAT(carets.selection(6, 1), ElementsAre(Rect{11, 0, 26, 20}, Rect{0, 20, 5, 20}, Rect{0, 40, 11, 20}));
    EXPECT_TRUE(carets.selection(2, 2).empty());
}

TEST(TextCarets, TheCaretStepsOverAnIcon) {
    Assets assets{{.workers = 0}};
    const std::vector<StyledSpan> spans{{.begin = 1, .end = 4, .icon = assets.insert("i", Image::filled(6, 6))}};
    const TextCarets carets{even_font(), "aicnb", {}, spans};
    EXPECT_EQ(carets.caret(3).x, 10);
    EXPECT_EQ(carets.offset_at({15, 0}), 4U);
}

TEST(TextCarets, AnyTextKeepsItsGlyphsInOrderAndEachCaretIsFoundWhereItIs) {
    std::mt19937 random{2};
    for (int round = 0; round < 500; ++round) {
        const std::string text = awkward_text(random);
        SCOPED_TRACE(testing::PrintToString(text));
        const TextFormat format{.wrap_width = static_cast<float>(random() % 4 * 50),
                                .align = static_cast<TextAlign>(random() % 6),
                                .direction = static_cast<BaseDirection>(random() % 3)};
        const TextLayout layout = laid(text, format);
        ASSERT_EQ(layout.glyphs.size(), laid(text).glyphs.size());
        ASSERT_TRUE(std::ranges::is_sorted(layout.glyphs, {}, &PlacedGlyph::offset));
        const TextCarets carets{even_font(), text, format};
        for (std::size_t at = 0; at <= text.size(); ++at) {
            const Rect caret = carets.caret(at);
            ASSERT_EQ(carets.caret(carets.offset_at({caret.x, caret.y + 10})), caret) << at;
        }
        for (const PlacedGlyph& glyph : layout.glyphs) {
            const std::vector<Rect> areas = carets.selection(glyph.offset, next_grapheme(text, glyph.offset));
            ASSERT_EQ(areas.size(), 1U) << glyph.offset;
            ASSERT_TRUE(areas[0].contains(glyph.x + 1, glyph.y)) << glyph.offset;
        }
    }
}

}  // namespace
}  // namespace kitloft::test
