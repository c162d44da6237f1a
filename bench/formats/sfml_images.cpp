#include <kitloft/sfml.hpp>

#include "picture_types.hpp"

bench::Sample bench::load_sfml_images(const PictureLoad& load) {
    return load_pictures<sf::Image>(load, kitloft::sfml::add_loaders, [](std::uint64_t sum, const sf::Image& image) {
        return add_pixels(sum, image.getPixelsPtr(), std::size_t{image.getSize().x} * image.getSize().y);
    });
}
