// A level with animated sprites and text, drawn inside an SDL2 program's own loop and under its own drawing.
// Given a number, it quits after that many frames.

#include <cstdio>
#include <cstdlib>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_sdl.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>

namespace {

int fail(const char* why) {
    std::fprintf(stderr, "%s\n", why);
    return 1;
}

int run(SDL_Renderer* sdl_renderer, int frames) {
    kitloft::Assets assets({.hot_reload = true});
    kitloft::add_format_loaders(assets);
    assets.mount(ASSETS_FOLDER);
    kitloft::World world;
    world.spawn(kitloft::Level{.map = assets.load<kitloft::TileMap>("levels/title.tmx")});
    world.spawn(kitloft::Camera{}, kitloft::Transform{.position = {192, 212}});
    world.spawn(kitloft::Transform{.position = {8, 8}},
                kitloft::Text{.text = "Drawn through SDL_Renderer", .layer = kitloft::hud_layer});
    assets.wait();

    kitloft::Result<kitloft::Renderer> renderer = kitloft::make_sdl_renderer(sdl_renderer);
    if (!renderer) return fail(renderer.error().message.c_str());
    kitloft::Painter painter;
    kitloft::DrawList list;
    kitloft::Canvas canvas{.logical = {384, 216}};

    bool running = true;
    for (int frame = 0; running && frame != frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) running = running && event.type != SDL_QUIT;
        assets.update();
        kitloft::begin_step(world);
        kitloft::end_step(world, 1.F / 60);

        SDL_SetRenderDrawColor(sdl_renderer, 0, 0, 0, 255);
        SDL_RenderClear(sdl_renderer);

        SDL_GetRendererOutputSize(sdl_renderer, &canvas.pixels.x, &canvas.pixels.y);
        list.reset();
        painter.paint(world, list, canvas);
        renderer->render(list, canvas.pixels);

        const SDL_Rect bar{16, 48, 40 + frame % 160, 12};
        SDL_SetRenderDrawColor(sdl_renderer, 255, 220, 80, 255);
        SDL_RenderFillRect(sdl_renderer, &bar);
        SDL_RenderPresent(sdl_renderer);
        SDL_Delay(16);
    }
    std::printf("Drew %zu quads in the last frame.\n", renderer->stats().quads);
    return 0;
}

}  // namespace

int main(int argc, char* argv[]) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(768, 432, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        return fail(SDL_GetError());
    }
    const int status = run(renderer, argc > 1 ? std::atoi(argv[1]) : -1);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
