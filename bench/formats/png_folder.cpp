// A folder of PNGs, and a cooked pack of them: Assets with two workers against a loop over SDL_image's IMG_Load.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>
#include <string>
#include <vector>

#define SDL_MAIN_HANDLED
#include <SDL_image.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>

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

using OpenSource = kitloft::Result<std::shared_ptr<kitloft::Source>> (*)(std::string_view);

bench::Sample load_with_kitloft(OpenSource open, const std::string& path, const std::vector<std::string>& names,
                                unsigned workers) {
    kitloft::Assets assets{{.workers = workers}};
    kitloft::add_format_loaders(assets);
    std::vector<kitloft::Handle<Image>> images;
    bench::Sample sample;
    sample.cost = bench::seconds([&] {
        if (!assets.mount(open(path))) std::abort();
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

void compare_images(const std::string& images, int count, int side, const std::string& setting = "") {
    const std::string folder_title = "a folder of " + images + ", two workers" + setting;
    const std::string pack_title = "a cooked pack of " + images + ", two workers" + setting;
    if (!bench::selected(folder_title) && !bench::selected(pack_title)) return;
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
    const auto from_folder = [&](unsigned workers) {
        return [&, workers] { return load_with_kitloft(kitloft::folder_source, folder.text_path(), names, workers); };
    };
    const auto sdl_loop = [&] { return load_with_sdl(folder, names); };
    bench::compare(
        {.title = folder_title, .unit = "ms", .scale = 1e3},
        {{"kitloft", from_folder(2)}, {"IMG_Load loop", sdl_loop, 1.4}, {"kitloft, no workers", from_folder(0)}});

    const std::string pack = folder.text_path("cooked.zip");
    if (!kitloft::write_pack(folder.text_path(), pack, {.cookers = *kitloft::format_cookers()})) std::abort();
    const auto from_pack = [&](unsigned workers) {
        return [&, workers] { return load_with_kitloft(kitloft::zip_source, pack, names, workers); };
    };
    bench::compare({.title = pack_title, .unit = "ms", .scale = 1e3},
                   {{"kitloft", from_pack(2)}, {"IMG_Load loop", sdl_loop, 10}, {"kitloft, no workers", from_pack(0)}});
}

}  // namespace

int main(int argc, char** argv) try {
    bench::select_rows(argc, argv);
    compare_images("60 large PNGs (512 x 512)", 60, 512);
    compare_images("1,000 small PNGs (64 x 64)", 1000, 64);
#ifdef __GLIBC__
    // Above, every pass takes new pages from the system, as a game's first level does. Here, all sides reuse what the
    // pass before them freed.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    compare_images("60 large PNGs (512 x 512)", 60, 512, ", memory reused");
    compare_images("1,000 small PNGs (64 x 64)", 1000, 64, ", memory reused");
#endif
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
