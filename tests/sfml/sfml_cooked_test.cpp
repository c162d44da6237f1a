#include <string>
#include <tuple>

#include <SFML/Graphics.hpp>

#include <kitloft/sfml.hpp>

#include "pack/cooked_pictures.hpp"

namespace {

auto facts_of(const sf::Image& image) {
    const sf::Vector2u size = image.getSize();
    return std::tuple{
        size.x, size.y,
        std::string{reinterpret_cast<const char*>(image.getPixelsPtr()), std::size_t{4} * size.x * size.y}};
}

struct SfmlCooked : testing::Test, support::CookedPictures {
    sf::Context context;
    kitloft::sfml::Loaders loose_loaders = kitloft::sfml::add_loaders(loose);
    kitloft::sfml::Loaders cooked_loaders = kitloft::sfml::add_loaders(cooked);
};

TEST_F(SfmlCooked, AnImageIsTheSameAsFromItsOriginal) {
    expect_alike<sf::Image>(facts_of);
}

TEST_F(SfmlCooked, ATextureIsTheSameAsFromItsOriginal) {
    expect_alike<sf::Texture>(
        [](const sf::Texture& texture) {
            return std::tuple{facts_of(texture.copyToImage()), texture.isSmooth(), texture.isRepeated()};
        },
        {kitloft::sfml::TextureSettings{.smooth = true, .mipmaps = true, .repeat = true}});
}

}  // namespace
