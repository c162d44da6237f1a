// A game that links the inspector and names nothing in it. It fails unless F1 draws something.

#include <SDL_events.h>

#include <kitloft/app.hpp>

int main() {
    const auto app = *kitloft::App::create({.display = kitloft::Display::none});
    app->frame();
    const std::size_t closed = app->renderer().stats().triangles;

    SDL_Event press{};
    press.type = SDL_KEYDOWN;
    press.key.keysym.scancode = SDL_SCANCODE_F1;
    app->handle_event(press);
    for (int frame = 0; frame < 3; ++frame) app->frame();
    return app->renderer().stats().triangles > closed ? 0 : 1;
}
