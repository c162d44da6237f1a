#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets.hpp>

#include "support/compare.hpp"

namespace bench {

/// What one pass loads.
struct PictureLoad {
    kitloft::Result<std::shared_ptr<kitloft::Source>> (*open)(std::string_view);
    std::string path;
    std::span<const std::string> names;
    unsigned workers;
};

/// `red_at` is 0 for RGBA and 2 for BGRA.
inline std::uint64_t add_pixels(std::uint64_t sum, const void* pixels, std::size_t count, std::size_t red_at = 0) {
    const auto* pixel = static_cast<const std::uint8_t*>(pixels);
    for (; count > 0; --count, pixel += 4) {
        sum = sum * 31 + (pixel[red_at] + 3U * pixel[1] + 5U * pixel[2 - red_at] + 7U * pixel[3]);
    }
    return sum;
}

/// Times the mount and the loads. `add_picture` adds one `T` to the checksum.
template <class T, class AddLoaders, class AddPicture>
Sample load_pictures(const PictureLoad& load, const AddLoaders& add_loaders, const AddPicture& add_picture) {
    kitloft::Assets assets{{.workers = load.workers}};
    [[maybe_unused]] const auto loaders = add_loaders(assets);
    std::vector<kitloft::Handle<T>> pictures;
    Sample sample;
    sample.cost = seconds([&] {
        if (!assets.mount(load.open(load.path))) std::abort();
        for (const std::string& name : load.names) pictures.push_back(assets.load<T>(name));
        assets.wait();
    });
    for (const auto& picture : pictures) sample.checksum = add_picture(sample.checksum, *picture);
    return sample;
}

// Each has a file of its own, since raylib's names clash with the others'.
Sample load_sfml_images(const PictureLoad& load);
Sample load_raylib_images(const PictureLoad& load);

}  // namespace bench
