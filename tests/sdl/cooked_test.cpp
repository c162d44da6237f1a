#include <string>
#include <tuple>

#include "pack/cooked_pictures.hpp"
#include "sdl/fixture.hpp"

namespace sdl_test {
namespace {

auto facts_of(const sdl::Surface& picture) {
    SDL_Surface* surface = picture.get();
    SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    SDL_GetSurfaceBlendMode(surface, &blend);
#if KITLOFT_SDL_VERSION == 2
    const auto format = std::pair{surface->format->format, SDL_HasColorKey(surface)};
#else
    const auto format = std::pair{surface->format, SDL_SurfaceHasColorKey(surface)};
#endif
    const std::string pixels{static_cast<const char*>(surface->pixels),
                             static_cast<std::size_t>(surface->pitch) * surface->h};
    return std::tuple{surface->w, surface->h, format, blend, pixels};
}

struct SdlCooked : testing::Test, support::CookedPictures {
    void SetUp() override {
        if (!KITLOFT_SDL_IMAGE && !SDL_VERSION_ATLEAST(3, 4, 0)) GTEST_SKIP() << "this SDL reads no PNG";
    }

    Window window{"software"};
    sdl::Loaders loose_loaders = sdl::add_loaders(loose, window.renderer);
    sdl::Loaders cooked_loaders = sdl::add_loaders(cooked, window.renderer);
};

TEST_F(SdlCooked, ASurfaceIsTheSameAsFromItsOriginal) {
    expect_alike<sdl::Surface>(facts_of);
    expect_alike<sdl::Surface>(facts_of, {sdl::SurfaceSettings{.color_key = common_color}});
}

TEST_F(SdlCooked, ATextureDrawsTheSameAsFromItsOriginal) {
    const auto drawn = [&](const sdl::Texture& texture) {
        const SDL_Surface* screen = window.show(texture, {10, 200, 30, 255});
        return std::string{static_cast<const char*>(screen->pixels),
                           static_cast<std::size_t>(screen->pitch) * screen->h};
    };
    sdl::TextureSettings settings;
    settings.color_key = common_color;
    expect_alike<sdl::Texture>(drawn, {settings});
}

}  // namespace
}  // namespace sdl_test
