#include <initializer_list>
#include <string>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/media.hpp>

#include "formats/bmfont_files.hpp"

namespace kitloft::test::bitmap_fonts {
namespace {

using namespace std::string_literals;

const std::string xml_font = R"(<?xml version="1.0"?>
<font>
  <info face="Two Words" size="8" unicode=""/>
  <common lineHeight="10" base="7"/>
  <pages><page id="1" file="second.png"/><page id="0" file="first page.png"/></pages>
  <chars count="9">
    <char id="32" x="0" y="0" width="0" height="0" xadvance="3"/>
    <char id="65" x="1" y="1" width="2" height="1" xoffset="-1" yoffset="2" xadvance="5" letter="A"/>
    <char id="86" x="0" y="0" width="1" height="1" xoffset="1" yoffset="9" xadvance="4" page="1"/>
  </chars>
  <kernings><kerning first="65" second="86" amount="-2"/></kernings>
</font>)";

const std::string json_font = R"({"pages": ["first page.png", "second.png"], "info": {"size": 8, "charset": ["A", "V"]},
  "common": {"lineHeight": 10, "base": 7}, "kernings": [{"first": 65, "second": 86, "amount": -2}], "chars": [
  {"id": 32, "x": 0, "y": 0, "width": 0, "height": 0, "xadvance": 3},
  {"id": 65, "x": 1, "y": 1, "width": 2, "height": 1, "xoffset": -1, "yoffset": 2, "xadvance": 5},
  {"id": 86, "x": 0, "y": 0, "width": 1, "height": 1, "xoffset": 1, "yoffset": 9, "xadvance": 4, "page": 1}]})";

std::string shorts(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += little_endian(value, 2);
    return bytes;
}

std::string block(char type, const std::string& data) {
    return type + little_endian(data.size(), 4) + data;
}

const std::string binary_kernings = block(5, shorts({65, 0, 86, 0, -2}));
const std::string binary_font =
    "BMF\3" + block(1, shorts({-8, 0xC0, 100, 1, 0, 0, 0}) + "Two\0"s) +
    block(2, shorts({10, 7, 4, 2, 2, 0, 0}) + '\0') + block(3, "first page.png\0second.png\0"s) +
    block(4, shorts({32, 0, 0, 0, 0, 0, 0, 0, 3, 0xF00}) + shorts({65, 0, 1, 1, 2, 1, -1, 2, 5, 0xF00}) +
                 shorts({86, 0, 0, 0, 1, 1, 1, 9, 4, 0xF01})) +
    binary_kernings;

void expect_the_sample(const Font& font) {
    const FontMetrics& metrics = font.metrics();
    EXPECT_THAT((std::vector{metrics.size, metrics.ascent, metrics.descent, metrics.line_height}),
                ElementsAre(8, 7, 3, 10));
    EXPECT_EQ(metrics.glyph_count, 3);
    const GlyphBitmap a = font.bitmap(font.glyph('A'));
    EXPECT_EQ(a.image, (Image{2, 1, {red, blue}}));
    EXPECT_THAT((std::vector{a.left, a.top}), ElementsAre(-1, -5));
    EXPECT_EQ(font.bitmap_bounds(font.glyph('V')), (Rect{1, 2, 1, 1}));
    EXPECT_THAT(font.bitmap(font.glyph('V')).image.pixels, ElementsAre(blue));
    EXPECT_EQ(measure_text(font, "AV A\nV"), glm::vec2(5 - 2 + 4 + 3 + 5, 20));
}

TEST_F(BmFont, EveryEncodingGivesTheSameFontWhateverItsExtension) {
    for (const std::string& file : {text_font, xml_font, json_font, binary_font}) expect_the_sample(font(file));
    expect_the_sample(font(xml_font, {}, "a.xml"));
    expect_the_sample(font(json_font, {}, "a.json"));
    expect_the_sample(font(text_font, {}, "a.ttf"));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(BmFont, TextReadsAsPeopleAndOtherToolsWriteIt) {
    std::vector<std::string> files = as_people_save_it(text_font);
    files.insert(files.end(), {replaced(text_font, "\n", "\r"), replaced(text_font, " x", "\tx"), text_font + '\0',
                               replaced(text_font, "id=65 ", R"(id=65 letter=""" char=" " )"),
                               replaced(text_font, "\"second.png\"", "second.png"),
                               replaced(text_font, "charset=\"\" unicode=1", "charset= unicode=0"),
                               replaced(text_font, "chnl=15", "chnl=0"), replaced(text_font, "width=2", "width=2.0"),
                               replaced(text_font, "count=3", "count=2"), replaced(text_font, "count=1", "count=-1"),
                               text_font + "metrics ascent=1.5\n"});
    for (const std::string& file : files) expect_the_sample(font(file));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(BmFont, KeepsItsOwnSizeAndIsPixelArtIfItsEdgesAreHard) {
    const Font large = font(text_font, {.size = 40});
    expect_the_sample(large);
    EXPECT_TRUE(large.metrics().pixel_art);
    write("fonts/second.png", png_of({1, 1, {{0, 0, 255, 100}}}));
    EXPECT_FALSE(font(text_font).metrics().pixel_art);
    EXPECT_TRUE(font(text_font, {.smooth = false}).metrics().pixel_art);
}

TEST_F(BmFont, ACharacterThatItLacksIsItsFallbackGlyphOrElseBlank) {
    for (const char* id : {"id=-1 ", "id=4294967295 ", "id=65533 ", "id=63 "}) {
        const Font with_fallback = font(replaced(text_font, "id=65 ", id));
        EXPECT_EQ(with_fallback.glyph('z'), 0U);
        EXPECT_THAT(picture_of(with_fallback, 'z').pixels, ElementsAre(red, blue)) << id;
        EXPECT_EQ(with_fallback.advance(0), 5);
        EXPECT_EQ(with_fallback.kerning(0, with_fallback.glyph('V')), 0);
    }
    EXPECT_EQ(
        picture_of(font(replaced(text_font, "id=65   x=1 y=1 width=2 height=1", "id=0 x=1 y=0 width=2 height=2")), 'z')
            .height,
        2);
    const Font without = font(replaced(text_font, "id=86 ", "id=0 "));
    EXPECT_THAT(picture_of(without, 'z').pixels, IsEmpty());
    EXPECT_EQ(without.advance(0), 2);
    EXPECT_THAT(without.bitmap(99).image.pixels, IsEmpty());
}

TEST_F(BmFont, AMissingPageIsAWarningAndSavingAPageReloadsTheFontButNotItsCopies) {
    const Handle<Font> live = load<Font>("fonts/a.fnt", replaced(text_font, "second.png", "later.png"));
    EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("fonts/a.fnt: "), HasSubstr("later.png"))));
    EXPECT_THAT(picture_of(*live, 'V').pixels, ElementsAre(Color{255, 0, 255}));
    save("fonts/later.png", png_of({2, 1, {red, clear}}));
    Font copy;
    copy = *live;
    save("fonts/later.png", png_of({2, 1, {blue, clear}}));
    EXPECT_THAT(picture_of(*live, 'V').pixels, ElementsAre(blue));
    EXPECT_THAT(picture_of(copy, 'V').pixels, ElementsAre(red));
}

TEST_F(BmFont, WhatCanBeMendedIsWarnedOf) {
    const auto warned = [&](const std::string& file, const std::string& cause) {
        warnings.clear();
        Font loaded = font(file);
        EXPECT_THAT(warnings, ElementsAre(HasSubstr(cause)));
        return loaded;
    };
    expect_the_sample(warned(replaced(text_font, "second.png", "C:\\art\\second.png"), "absolute path"));
    expect_the_sample(
        warned(replaced(text_font, "count=1", "count=9"), "a.fnt:9: the file ends after 1 of its 9 kernings"));
    EXPECT_THAT(picture_of(warned(replaced(text_font, "width=2", "width=9"), "glyph 65 reaches outside"), 'A').pixels,
                ElementsAre(red, blue, clear));
    warned(replaced(replaced(text_font, "\"\" unicode=1", "RUSSIAN unicode=0"), "id=86", "id=200"), "code page");
}

TEST_F(BmFont, ABrokenFileIsRefusedWithItsLineAndCause) {
    EXPECT_THAT(refusal(replaced(text_font, "xadvance=5", "xadvance=5,5")),
                StartsWith("fonts/a.fnt:7: \"xadvance\" is \"5,5\""));
    EXPECT_THAT(refusal(replaced(xml_font, " xadvance=\"5\"", "")),
                StartsWith("fonts/a.fnt:8: \"xadvance\" is missing"));
    EXPECT_THAT(refusal(replaced(text_font, "page=1", "page=2")), HasSubstr("glyph 86 is on page 2"));
    EXPECT_THAT(refusal(replaced(text_font, "page id=1", "page id=0")), HasSubstr(":4: there are two pages"));
    EXPECT_THAT(refusal(replaced(text_font, "yoffset=9", "yoffset=1e9")), HasSubstr("to 65535 pixels"));
    EXPECT_THAT(refusal(replaced(binary_font, "BMF\3", "BMF\2")), HasSubstr("version 2"));
    EXPECT_THAT(refusal("<map/>"), HasSubstr("this is not a BMFont"));
    EXPECT_EQ(error<Font>("fonts/a.fnt", replaced(text_font, "width=2", "width=16385")).code, ErrorCode::over_limit);
}

TEST_F(BmFont, AHalfWrittenFileIsRefused) {
    for (const std::string& whole : {xml_font, json_font, binary_font}) {
        for (std::size_t kept = 0; kept < whole.size(); ++kept) {
            // Kerning is optional.
            if (whole.substr(kept) == binary_kernings) continue;
            EXPECT_THAT(refusal(whole.substr(0, kept)), StartsWith("fonts/a.fnt"));
        }
    }
    for (std::size_t kept = 0; kept < text_font.find("xadvance=5") + 10; ++kept) {
        EXPECT_THAT(refusal(text_font.substr(0, kept)), StartsWith("fonts/a.fnt"));
        EXPECT_THAT(refusal(text_font.substr(0, kept) + std::string(99, '\0')), StartsWith("fonts/a.fnt"));
    }
}

TEST_F(BmFont, CountsOnlyThePixelsThatItsGlyphsSpanAndEachPictureOnce) {
    write("fonts/first page.png", blank_png(256, 256));
    const std::string file =
        replaced(replaced(text_font, "second.png", "first page.png"), "x=0 y=0 width=1", "x=99 y=100 width=1");
    const Handle<Font> loaded = load<Font>("fonts/a.fnt", file);
    const std::size_t own_bytes = assets.stats().resident_bytes - sizeof(Color) * 256 * 256;
    EXPECT_GE(own_bytes, sizeof(Color) * 99 * 100);
    EXPECT_LT(own_bytes, sizeof(Color) * 99 * 100 + 1000);
}

TEST_F(BmFont, AFolderOfFontsLeavesOutOtherXmlAndJson) {
    write("fonts/a.fnt", text_font);
    write("fonts/strings.xml", "<strings/>");
    write("fonts/sizes.json", "{}");
    EXPECT_EQ(assets.load_folder<Font>("fonts").handles().size(), 1U);
}

}  // namespace
}  // namespace kitloft::test::bitmap_fonts
