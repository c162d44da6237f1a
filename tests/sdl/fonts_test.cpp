#include "sdl/fixture.hpp"

namespace sdl_test {
namespace {

using SdlFonts = SdlAssets;

#if KITLOFT_SDL_TTF

std::string font_file(const std::string& name) {
    return project_file("tests/formats/data/" + name);
}

int drawn_height(TTF_Font* font) {
    return sdl::Surface{TTF_RenderGlyph_Blended(font, 'A', {255, 255, 255, 255})}.height();
}

TEST_F(SdlFonts, EachSizeIsOneAssetAndKeepsItsBytes) {
    const auto plain = load<sdl::Font>("a.ttf", font_file("blocks.ttf"));
    const auto large = assets.load_now<sdl::Font>("a.ttf", {sdl::FontSettings{.size = 64}});
    EXPECT_EQ(assets.load_now<sdl::Font>("a.ttf", {sdl::FontSettings{.size = 16}}), plain);
    files->erase("a.ttf");
    EXPECT_GT(drawn_height(*plain), 0);
    EXPECT_NEAR(drawn_height(*large), 4 * drawn_height(*plain), 8);
}

TEST_F(SdlFonts, AReloadKeepsTheAddressAndTheStyleAndABadOneTheFont) {
    const auto font = load<sdl::Font>("a.ttf", font_file("blocks.ttf"));
    const sdl::Font* address = font.get();
    TTF_SetFontStyle(*font, TTF_STYLE_UNDERLINE);
    TTF_SetFontOutline(*font, 2);
    save("a.ttf", font_file("blocks.otf"));
    EXPECT_EQ(font.version(), 2U);
    EXPECT_EQ(font.get(), address);
    EXPECT_EQ(static_cast<int>(TTF_GetFontStyle(*font)), TTF_STYLE_UNDERLINE);
    EXPECT_EQ(TTF_GetFontOutline(*font), 2);

    save("a.ttf", "not a font");
    EXPECT_THAT(message_of(font), HasSubstr("a.ttf: SDL_ttf cannot read it"));
    EXPECT_GT(drawn_height(*font), 0);
}

TEST_F(SdlFonts, ASizeOutOfRangeIsRefused) {
    for (const int size : {0, -3, 4097}) {
        EXPECT_THAT(message_of(load<sdl::Font>("a.ttf", font_file("blocks.ttf"), {sdl::FontSettings{size}})),
                    HasSubstr("from 1 to 4096"));
    }
}

TEST_F(SdlFonts, AFontOutlastsTheProgramsOwnQuit) {
    ASSERT_TRUE(worked(TTF_Init()));
    const auto font = load<sdl::Font>("a.ttf", font_file("blocks.ttf"));
    TTF_Quit();
    EXPECT_GT(drawn_height(*font), 0);
    loaders = {};
    EXPECT_EQ(TTF_WasInit(), 0);
}

#else

TEST_F(SdlFonts, WithoutTheLibraryTheErrorNamesIt) {
    EXPECT_THAT(message_of(load<sdl::Font>("a.ttf", "any")),
                HasSubstr("needs SDL" + std::to_string(SDL_MAJOR_VERSION) + "_ttf"));
}

#endif

}  // namespace
}  // namespace sdl_test
