#include <string>
#include <tuple>
#include <vector>

#include "raylib/raylib_game.hpp"

namespace {

using namespace support;
using kitloft::raylib::FontSettings;
using testing::HasSubstr;
using RaylibPictureFont = RaylibGame;

/// Blocks of `ink` on a ground of `key`.
std::string font_picture(int width, int height, const std::vector<Rectangle>& glyphs, Color ink, Color key = MAGENTA) {
    Image image = GenImageColor(width, height, key);
    for (const Rectangle& glyph : glyphs) ImageDrawRectangleRec(&image, glyph, ink);
    int size = 0;
    unsigned char* bytes = ExportImageToMemory(image, ".png", &size);
    std::string file{reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
    MemFree(bytes);
    UnloadImage(image);
    return file;
}

std::string three_glyphs(Color ink, Color key = MAGENTA) {
    return font_picture(16, 20, {{2, 1, 3, 8}, {7, 1, 6, 8}, {2, 10, 5, 8}}, ink, key);
}

testing::AssertionResult writes_in(Color ink, const Font& font) {
    return paints(ink, [&] { DrawTextEx(font, "!", {30, 30}, 8, 0, WHITE); });
}

TEST_F(RaylibPictureFont, IsWhatRaylibItselfWouldMake) {
    const TempFolder folder;
    folder.write("a.png", three_glyphs(red));
    const Font expected = LoadFont(folder.text_path("a.png").c_str());
    const auto font = load<Font>("a.png", three_glyphs(red));
    const auto contents = [](const Font& of) {
        std::vector<std::tuple<int, int, float, float, float, float, int>> glyphs;
        for (int i = 0; i < of.glyphCount; ++i) {
            const Rectangle place = of.recs[i];
            const GlyphInfo glyph = of.glyphs[i];
            glyphs.emplace_back(glyph.value, glyph.advanceX, place.x, place.y, place.width, place.height,
                                glyph.image.width);
        }
        const Image atlas = LoadImageFromTexture(of.texture);
        const auto* pixels = static_cast<const unsigned char*>(atlas.data);
        std::tuple all{of.baseSize, of.glyphPadding, glyphs,
                       std::vector(pixels, pixels + GetPixelDataSize(atlas.width, atlas.height, atlas.format))};
        UnloadImage(atlas);
        return all;
    };
    EXPECT_EQ(font->glyphCount, 3);
    EXPECT_EQ(contents(*font), contents(expected));
    UnloadFont(expected);
}

TEST_F(RaylibPictureFont, ReloadsOutlastsABrokenPictureAndIsFreedByTheBudget) {
    auto font = load<Font>("a.png", three_glyphs(red));
    const Font& held = *font;
    EXPECT_TRUE(writes_in(red, held));
    EXPECT_EQ(assets.stats().resident_bytes, 4 * (16 * 20 + 8 * (3 + 6 + 5)));
    save("a.png", three_glyphs(green));
    EXPECT_EQ(count(texture_unloaded), 1);

    for (const auto& [file, words] :
         NamedFiles{{png_file(MAGENTA), "all the key colour"},
                    {png_file(red), "no margin"},
                    {font_picture(16, 14, {{2, 1, 3, 8}, {2, 10, 5, 4}}, red), "y=10 is cut off"},
                    {three_glyphs(red).substr(0, 40), "cannot read it"}}) {
        save("a.png", file);
        EXPECT_THAT(message_of(font), testing::AllOf(HasSubstr("a.png"), HasSubstr(words)));
    }
    EXPECT_TRUE(writes_in(green, held));
    font.reset();
    assets.update();
    EXPECT_EQ(count(texture_unloaded), 2);
}

TEST_F(RaylibPictureFont, TakesAKeyColourAndItsCharacters) {
    const auto font = load<Font>("a.png", three_glyphs(red, blue),
                                 {FontSettings{.codepoints = {'x', '!', 0xE9}, .color_key = 0x0000FF}});
    EXPECT_EQ(MeasureTextEx(*font, "x\xC3\xA9", 8, 0).x, 8);
    EXPECT_THAT(message_of(assets.load_now<Font>("a.png", {FontSettings{.codepoints = {'x'}, .color_key = 0x0000FF}})),
                HasSubstr("has 3 glyphs, but raylib::FontSettings::codepoints has 1"));
}

TEST_F(RaylibPictureFont, MayHaveMoreGlyphsThanRaylibsOwnLoaderTakes) {
    std::vector<Rectangle> glyphs;
    glyphs.reserve(300);
    for (int i = 0; i < 300; ++i) glyphs.push_back({static_cast<float>(1 + 3 * i), 1, 2, 2});
    // The last glyph touches the right and bottom edges.
    EXPECT_EQ(load<Font>("a.png", font_picture(900, 3, glyphs, red))->glyphCount, 300);
}

}  // namespace
