// Shared, live-reloading textures in an SDL3 program. Given a number, it quits after that many frames.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <kitloft/assets.hpp>
#include <kitloft/sdl.hpp>

namespace {

struct Tree {
    kitloft::Handle<kitloft::sdl::Texture> texture;
    SDL_FRect place;
};

}  // namespace

int main(int argc, char* argv[]) {
    const int frames = argc > 1 ? std::atoi(argv[1]) : -1;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer("Textures", 640, 240, 0, &window, &renderer)) {
        std::fprintf(stderr, "No window: %s\n", SDL_GetError());
        return 1;
    }

    kitloft::Assets assets({.hot_reload = true});
    assets.mount(ASSETS_FOLDER);
    auto loaders = kitloft::sdl::add_loaders(assets, renderer);

    std::vector<Tree> trees;
    for (const float x : {32.F, 152.F, 272.F, 392.F, 512.F}) {
        auto texture = assets.load<kitloft::sdl::Texture>("tree.png");
        trees.push_back({texture, {x, 54, 96, 132}});
    }

    bool running = true;
    for (int frame = 0; running && frame != frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event);) running = running && event.type != SDL_EVENT_QUIT;
        assets.update();

        SDL_SetRenderDrawColor(renderer, 150, 200, 110, 255);
        SDL_RenderClear(renderer);
        for (const Tree& tree : trees) {
            SDL_RenderTexture(renderer, kitloft::sdl::native(tree.texture), nullptr, &tree.place);
        }
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }

    assets.wait();
    std::printf("Drew %zu trees from %zu texture.\n", trees.size(), assets.stats().loaded);
    loaders = {};
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
