#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <kitloft/media.hpp>

#include "formats/bmfont_files.hpp"

namespace kitloft::test::bitmap_fonts {
namespace {

constexpr Color white(int alpha) {
    return {255, 255, 255, static_cast<std::uint8_t>(alpha)};
}

struct BmFontChannels : BmFont {
    /// A font whose "A" is all of the page.
    Font with_page(const Image& page, const std::string& common, const std::string& info = "", int channel = 15,
                   const std::string& more = "", const FontSettings& settings = {}) {
        write("fonts/p.png", png_of(page));
        return font("info size=8 " + info + "\ncommon lineHeight=12 base=8 " + common + "\npage id=0 file=p.png\n" +
                        more + "\nchar id=65 x=0 y=0 xadvance=8 width=" + std::to_string(page.width) +
                        " height=" + std::to_string(page.height) + " chnl=" + std::to_string(channel),
                    settings);
    }

    std::vector<Color> drawn(Color first, Color second, const std::string& common, const std::string& info = "",
                             int channel = 15) {
        return picture_of(with_page({2, 1, {first, second}}, common, info, channel), 'A').pixels;
    }
};

TEST_F(BmFontChannels, TheShapeIsFoundWhereverThePageKeepsIt) {
    const auto shape = ElementsAre(white(200), white(50));
    const std::string usual = "alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0";
    EXPECT_THAT(drawn(white(200), white(50), "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4"), shape);
    EXPECT_THAT(drawn({200, 200, 200}, {50, 50, 50}, usual), shape);
    EXPECT_THAT(drawn({200, 200, 200, 200}, {50, 50, 50, 50}, usual), shape);
    EXPECT_THAT(drawn({200, 200, 200, 0}, {50, 50, 50, 0}, "alphaChnl=3"), shape);
    EXPECT_THAT(drawn({0, 200, 255}, {0, 50, 255}, "alphaChnl=4 redChnl=3 greenChnl=0 blueChnl=4"), shape);
}

TEST_F(BmFontChannels, ColoursAreKeptWhateverTheFileSaysOfItsChannels) {
    for (const char* common : {"", "alphaChnl=1", "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4"}) {
        EXPECT_THAT(drawn(red, {0, 9, 0, 50}, common), ElementsAre(red, Color{0, 9, 0, 50}));
        EXPECT_THAT(drawn(red, blue, common), ElementsAre(red, blue));
    }
}

TEST_F(BmFontChannels, AnOutlineIsBlackAroundAWhiteFill) {
    const auto outlined = ElementsAre(Color{}, Color{0, 0, 0, 100});
    EXPECT_THAT(drawn({}, {0, 0, 0, 100}, "alphaChnl=1", "outline=1"), outlined);
    EXPECT_THAT(drawn(white(255), white(50), "alphaChnl=2", "outline=1"), outlined);
    EXPECT_THAT(drawn({}, {50, 50, 50}, "alphaChnl=2", "outline=1"), outlined);
    EXPECT_THAT(drawn({255, 255, 0}, {100, 0, 0}, "alphaChnl=4 redChnl=1 greenChnl=0 blueChnl=3", "outline=1"),
                outlined);
    EXPECT_THAT(drawn(red, {50, 1, 2, 3}, "packed=1 alphaChnl=2", "outline=1", 4), outlined);
    EXPECT_THAT(drawn(white(255), white(50), "alphaChnl=2", "outline=0"), ElementsAre(white(255), white(50)));
}

TEST_F(BmFontChannels, APackedPageHasAGlyphInEachChannelOrAnIconInAll) {
    const Color mixed{40, 20, 10, 80};
    for (const int channel : {1, 2, 4, 8}) {
        EXPECT_THAT(drawn(mixed, clear, "packed=1", "", channel), ElementsAre(white(10 * channel), white(0)));
    }
    EXPECT_THAT(drawn(mixed, clear, "packed=1", "", 15), ElementsAre(mixed, clear));
    EXPECT_THAT(drawn(mixed, clear, "packed=0", "", 4), ElementsAre(mixed, clear));
}

TEST_F(BmFontChannels, ADistanceFieldIsDrawnSharpAtTheSizeAskedFor) {
    // A square of 4 in a page of 8, with a range of 4. A multi-channel field's blue is outvoted.
    Image single = Image::filled(8, 8);
    Image multi = single;
    for (int at = 0; at < 64; ++at) {
        const int steps_in = std::min({at % 8, 7 - at % 8, at / 8, 7 - at / 8});
        const auto level = static_cast<std::uint8_t>(32 + 64 * steps_in - steps_in / 2);
        single.pixels[at] = white(level);
        multi.pixels[at] = {level, level, 255};
    }
    for (const auto& [page, type] : {std::pair{single, "sdf"}, {multi, "msdf"}}) {
        const std::string field = std::string{"distanceField distanceRange=4 fieldType="} + type;
        const Font large = with_page(page, "", "", 15, field, {.size = 32});
        EXPECT_EQ(large.metrics().line_height, 48);
        EXPECT_EQ(large.advance(large.glyph('A')), 32);
        EXPECT_EQ(large.bitmap_bounds(large.glyph('A')), (Rect{0, -32, 32, 32}));
        const Image a = picture_of(large, 'A');
        for (int x = 0; x < 32; ++x) EXPECT_NEAR(a.at(x, 16).a, x >= 8 && x < 24 ? 255 : 0, 8) << type << x;
        const Font half = with_page(page, "", "", 15, field, {.size = 16});
        EXPECT_EQ(half.scaled_bitmap(half.glyph('A'), 2).image, a);

        const Image small = picture_of(with_page(page, "", "", 15, field, {.size = 4, .smooth = false}), 'A');
        EXPECT_THAT(std::vector(&small.pixels[4], &small.pixels[8]),
                    ElementsAre(white(0), white(255), white(255), white(0)));
    }
}

}  // namespace
}  // namespace kitloft::test::bitmap_fonts
