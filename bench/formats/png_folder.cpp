// A folder of PNGs: Assets with two workers against a loop over SDL_image's IMG_Load.

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#define SDL_MAIN_HANDLED
#include <SDL_image.h>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>

#include "support/compare.hpp"
#include "support/temp_folder.hpp"

namespace {

using kitloft::Color;
using kitloft::Image;

/// Like a painted sprite: a shaded, grainy disc on a clear ground.
Image sprite(int side, std::mt19937& random) {
    Image image = Image::filled(side, side);
    const auto hue = static_cast<int>(random() % 128);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (std::hypot(x - side / 2, y - side / 2) > side * 0.48) continue;
            const int grain = random() % 4 == 0 ? static_cast<int>(random() % 12) : 0;
            const auto channel = [&](int level) { return static_cast<std::uint8_t>(level + grain); };
            image.at(x, y) = {channel(hue + x * 100 / side), channel(40 + y * 180 / side), channel(240 - hue)};
        }
    }
    return image;
}

std::uint64_t add_pixels(std::uint64_t sum, const void* pixels, std::size_t count) {
    for (const Color pixel : std::span{static_cast<const Color*>(pixels), count}) {
        sum = sum * 31 + (pixel.r + 3U * pixel.g + 5U * pixel.b + 7U * pixel.a);
    }
    return sum;
}

bench::Sample load_with_kitloft(const support::TempFolder& folder, const std::vector<std::string>& names,
                                unsigned workers) {
    kitloft::Assets assets{{.workers = workers}};
    kitloft::add_format_loaders(assets);
    std::vector<kitloft::Handle<Image>> images;
    bench::Sample sample;
    sample.cost = bench::seconds([&] {
        if (!assets.mount(folder.text_path())) std::abort();
        for (const std::string& name : names) images.push_back(assets.load<Image>(name));
        assets.wait();
    });
    for (const auto& image : images) {
        sample.checksum = add_pixels(sample.checksum, image->pixels.data(), image->pixels.size());
    }
    return sample;
}

bench::Sample load_with_sdl(const support::TempFolder& folder, const std::vector<std::string>& names) {
    const std::string prefix = folder.text_path() + "/";
    std::vector<SDL_Surface*> surfaces;
    bench::Sample sample;
    sample.cost = bench::seconds([&] {
        for (const std::string& name : names) surfaces.push_back(IMG_Load((prefix + name).c_str()));
    });
    for (SDL_Surface* surface : surfaces) {
        sample.checksum =
            add_pixels(sample.checksum, surface->pixels, static_cast<std::size_t>(surface->w) * surface->h);
        SDL_FreeSurface(surface);
    }
    return sample;
}

void compare_folder(const std::string& title, int count, int side) {
    if (!bench::selected(title)) return;
    const support::TempFolder folder;
    std::mt19937 random{1};
    std::vector<std::string> names;
    for (int i = 0; i < count; ++i) {
        names.push_back("sprite" + std::to_string(i) + ".png");
        // Written by libpng with its defaults, as most paint programs do.
        Image image = sprite(side, random);
        SDL_Surface* surface =
            SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), side, side, 32, 4 * side, SDL_PIXELFORMAT_RGBA32);
        if (IMG_SavePNG(surface, folder.text_path(names.back()).c_str()) != 0) std::abort();
        SDL_FreeSurface(surface);
    }
    bench::compare({.title = title, .unit = "ms", .scale = 1e3},
                   {{"kitloft", [&] { return load_with_kitloft(folder, names, 2); }},
                    {"IMG_Load loop", [&] { return load_with_sdl(folder, names); }, 1.4},
                    {"kitloft, no workers", [&] { return load_with_kitloft(folder, names, 0); }}});
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    compare_folder("a folder of 60 large PNGs (512 x 512), two workers", 60, 512);
    compare_folder("a folder of 1,000 small PNGs (64 x 64), two workers", 1000, 64);
}
