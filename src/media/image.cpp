#include <string>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

Image Image::filled(int width, int height, Color color) {
    if (width < 0 || height < 0) {
        detail::stop(
            {"Image::filled: ", std::to_string(width), " x ", std::to_string(height), " has a negative side."});
    }
    return {width, height, std::vector<Color>(static_cast<std::size_t>(width) * height, color)};
}

Image placeholder_image() {
    constexpr int side = 16;
    constexpr int square = 4;
    Image image = Image::filled(side, side, {0, 0, 0, 255});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if ((x / square + y / square) % 2 == 0) image.at(x, y) = {255, 0, 255, 255};
        }
    }
    return image;
}

}  // namespace kitloft
