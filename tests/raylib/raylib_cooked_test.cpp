#include <string>
#include <tuple>

#include "pack/cooked_pictures.hpp"
#include "raylib/raylib_game.hpp"

namespace {

auto facts_of(const Image& image) {
    const auto size = static_cast<std::size_t>(GetPixelDataSize(image.width, image.height, image.format));
    return std::tuple{image.width, image.height, image.mipmaps, image.format,
                      std::string{static_cast<const char*>(image.data), size}};
}

struct RaylibCooked : testing::Test, support::RaylibLog, support::RaylibWindow, support::CookedPictures {
    kitloft::raylib::Loaders loose_loaders = kitloft::raylib::add_loaders(loose);
    kitloft::raylib::Loaders cooked_loaders = kitloft::raylib::add_loaders(cooked);
};

TEST_F(RaylibCooked, AnImageHasThePixelsAndFormatOfItsOriginal) {
    expect_alike<Image>(facts_of);
}

TEST_F(RaylibCooked, ATextureIsTheSameAsFromItsOriginal) {
    expect_alike<Texture2D>(
        [](const Texture2D& texture) {
            const Image image = LoadImageFromTexture(texture);
            auto facts = std::tuple{facts_of(image), texture.mipmaps};
            UnloadImage(image);
            return facts;
        },
        {kitloft::raylib::TextureSettings{.mipmaps = true}});
}

}  // namespace
