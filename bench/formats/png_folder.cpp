// A folder of PNGs, and a cooked pack of them, loaded as kitloft::Image, against a loop over SDL_image's IMG_Load.
// Each is measured on one thread against one, and on two workers against both one thread and two.
// The cooked pack is also loaded as SDL's, SFML's and raylib's own types.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>
#include <string>
#include <thread>
#include <vector>

#define SDL_MAIN_HANDLED
#include <SDL_image.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>
#include <kitloft/sdl.hpp>

#include "picture_types.hpp"
#include "support/compare.hpp"
#include "support/temp_folder.hpp"

namespace {

using bench::add_pixels;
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

bench::Sample load_images(const bench::PictureLoad& load) {
    const auto add_loaders = [](kitloft::Assets& assets) {
        kitloft::add_format_loaders(assets);
        return true;
    };
    return bench::load_pictures<Image>(load, add_loaders, [](std::uint64_t sum, const Image& image) {
        return add_pixels(sum, image.pixels.data(), image.pixels.size());
    });
}

bench::Sample load_surfaces(const bench::PictureLoad& load) {
    return bench::load_pictures<kitloft::sdl::Surface>(
        load, [](kitloft::Assets& assets) { return kitloft::sdl::add_loaders(assets); },
        [](std::uint64_t sum, const kitloft::sdl::Surface& surface) {
            return add_pixels(sum, surface.get()->pixels, static_cast<std::size_t>(surface.width()) * surface.height(),
                              2);
        });
}

bench::Sample load_with_sdl(const support::TempFolder& folder, const std::vector<std::string>& names,
                            unsigned threads) {
    const std::string prefix = folder.text_path() + "/";
    std::vector<SDL_Surface*> surfaces(names.size());
    const auto load_share = [&](std::size_t first) {
        for (std::size_t i = first; i < names.size(); i += threads) surfaces[i] = IMG_Load((prefix + names[i]).c_str());
    };
    bench::Sample sample;
    sample.cost = bench::seconds([&] {
        std::vector<std::thread> others;
        for (unsigned i = 1; i < threads; ++i) others.emplace_back(load_share, i);
        load_share(0);
        for (std::thread& other : others) other.join();
    });
    for (SDL_Surface* surface : surfaces) {
        sample.checksum =
            add_pixels(sample.checksum, surface->pixels, static_cast<std::size_t>(surface->w) * surface->h);
        SDL_FreeSurface(surface);
    }
    return sample;
}

struct Case {
    bool cooked;
    unsigned workers;
    double target;  ///< Against IMG_Load on one thread.
    const char* type = "";
    bench::Sample (*load)(const bench::PictureLoad&) = load_images;
};

std::vector<Case> cases_for(double cooked_target) {
    std::vector<Case> cases{{false, 0, 1.5}, {false, 2, 1.4}, {true, 0, 0}, {true, 2, cooked_target}};
    cases.push_back({true, 2, 5, " as SDL_Surface", load_surfaces});
#if KITLOFT_HAS_SFML
    cases.push_back({true, 2, 5, " as sf::Image", bench::load_sfml_images});
#endif
#if KITLOFT_HAS_RAYLIB
    cases.push_back({true, 2, 5, " as raylib's Image", bench::load_raylib_images});
#endif
    return cases;
}

void compare_images(const std::string& images, int count, int side, double cooked_target,
                    const std::string& setting = "") {
    const auto title = [&](const Case& one) {
        return (one.cooked ? "a cooked pack of " : "a folder of ") + images + one.type +
               (one.workers == 0 ? ", one thread" : ", two workers") + setting;
    };
    const std::vector<Case> cases = cases_for(cooked_target);
    if (std::ranges::none_of(cases, [&](const Case& one) { return bench::selected(title(one)); })) return;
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
    const std::string pack = folder.text_path("cooked.zip");
    if (!kitloft::write_pack(folder.text_path(), pack, {.cookers = *kitloft::format_cookers()})) std::abort();

    for (const Case& one : cases) {
        const auto ours = [&] {
            return one.cooked ? one.load({kitloft::zip_source, pack, names, one.workers})
                              : one.load({kitloft::folder_source, folder.text_path(), names, one.workers});
        };
        std::vector<bench::Side> sides{
            {"kitloft", ours}, {"IMG_Load, one thread", [&] { return load_with_sdl(folder, names, 1); }, one.target}};
        if (one.workers == 2)
            sides.push_back({"IMG_Load, two threads", [&] { return load_with_sdl(folder, names, 2); }});
        bench::compare({.title = title(one), .unit = "ms", .scale = 1e3}, sides);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    bench::select_rows(argc, argv);
    IMG_Init(IMG_INIT_PNG);  // Or the first IMG_Load would, which is not thread-safe.
    compare_images("60 large PNGs (512 x 512)", 60, 512, 12);
    compare_images("1,000 small PNGs (64 x 64)", 1000, 64, 10);
#ifdef __GLIBC__
    // Above, every pass takes new pages from the system, as a game's first level does. Here, all sides reuse what the
    // pass before them freed.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    compare_images("60 large PNGs (512 x 512)", 60, 512, 12, ", memory reused");
    compare_images("1,000 small PNGs (64 x 64)", 1000, 64, 10, ", memory reused");
#endif
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
