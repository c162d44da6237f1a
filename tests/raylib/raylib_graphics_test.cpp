#include <string>
#include <vector>

#include "raylib/raylib_game.hpp"

namespace {

using namespace support;
using kitloft::Handle;
using testing::HasSubstr;
using RaylibGraphics = RaylibGame;

testing::AssertionResult shows(Color expected, const Texture2D& texture) {
    return paints(expected, [&] { DrawTexture(texture, 30, 30, WHITE); });
}

testing::AssertionResult shades(Color expected, const Handle<Shader>& shader) {
    return paints(expected, [&] {
        BeginShaderMode(*shader);
        DrawRectangle(0, 0, 64, 64, WHITE);
        EndShaderMode();
    });
}

std::string fragment_of(const std::string& color) {
    return "#version 330\nin vec4 fragColor; out vec4 result; void main() { result = " + color + "; }";
}

TEST_F(RaylibGraphics, ACopyOfATextureShowsTheEditedPictureAfterAThousandMoreLoads) {
    const auto first = load<Texture2D>("first.Png", png_file(red));
    const Texture2D* address = first.get();
    const Texture2D copy = *first;
    EXPECT_TRUE(shows(red, copy));

    std::vector<Handle<Texture2D>> others;
    others.reserve(1000);
    for (int i = 0; i < 1000; ++i) files->write(std::to_string(i) + ".png", png_file(green));
    for (int i = 0; i < 1000; ++i) others.push_back(assets.load<Texture2D>(std::to_string(i) + ".png"));
    assets.wait();
    EXPECT_EQ(assets.stats().loaded, 1001);

    save("first.Png", png_file(blue));
    EXPECT_TRUE(shows(blue, copy));
    save("first.Png", png_file(green, 8, 8));
    EXPECT_EQ(first.get(), address);
    EXPECT_EQ(first->width, 8);
    EXPECT_TRUE(shows(green, *address));
    EXPECT_EQ(count(texture_unloaded), 1);
}

TEST_F(RaylibGraphics, PicturesAreDecodedOnAWorkerAndUploadedHere) {
    files->write("a.png", png_file(red));
    const int uploads = count("Texture loaded successfully");
    const auto texture = assets.load<Texture2D>("a.png");
    ASSERT_TRUE(update_until([&] { return texture.ready(); }));
    EXPECT_EQ(count("IMAGE: Data loaded", false), 1);
    EXPECT_EQ(count("Texture loaded successfully"), uploads + 1);
}

TEST_F(RaylibGraphics, ATextureKeepsItsPixelsThroughEveryBrokenFile) {
    const auto texture = load<Texture2D>("a.png", png_file(red));
    for (const std::string& broken : {std::string{}, png_file(blue).substr(0, 45), png_file(blue, 16385, 1)}) {
        save("a.png", broken);
        EXPECT_THAT(message_of(texture), HasSubstr("a.png"));
        EXPECT_TRUE(shows(red, *texture));
    }
}

TEST_F(RaylibGraphics, SettingsMakeAnotherTextureAndTheBudgetCountsPixels) {
    const auto plain = load<Texture2D>("a.png", png_file(red, 6, 6));
    EXPECT_EQ(assets.stats().resident_bytes, 144);
    const auto other = assets.load_now<Texture2D>("a.png", {kitloft::raylib::TextureSettings{.mipmaps = true}});
    EXPECT_EQ(plain->mipmaps, 1);
    EXPECT_EQ(other->mipmaps, 3);
    EXPECT_EQ(assets.stats().resident_bytes, 144 + 192);
}

TEST_F(RaylibGraphics, ATextureFreedInTheMiddleOfAFrameIsStillDrawn) {
    Handle<Texture2D> texture = load<Texture2D>("a.png", png_file(red));
    EXPECT_TRUE(paints(red, [&] {
        DrawTexture(*texture, 30, 30, WHITE);
        texture.reset();
        assets.update();
    }));
    EXPECT_EQ(count(texture_unloaded), 1);
}

TEST_F(RaylibGraphics, AHandleThatOutlivesTheWindowWasUnloadedOnceBeforeItAndNeverAfter) {
    Handle<Texture2D> texture = load<Texture2D>("a.png", png_file(red));
    loaders = {};
    EXPECT_EQ(count(texture_unloaded), 1);
    EXPECT_EQ(texture.get(), nullptr);
    CloseWindow();
    const int lines = count("");
    texture.reset();
    assets.free_unused();
    EXPECT_EQ(count(""), lines);
}

TEST_F(RaylibGraphics, AWindowThatIsClosedFirstIsNotCalled) {
    const auto texture = load<Texture2D>("a.png", png_file(red));
    const auto shader = load<Shader>("a.fs", fragment_of("fragColor"));
    const auto font = load<Font>("a.ttf", project_file("tests/formats/data/blocks.ttf"));
    CloseWindow();
    EXPECT_THAT(message_of(load<Texture2D>("b.png", png_file(red))), HasSubstr("InitWindow"));
    const int lines = count("");
    loaders = {};
    EXPECT_EQ(count(""), lines);
}

TEST_F(RaylibGraphics, AnImageMayBeChangedAndReloadsInPlace) {
    const auto image = load<Image>("a.png", png_file(red));
    const Image& held = *image;
    ImageResizeNN(image.get(), 16, 16);
    save("a.png", png_file(green));
    EXPECT_EQ(held.width, 4);
    EXPECT_TRUE(ColorIsEqual(GetImageColor(held, 0, 0), green));
}

TEST_F(RaylibGraphics, AFontIsWhatRaylibItselfWouldMake) {
    const std::string file = project_file("tests/formats/data/blocks.ttf");
    std::vector<int> codepoints{' ', 'A', 0xE9};
    const auto font = load<Font>("a.ttf", file, {kitloft::raylib::FontSettings{.size = 40, .codepoints = codepoints}});
    const Font expected = LoadFontFromMemory(".ttf", reinterpret_cast<const unsigned char*>(file.data()),
                                             static_cast<int>(file.size()), 40, codepoints.data(), 3);
    EXPECT_EQ(font->glyphCount, expected.glyphCount);
    EXPECT_EQ(font->texture.width, expected.texture.width);
    EXPECT_EQ(font->glyphs[1].image.format, expected.glyphs[1].image.format);
    EXPECT_EQ(MeasureTextEx(*font, "A \xC3\xA9", 40, 0).x, MeasureTextEx(expected, "A \xC3\xA9", 40, 0).x);
    UnloadFont(expected);
    EXPECT_TRUE(paints(red, [&] { DrawTextEx(*font, "A", {20, 10}, 40, 0, red); }));
    EXPECT_EQ(assets.load_now<Font>("a.ttf")->baseSize, 32);
}

TEST_F(RaylibGraphics, AFontThatIsHalfSavedKeepsItsGlyphs) {
    const std::string file = project_file("tests/formats/data/blocks.ttf");
    const auto font = load<Font>("a.ttf", file);
    for (std::size_t kept = 0; kept + 4 < file.size(); kept += 37) {
        save("a.ttf", file.substr(0, kept));
        EXPECT_NE(font.error(), nullptr);
    }
    save("a.ttf", project_file("tests/formats/data/blocks.otf"));
    EXPECT_EQ(font.version(), 2);
    EXPECT_TRUE(paints(red, [&] { DrawTextEx(*font, "A", {20, 10}, 40, 0, red); }));

    using kitloft::raylib::FontSettings;
    EXPECT_THAT(message_of(assets.load_now<Font>("a.ttf", {FontSettings{.size = 0}})), HasSubstr("from 1 to 1024"));
    EXPECT_THAT(message_of(assets.load_now<Font>("a.ttf", {FontSettings{.codepoints = {'Z'}}})), HasSubstr("none of"));
}

TEST_F(RaylibGraphics, ABitmapFontFollowsItsPageAndOutlastsItsBreaking) {
    const std::string head =
        "info face=\"a b\" size=8\r\ncommon lineHeight=8 base=6 scaleW=8 scaleH=8 pages=1\r\n"
        "page id=0 file=\"my page.png\"\r\nchars count=1\r\n";
    const std::string glyph = "char id=65   x=2 y=0 width=6 height=8 xoffset=-1 yoffset=0 xadvance=7 page=0";
    files->write("f/my page.png", png_file(red, 8, 8));
    const auto font = load<Font>("f/a.fnt", head + glyph);
    const auto draw = [&] { DrawTextEx(*font, "A", {30, 30}, 8, 0, WHITE); };
    ASSERT_EQ(message_of(font), "");
    EXPECT_EQ(MeasureTextEx(*font, "AA", 8, 0).x, 14);
    EXPECT_EQ(font->glyphs[0].offsetX, -1);
    EXPECT_TRUE(paints(red, draw));
    save("f/my page.png", png_file(green, 8, 8));
    EXPECT_TRUE(paints(green, draw));

    save("f/my page.png", png_file(blue, 7, 8));
    EXPECT_THAT(message_of(font), HasSubstr("a.fnt:5: the character is not inside"));
    save("f/my page.png", "");
    EXPECT_THAT(message_of(font), HasSubstr("my page.png"));
    files->write("f/my page.png", png_file(blue, 8, 8));
    for (const std::string& broken : {head, head + "char id=65 x=2", glyph, head + "page id=1 file=\"b.png\""}) {
        save("f/a.fnt", broken);
        EXPECT_NE(font.error(), nullptr) << broken;
    }
    EXPECT_TRUE(paints(green, draw));
}

TEST_F(RaylibGraphics, AShaderThatStopsCompilingKeepsItsProgram) {
    const auto shader = load<Shader>("a.fs", std::string{"\xEF\xBB\xBF"}.append(fragment_of("vec4(1, 0, 0, 1)")));
    EXPECT_TRUE(shades(red, shader));
    save("a.fs", fragment_of("misspelt"));
    EXPECT_THAT(message_of(shader), HasSubstr("does not compile"));
    EXPECT_TRUE(shades(red, shader));
    save("a.fs", fragment_of("fragColor"));
    EXPECT_TRUE(shades(WHITE, shader));

    save("a.vs", R"(#version 330
        in vec3 vertexPosition; uniform mat4 mvp; out vec4 fragColor;
        void main() { gl_Position = mvp * vec4(vertexPosition, 1); fragColor = vec4(0, 0, 1, 1); })");
    EXPECT_TRUE(shades(blue, shader));
    EXPECT_TRUE(
        shades(blue, load<Shader>("b.fs", fragment_of("fragColor"), {kitloft::raylib::ShaderSettings{"a.vs"}})));
}

}  // namespace
