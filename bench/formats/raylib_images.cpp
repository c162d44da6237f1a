#include <kitloft/raylib.hpp>

#include "picture_types.hpp"

bench::Sample bench::load_raylib_images(const PictureLoad& load) {
    SetTraceLogLevel(LOG_WARNING);
    return load_pictures<Image>(load, kitloft::raylib::add_loaders, [](std::uint64_t sum, const Image& image) {
        return add_pixels(sum, image.data, static_cast<std::size_t>(image.width) * image.height);
    });
}
