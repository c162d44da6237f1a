#include "fuzz/library.hpp"

namespace fuzz {
namespace {

Outcome image(std::string_view input) {
    Library library;
    library.write("input.tga", input);
    return library.load<Image>("input.tga", [](const Image& loaded) {
        const bool whole =
            loaded.width > 0 && std::ssize(loaded.pixels) == std::ptrdiff_t{loaded.width} * loaded.height;
        return std::string{whole ? "" : "the pixels do not fill the picture"};
    });
}

}  // namespace

std::vector<Target> media_targets() {
    return {{"image", image}};
}

}  // namespace fuzz
