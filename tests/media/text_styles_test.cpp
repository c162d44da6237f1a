#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/text_markup.hpp>

#include "media/even_face.hpp"

namespace kitloft::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr Color span_red{255, 0, 0};
constexpr Color span_blue{0, 0, 255};

/// A letter for each glyph's colour.
std::string span_colors(std::string_view text, const std::vector<StyledSpan>& spans) {
    std::string found;
    for (const PlacedGlyph& glyph : layout_text(even_font(), text, {}, spans).glyphs) {
        found += !glyph.color ? '.' : (glyph.color == span_red ? 'r' : 'b');
    }
    return found;
}

struct TextIcons : testing::Test {
    Assets assets{{.workers = 0}};
    Handle<Image> coin = assets.insert("coin", Image::filled(8, 4));
};

TEST(TextSpans, TheLastColourShowsAndWhatIsOutOfRangeIsIgnored) {
    EXPECT_EQ(span_colors("abcdef", {{1, 5, span_red}, {2, 3, span_blue}, {4, 900, span_blue}}), ".rbrbb");
    EXPECT_EQ(span_colors("abc", {{1, 2, span_blue}, {0, 3, span_red}, {0, 3}}), "rrr");
    EXPECT_EQ(span_colors("ééé", {{2, 4, span_red}, {5, 1, span_blue}, {70, 80, span_blue}}), ".r.");
}

TEST(TextSpans, AColourMovesNothing) {
    const std::vector<StyledSpan> spans{{1, 2, span_red}};
    EXPECT_EQ(measure_text(even_font(), "AVé", {}, spans), laid("AVé").size);
}

TEST_F(TextIcons, AnIconReplacesItsRangeAndIsCentredOnTheLine) {
    const std::vector<StyledSpan> spans{{0, 1, span_red}, {.begin = 1, .end = 5, .icon = coin}};
    const TextLayout layout = layout_text(even_font(), "ac\nnnb", {}, spans);
    EXPECT_THAT(layout.icons, ElementsAre(FieldsAre(1U, Rect{10, 7, 8, 4}, 1U, Color{})));
    ASSERT_EQ(layout.glyphs.size(), 2U);
    EXPECT_EQ(layout.glyphs[1].x, 18);
    EXPECT_EQ(layout.size, glm::vec2(28, 20));
}

TEST_F(TextIcons, AnIconHasItsOwnSizeOrKeepsItsAspectRatio) {
    const auto size = [](StyledSpan span) {
        span.end = 1;
        const Rect area = layout_text(even_font(), "x", {}, {&span, 1}).icons.at(0).area;
        return glm::vec2{area.width, area.height};
    };
    EXPECT_EQ(size({.icon = coin, .source = {0, 0, 3, 2}}), glm::vec2(3, 2));
    EXPECT_EQ(size({.icon = coin, .size = {0, 10}}), glm::vec2(20, 10));
    EXPECT_EQ(size({.icon = coin, .size = {10, 0}}), glm::vec2(10, 5));
    EXPECT_EQ(size({.icon = coin, .size = {5, 7}}), glm::vec2(5, 7));
    EXPECT_EQ(size({.icon = assets.load<Image>("later")}), glm::vec2(12, 12));
}

TEST_F(TextIcons, IconsWrapAndOneInsideAnotherOrWithNoRangeIsIgnored) {
    const std::vector<StyledSpan> spans{{.begin = 4, .end = 6, .icon = coin},
                                        {.begin = 3, .end = 6, .icon = coin},
                                        {.begin = 1, .end = 1, .icon = coin}};
    const TextLayout layout = layout_text(even_font(), "ab icn", {.wrap_width = 35}, spans);
    EXPECT_THAT(layout.icons, ElementsAre(FieldsAre(1U, Rect{0, 27, 8, 4}, 3U, Color{})));
}

TEST_F(TextIcons, AnIconTakesOnlyTheAlphaOfTheLastColourThatItLiesIn) {
    const std::vector<StyledSpan> spans{
        {0, 3, Color{255, 0, 0, 128}},        {.begin = 0, .end = 1, .icon = coin}, {1, 2, span_blue, coin},
        {.begin = 2, .end = 3, .icon = coin}, {.begin = 3, .end = 4, .icon = coin}, {2, 3, Color{0, 0, 0, 0}}};
    std::vector<Color> tints;
    for (const PlacedIcon& icon : layout_text(even_font(), "abcd", {}, spans).icons) tints.push_back(icon.tint);
    EXPECT_THAT(tints, ElementsAre(Color{255, 255, 255, 128}, Color{0, 0, 255, 128}, Color{255, 255, 255, 0}, Color{}));
}

TEST_F(TextIcons, MarkupBecomesPlainTextAndSpans) {
    const std::vector<TextMarkupTag> tags{{"coin", {.icon = coin}}, {"hot", {.color = span_red}}};
    const SpannedText parsed = parse_text_markup("a[hot]b[#0000ff]c[/]d[/]e[coin][#0000FFff]f", tags);
    EXPECT_EQ(parsed.text, "abcde\uFFFCf");
    EXPECT_EQ(span_colors(parsed.text, parsed.spans), ".rbr.b");
    EXPECT_THAT(parsed.spans, testing::Contains(StyledSpan{.begin = 5, .end = 8, .icon = coin}));
}

TEST(TextMarkup, WhatIsNoTagStaysInTheText) {
    for (const char* text : {"[", "a]", "[]", "[/]", "[what]", "[#12345]", "[#12345g]", "[#-12345]", "[#ff0000"}) {
        const SpannedText parsed = parse_text_markup(text);
        EXPECT_EQ(parsed.text, text);
        EXPECT_TRUE(parsed.spans.empty()) << text;
    }
}

TEST(TextMarkup, EscapedTextComesBackAsItWasAndEndsNoColour) {
    std::mt19937 random{3};
    const std::vector<std::string> pieces{"[", "]", "[/]", "[#ff0000]", "[[", "/", "a", "\xFF"};
    for (int round = 0; round < 500; ++round) {
        std::string name;
        for (auto count = random() % 8; count > 0; --count) name += pieces[random() % pieces.size()];
        const SpannedText parsed = parse_text_markup("[#0000ff]" + escape_text_markup(name) + "[/]!");
        ASSERT_EQ(parsed.text, name + "!");
        ASSERT_THAT(parsed.spans, ElementsAre(StyledSpan{0, name.size(), span_blue}));
    }
}

TEST(FontChain, EachGraphemeComesFromTheFirstFontThatHasAllOfIt) {
    const std::vector<Font> fallbacks{even_font(U"qb\u0301"), Font{}};
    const Font chain = even_font(U"qa ").with_fallbacks(fallbacks);
    const auto sources = [&](std::string_view text) {
        std::string found;
        for (const PlacedGlyph& placed : layout_text(chain, text).glyphs) {
            const Font& source = chain.source_of(placed.glyph);
            found +=
                placed.glyph == 0 ? '?' : (source.metrics().pixel_art ? '3' : (source.glyph('a') != 0 ? '1' : '2'));
        }
        return found;
    };
    EXPECT_EQ(sources("qa b z"), "1123");
    EXPECT_EQ(sources("qq\u0301"), "122");
    EXPECT_EQ(sources("b\u0489\u0416"), "22?");
    EXPECT_EQ(chain.metrics().line_height, 20);
    EXPECT_EQ(chain.bitmap(chain.glyph('z')).image, Font{}.bitmap(Font{}.glyph('z')).image);
    EXPECT_EQ(measure_text(chain, "az").x, 10 + measure_text(Font{}, "z").x);
}

TEST(FontChain, AChainInAChainIsFlattenedAndKernsOnlyWithinAFont) {
    const std::vector<Font> inner{even_font(U"AV")};
    const std::vector<Font> outer{even_font(U"x").with_fallbacks(inner)};
    EXPECT_EQ(measure_text(even_font(U"y").with_fallbacks(outer), "AV").x, 17);
    const Font split = even_font(U"A").with_fallbacks(outer);
    EXPECT_EQ(measure_text(split, "AV").x, 20);
    EXPECT_EQ(split.kerning(split.glyph('A'), split.glyph('V')), 0);
}

}  // namespace
}  // namespace kitloft::test
