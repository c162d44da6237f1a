#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "sdl/fixture.hpp"

namespace sdl_test {
namespace {

constexpr std::uint32_t red = 0xFFFF0000;
constexpr std::uint32_t green = 0xFF00FF00;
constexpr std::uint32_t cyan = 0xFF00FFFF;

/// Numbers of `size` bytes each.
std::string little_endian(unsigned size, std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) support::append_little_endian(bytes, number, size);
    return bytes;
}

/// A square of one colour, with 24 bits a pixel.
std::string bmp(int side, std::uint32_t color) {
    std::string row;
    for (int x = 0; x < side; ++x) row += little_endian(3, {static_cast<int>(color)});
    row.resize((row.size() + 3) / 4 * 4);
    const int size = static_cast<int>(row.size()) * side;
    std::string file = "BM" + little_endian(4, {54 + size, 0, 54, 40, side, side}) + little_endian(2, {1, 24}) +
                       little_endian(4, {0, size, 0, 0, 0, 0});
    for (int y = 0; y < side; ++y) file += row;
    return file;
}

std::uint32_t first_pixel(SDL_Surface* surface) {
    return *static_cast<const std::uint32_t*>(surface->pixels);
}

class SdlPictures : public SdlAssets {
protected:
    /// Its colour when drawn over black.
    std::uint32_t drawn(SDL_Texture* texture) { return first_pixel(window.show(texture, {0, 0, 0, 255})) | 0xFF000000; }
};

TEST_F(SdlPictures, FiveTreesAreOneMissFourHitsAndOneRead) {
    files->write("tree.bmp", bmp(4, green));
    std::vector<Handle<sdl::Texture>> trees(5);
    for (Handle<sdl::Texture>& tree : trees) tree = assets.load<sdl::Texture>("tree.bmp");
    EXPECT_EQ(sdl::native(trees[0]), nullptr);
    assets.wait();
    EXPECT_EQ(assets.stats().misses, 1U);
    EXPECT_EQ(assets.stats().hits, 4U);
    EXPECT_EQ(assets.stats().resident_bytes, 4U * 4 * 4);
    EXPECT_EQ(files->reads("tree.bmp"), 1U);
    EXPECT_EQ(sdl::native(trees[4]), trees[0]->get());
    EXPECT_EQ(drawn(*trees[4]), green);
}

TEST_F(SdlPictures, AReloadKeepsTheTexturesAddressAmongAThousandOthers) {
    const auto first = load<sdl::Texture>("first.bmp", bmp(2, red));
    const sdl::Texture* address = first.get();
    SDL_Texture* held_by_a_sprite = *first;
    std::vector<std::string> names;
    for (int at = 0; at < 1000; ++at) files->write(names.emplace_back(std::to_string(at) + ".bmp"), bmp(1, cyan));
    const AssetGroup others = assets.load_all<sdl::Texture>(names);
    assets.wait();
    ASSERT_EQ(assets.stats().loaded, 1001U);

    save("first.bmp", bmp(2, green));
    EXPECT_EQ(first.get(), address);
    EXPECT_EQ(first->get(), held_by_a_sprite);
    EXPECT_EQ(drawn(held_by_a_sprite), green);
}

TEST_F(SdlPictures, ATextureReloadedAtAnotherSizeKeepsWhatTheGameSetOnIt) {
    const auto texture = load<sdl::Texture>("a.bmp", bmp(2, red), {sdl::TextureSettings{.smooth = true}});
    const sdl::Texture* address = texture.get();
    SDL_SetTextureColorMod(*texture, 255, 255, 0);
    SDL_SetTextureBlendMode(*texture, SDL_BLENDMODE_ADD);
    const FreeWatch old{texture->get()};
    save("a.bmp", bmp(5, cyan));
    EXPECT_TRUE(old.freed());
    EXPECT_EQ(texture.get(), address);
    EXPECT_EQ(std::pair(texture->width(), texture->height()), std::pair(5, 5));
    SDL_BlendMode blend{};
    SDL_ScaleMode scale{};
    SDL_GetTextureBlendMode(*texture, &blend);
    SDL_GetTextureScaleMode(*texture, &scale);
    EXPECT_EQ(blend, SDL_BLENDMODE_ADD);
    EXPECT_EQ(scale, sdl::detail::scale_linear);
    EXPECT_EQ(drawn(*texture), green);
}

TEST_F(SdlPictures, ASurfaceKeepsItsPointerAtOneSizeAndItsModulationAtAny) {
    const auto surface = load<sdl::Surface>("a.bmp", bmp(3, red));
    SDL_Surface* pointer = *surface;
    SDL_SetSurfaceAlphaMod(pointer, 77);
    save("a.bmp", bmp(3, green));
    EXPECT_EQ(surface->get(), pointer);
    EXPECT_EQ(first_pixel(pointer), green);

    save("a.bmp", bmp(7, cyan));
    EXPECT_EQ(surface->width(), 7);
    EXPECT_EQ(first_pixel(*surface), cyan);
    Uint8 alpha = 0;
    SDL_GetSurfaceAlphaMod(*surface, &alpha);
    EXPECT_EQ(alpha, 77);
}

TEST_F(SdlPictures, AHalfSavedFileLeavesTheOldPicture) {
    const auto texture = load<sdl::Texture>("a.bmp", bmp(8, red));
    const std::string next = bmp(8, green);
    for (const std::size_t kept : {std::size_t{0}, std::size_t{10}, next.size() / 2}) {
        save("a.bmp", next.substr(0, kept));
        EXPECT_THAT(message_of(texture), AllOf(HasSubstr("a.bmp"), HasSubstr("again")));
        EXPECT_EQ(drawn(*texture), red);
    }
    save("a.bmp", next);
    EXPECT_EQ(texture.version(), 2U);
    EXPECT_EQ(drawn(*texture), green);
}

TEST_F(SdlPictures, AColourKeyMakesAnotherAssetWithoutThatColour) {
    const auto plain = load<sdl::Surface>("a.bmp", bmp(2, cyan));
    const auto keyed = assets.load_now<sdl::Surface>("a.bmp", {sdl::SurfaceSettings{.color_key = 0x00FFFF}});
    EXPECT_EQ(first_pixel(*plain), cyan);
    EXPECT_EQ(first_pixel(*keyed), 0U);
    EXPECT_EQ(drawn(*assets.load_now<sdl::Texture>("a.bmp", {sdl::TextureSettings{.color_key = 0x00FFFF}})),
              0xFF000000);
    EXPECT_EQ(drawn(*assets.load_now<sdl::Texture>("a.bmp", {sdl::TextureSettings{.color_key = 0x00FF00}})), cyan);
}

TEST_F(SdlPictures, OtherFormatsLoadOrNameTheLibraryThatTheyNeed) {
    // No magic number tells a TGA file: only its name does.
    const std::string tga = little_endian(2, {0, 2, 0, 0, 0, 0, 1, 1, 24}) + little_endian(3, {0x00FF00});
    const auto targa = load<sdl::Surface>("A.TGA", tga);
    const auto png = load<sdl::Surface>("tree.png", project_file("examples/sdl/assets/tree.png"));
    if (KITLOFT_SDL_IMAGE != 0) {
        EXPECT_EQ(first_pixel(*targa), green);
    } else {
        EXPECT_THAT(message_of(targa), HasSubstr("needs SDL" + std::to_string(SDL_MAJOR_VERSION) + "_image"));
    }
    if (constexpr bool reads_png = KITLOFT_SDL_IMAGE + SDL_VERSION_ATLEAST(3, 4, 0) > 0; reads_png) {
        EXPECT_EQ(png->height(), 132);
        EXPECT_EQ(first_pixel(*png) >> 24U, 0U);
    }
}

TEST_F(SdlPictures, ATextureWithNoRendererSaysWhatToDo) {
    loaders = {};
    loaders = sdl::add_loaders(assets);
    EXPECT_THAT(message_of(load<sdl::Texture>("a.bmp", bmp(1, red))), HasSubstr("Pass yours to sdl::add_loaders"));
    EXPECT_TRUE(assets.load_now<sdl::Surface>("a.bmp").ready());
}

TEST_F(SdlPictures, YourOwnTextureStandsInForOneThatIsMissing) {
    const auto surface = load<sdl::Surface>("a.bmp", bmp(2, green));
    assets.set_fallback(sdl::Texture{window.renderer, SDL_CreateTextureFromSurface(window.renderer, *surface)});
    EXPECT_EQ(drawn(sdl::native(assets.load_now<sdl::Texture>("missing.bmp"))), green);
}

TEST_F(SdlPictures, ATextureKeptPastTheRenderersEndIsDestroyedOnceBeforeIt) {
    auto texture = load<sdl::Texture>("a.bmp", bmp(2, red));
    int freed = 0;
    const AssetHook hook =
        assets.subscribe([&](const AssetEvent& event) { freed += event.kind == AssetEventKind::freed ? 1 : 0; });
    const FreeWatch watch{texture->get()};
    loaders = {};
    EXPECT_TRUE(watch.freed());
    EXPECT_EQ(sdl::native(texture), nullptr);

    window.close_renderer();
    SDL_SetError("untouched");
    texture.reset();
    assets.update();
    EXPECT_STREQ(SDL_GetError(), "untouched");
    EXPECT_EQ(freed, 1);
}

TEST_F(SdlPictures, TheAssetsMayGoBeforeTheLoaders) {
    std::optional<support::GameFiles> game{std::in_place};
    loaders = sdl::add_loaders(game->assets, window.renderer);
    const auto texture = game->load<sdl::Texture>("a.bmp", bmp(2, red));
    const FreeWatch watch{texture->get()};
    game.reset();
    EXPECT_TRUE(watch.freed());
    EXPECT_EQ(texture.get(), nullptr);
}

TEST_F(SdlPictures, ARendererThatWasDestroyedFirstIsNotCalledAgain) {
    const auto texture = load<sdl::Texture>("a.bmp", bmp(2, red));
    window.close_renderer();
    EXPECT_THAT(message_of(load<sdl::Texture>("b.bmp", bmp(2, red))), HasSubstr("has been destroyed"));
    // SDL would complain of a texture that it has freed.
    SDL_ClearError();
    loaders = {};
    EXPECT_THAT(SDL_GetError(), testing::Not(HasSubstr("texture")));
    EXPECT_EQ(texture.get(), nullptr);
}

TEST_F(SdlPictures, HeldTexturesComeBackOnANewRenderer) {
    const auto texture = load<sdl::Texture>("a.bmp", bmp(2, red));
    loaders = {};
    window.close_renderer();
    window.open_renderer("software");
    loaders = sdl::add_loaders(assets, window.renderer);
    assets.wait();
    EXPECT_EQ(drawn(sdl::native(texture)), red);

    loaders = sdl::add_loaders(assets, window.renderer);
    assets.wait();
    EXPECT_EQ(drawn(sdl::native(texture)), red);
}

}  // namespace
}  // namespace sdl_test
