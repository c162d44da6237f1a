#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>
#include <gmock/gmock.h>

#include <kitloft/sfml.hpp>

#include "support/adapter_files.hpp"

namespace {

using kitloft::Handle;
using support::message_of;
using testing::HasSubstr;

/// A picture of one colour.
std::string bmp_file(sf::Color color, unsigned width = 4, unsigned height = 4) {
    std::string file = "BM";
    for (const unsigned field : {54 + width * height * 4, 0U, 54U, 40U, width, height, 1U | 32U << 16U}) {
        support::append_little_endian(file, field, 4);
    }
    file.resize(54);
    for (unsigned i = 0; i < width * height; ++i) {
        support::append_little_endian(file, color.toInteger() >> 8U | 0xFF000000U, 4);
    }
    return file;
}

sf::Color first_pixel(const sf::Image& image) {
    return {image.getPixelsPtr()[0], image.getPixelsPtr()[1], image.getPixelsPtr()[2]};
}

sf::Color drawn(const sf::Drawable& drawable, const sf::RenderStates& states = sf::RenderStates::Default) {
#if SFML_VERSION_MAJOR >= 3
    sf::RenderTexture target({2, 2});
#else
    sf::RenderTexture target;
    EXPECT_TRUE(target.create(2, 2));
#endif
    target.clear();
    target.draw(drawable, states);
    target.display();
    return first_pixel(target.getTexture().copyToImage());
}

sf::Color shaded(const Handle<sf::Shader>& shader) {
    return drawn(sf::RectangleShape{{2, 2}}, shader.get());
}

std::string painting(const std::string& rgb) {
    return "void main() { gl_FragColor = vec4(" + rgb + ", 1.0); }";
}

struct SfmlGraphics : testing::Test, support::GameFiles {
    sf::Context context;
    kitloft::sfml::Loaders loaders = kitloft::sfml::add_loaders(assets);
};

TEST_F(SfmlGraphics, ASpriteShowsTheEditedPictureAtTheSameAddressAfterAThousandMoreLoads) {
    const auto first = load<sf::Texture>("first.bmp", bmp_file(sf::Color::Red));
    const sf::Sprite sprite(*first);
    const sf::Texture* address = first.get();
    EXPECT_EQ(drawn(sprite), sf::Color::Red);

    std::vector<Handle<sf::Texture>> others;
    others.reserve(1000);
    for (int i = 0; i < 1000; ++i) files->write(std::to_string(i) + ".bmp", bmp_file(sf::Color::Green));
    for (int i = 0; i < 1000; ++i) others.push_back(assets.load<sf::Texture>(std::to_string(i) + ".bmp"));
    assets.wait();
    EXPECT_EQ(assets.stats().loaded, 1001);

    first->setSmooth(true);
    save("first.bmp", bmp_file(sf::Color::Blue, 8, 8));
    EXPECT_EQ(first.get(), address);
    EXPECT_EQ(first->getSize().x, 8);
    EXPECT_TRUE(first->isSmooth());
    EXPECT_EQ(drawn(sprite), sf::Color::Blue);
}

TEST_F(SfmlGraphics, ATextureKeepsItsPixelsThroughABrokenFileAndOneTheDeviceRefuses) {
    const auto texture = load<sf::Texture>("a.bmp", bmp_file(sf::Color::Red));
    for (const std::string& broken : {std::string{}, std::string{"not a picture"},
                                      bmp_file(sf::Color::Blue, sf::Texture::getMaximumSize() + 1, 1)}) {
        save("a.bmp", broken);
        EXPECT_THAT(message_of(texture), testing::AllOf(HasSubstr("a.bmp"), HasSubstr("SFML says: Failed")));
        EXPECT_EQ(texture.version(), 1);
        EXPECT_EQ(drawn(sf::Sprite{*texture}), sf::Color::Red);
    }
}

TEST_F(SfmlGraphics, SettingsMakeAnotherTextureAndTheBudgetCountsPixels) {
    const auto plain = load<sf::Texture>("a.bmp", bmp_file(sf::Color::Red, 6, 6));
    EXPECT_FALSE(plain->isSmooth() || plain->isRepeated());
    EXPECT_EQ(assets.stats().resident_bytes, 144);
    const auto other = assets.load_now<sf::Texture>(
        "a.bmp", {kitloft::sfml::TextureSettings{.smooth = true, .mipmaps = true, .repeat = true, .srgb = true}});
    EXPECT_TRUE(other->isSmooth() && other->isRepeated() && other->isSrgb());
    EXPECT_EQ(assets.stats().resident_bytes, 144 + 192);
}

TEST_F(SfmlGraphics, AHandleThatOutlivesTheLoadersReadsNullAndItsTextureWentOnce) {
    Handle<sf::Texture> texture = load<sf::Texture>("a.bmp", bmp_file(sf::Color::Red));
    const unsigned name = texture->getNativeHandle();
    int frees = 0;
    const auto hook = assets.subscribe(
        [&](const kitloft::AssetEvent& event) { frees += event.kind == kitloft::AssetEventKind::freed ? 1 : 0; });
    ASSERT_TRUE(glIsTexture(name));

    loaders = {};
    EXPECT_EQ(texture.get(), nullptr);
    EXPECT_FALSE(glIsTexture(name));

    // A second delete would take this new texture of the same name.
    glBindTexture(GL_TEXTURE_2D, name);
    texture.reset();
    assets.free_unused();
    EXPECT_TRUE(glIsTexture(name));
    EXPECT_EQ(frees, 1);
    glDeleteTextures(1, &name);
}

TEST_F(SfmlGraphics, HeldAssetsComeBackWithNewLoaders) {
    const auto texture = load<sf::Texture>("a.bmp", bmp_file(sf::Color::Red));
    loaders = kitloft::sfml::add_loaders(assets);
    assets.wait();
    EXPECT_EQ(drawn(sf::Sprite{*texture}), sf::Color::Red);
}

TEST_F(SfmlGraphics, AnImageReloadsInPlace) {
    const auto image = load<sf::Image>("a.BMP", bmp_file(sf::Color::Red));
    const sf::Image& held = *image;
    EXPECT_EQ(first_pixel(held), sf::Color::Red);
    save("a.BMP", bmp_file(sf::Color::Green));
    EXPECT_EQ(first_pixel(held), sf::Color::Green);
}

TEST_F(SfmlGraphics, ATextOutlivesItsFontsFileAndFollowsAReload) {
    const std::string blocks = support::project_file("tests/formats/data/blocks.ttf");
    const auto font = load<sf::Font>("a.ttf", blocks);
    save("a.ttf", blocks.substr(0, 40));
    EXPECT_THAT(message_of(font), HasSubstr("not a font"));
#if SFML_VERSION_MAJOR >= 3
    sf::Text text(*font, "A", 100);
#else
    sf::Text text("A", *font, 100);
#endif
    text.setPosition({-30, -60});
    EXPECT_EQ(drawn(text), sf::Color::White);

    save("a.ttf", support::project_file("tests/formats/data/blocks.otf"));
    files->erase("a.ttf");
    EXPECT_EQ(font.version(), 2);
    EXPECT_EQ(drawn(text), sf::Color::White);
    EXPECT_EQ(font->getGlyph('T', 50, false).advance, 30);
}

TEST_F(SfmlGraphics, AShaderThatStopsCompilingKeepsItsProgramAndSaysWhy) {
    const auto shader =
        load<sf::Shader>("a.frag", std::string{"\xEF\xBB\xBF"}.append(painting("1.0, 0.0, 0.0")) + "\r\n");
    EXPECT_EQ(shaded(shader), sf::Color::Red);
    save("a.frag", painting("misspelt"));
    EXPECT_THAT(message_of(shader), HasSubstr("misspelt"));
    EXPECT_EQ(shaded(shader), sf::Color::Red);
    save("a.frag", "");
    EXPECT_THAT(message_of(shader), HasSubstr("empty"));
    save("a.frag", painting("0.0, 1.0, 0.0"));
    EXPECT_EQ(shaded(shader), sf::Color::Green);
}

TEST_F(SfmlGraphics, AShadersOtherStagesAreFoundBesideItOrNamed) {
    const auto placing = [](const std::string& rgb) {
        return "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(" + rgb + ", 1.0); }";
    };
    const auto paired = load<sf::Shader>("s/a.frag", "void main() { gl_FragColor = gl_Color; }");
    EXPECT_EQ(shaded(paired), sf::Color::White);
    save("s/a.vert", placing("0.0, 0.0, 1.0"));
    EXPECT_EQ(shaded(paired), sf::Color::Blue);
    EXPECT_EQ(shaded(assets.load_now<sf::Shader>("s/a.vert")), sf::Color::Blue);
    EXPECT_EQ(shaded(load<sf::Shader>("alone.vs", placing("1.0, 0.0, 0.0"))), sf::Color::Red);

    using kitloft::sfml::ShaderSettings;
    EXPECT_EQ(shaded(assets.load_now<sf::Shader>("s/a.frag", {ShaderSettings{"../alone.vs"}})), sf::Color::Red);
    EXPECT_THAT(message_of(assets.load_now<sf::Shader>("s/a.frag", {ShaderSettings{"no.vs"}})), HasSubstr("no.vs"));

    files->write("s/a.geom", R"(#version 150 compatibility
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; ++i) {
                gl_Position = gl_in[i].gl_Position;
                gl_FrontColor = vec4(0.0, 1.0, 0.0, 1.0);
                EmitVertex();
            }
        })");
    const ShaderSettings with_geometry{.geometry = "a.geom"};
    const auto three_stages = assets.load_now<sf::Shader>("s/a.frag", {with_geometry});
    // SFML 2.5 wants an extension that Mesa lacks.
    if (sf::Shader::isGeometryAvailable()) {
        EXPECT_EQ(shaded(three_stages), sf::Color::Green);
    } else {
        EXPECT_THAT(message_of(three_stages), HasSubstr("doesn't support geometry shaders"));
    }
    EXPECT_THAT(message_of(assets.load_now<sf::Shader>("alone.vs", {with_geometry})), HasSubstr("both other stages"));
}

TEST_F(SfmlGraphics, WorkersKeepTheirErrorMessagesApartAndTheGamesOwnGoWhereTheyDid) {
    std::ostringstream outer_log;
    std::streambuf* original = sf::err().rdbuf(outer_log.rdbuf());
    loaders = kitloft::sfml::add_loaders(assets);
    std::ostringstream log;
    std::streambuf* before = sf::err().rdbuf(log.rdbuf());
    loaders = kitloft::sfml::add_loaders(assets);
    std::vector<Handle<sf::Image>> images;
    images.reserve(100);
    for (int i = 0; i < 100; ++i) files->write(std::to_string(i), "not a picture");
    for (int i = 0; i < 100; ++i) images.push_back(assets.load<sf::Image>(std::to_string(i)));
    assets.wait();
    sf::err() << "mine " << 1 << '\n' << std::flush;
    sf::err().rdbuf(before);
    sf::err() << "later";
    sf::err().rdbuf(original);

    EXPECT_EQ(outer_log.str(), "later");
    EXPECT_EQ(log.str(), "mine 1\n");
    for (const Handle<sf::Image>& image : images) {
        const std::string message = message_of(image);
        EXPECT_THAT(message, testing::HasSubstr("\nSFML says: Failed to load image"));
        EXPECT_EQ(std::ranges::count(message, '\n'), 1) << message;
    }
}

}  // namespace
