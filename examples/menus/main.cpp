// Menus inside a program's own SDL loop, by mouse and keyboard. Choose the parchment look in the options, and save its
// file in assets/ to see it change. `menus FILE.png` writes the first frame to that file and ends.

#include <array>
#include <cstdint>
#include <cstdio>
#include <utility>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/ui.hpp>

#include "pages.hpp"

using namespace kitloft;

namespace {

constexpr Rect screen{0, 0, 320, 180};
constexpr int zoom = 3;
constexpr std::uint64_t step_milliseconds = 16;

constexpr std::array<std::pair<SDL_Keycode, ui::MenuKey>, 13> keys{{
    {SDLK_UP, ui::MenuKey::up},
    {SDLK_DOWN, ui::MenuKey::down},
    {SDLK_LEFT, ui::MenuKey::left},
    {SDLK_RIGHT, ui::MenuKey::right},
    {SDLK_TAB, ui::MenuKey::next},
    {SDLK_RETURN, ui::MenuKey::accept},
    {SDLK_ESCAPE, ui::MenuKey::back},
    {SDLK_PAGEUP, ui::MenuKey::page_up},
    {SDLK_PAGEDOWN, ui::MenuKey::page_down},
    {SDLK_HOME, ui::MenuKey::home},
    {SDLK_END, ui::MenuKey::end},
    {SDLK_BACKSPACE, ui::MenuKey::backspace},
    {SDLK_DELETE, ui::MenuKey::delete_forward},
}};

int fail(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

void collect(const SDL_Event& event, ui::MenuInput& input) {
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        input.shift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        for (const auto& [code, key] : keys) {
            if (code != event.key.keysym.sym || event.key.repeat != 0) continue;
            input.held.set(key, event.type == SDL_KEYDOWN);
            if (event.type == SDL_KEYDOWN) input.pressed.set(key);
        }
    } else if (event.type == SDL_MOUSEMOTION) {
        input.pointer.kind = ui::PointerKind::mouse;
        input.pointer.position = glm::vec2{event.motion.x, event.motion.y} / float{zoom};
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        if (event.button.button != SDL_BUTTON_LEFT) return;
        input.pointer.held = event.type == SDL_MOUSEBUTTONDOWN;
        input.pointer.pressed = input.pointer.pressed || input.pointer.held;
    } else if (event.type == SDL_MOUSEWHEEL) {
        input.pointer.wheel += static_cast<float>(event.wheel.y);
    } else if (event.type == SDL_TEXTINPUT) {
        input.typed += event.text.text;
    }
}

void run_step(Pages& pages, ui::MenuInput& input) {
    const ui::MenuReport report = pages.step(input);
    if (report.typing && SDL_IsTextInputActive() == SDL_FALSE) SDL_StartTextInput();
    if (!report.typing && SDL_IsTextInputActive() == SDL_TRUE) SDL_StopTextInput();
    // What has happened is seen by one step. What is held stays.
    input.pressed = {};
    input.pointer.pressed = false;
    input.pointer.wheel = 0;
    input.typed.clear();
}

int run(SDL_Window* window, const char* screenshot) {
    Result<Renderer> renderer = make_gl_renderer();
    if (!renderer) return fail(renderer.error());
    Assets assets({.hot_reload = true});
    if (const Result<void> mounted = assets.mount(MENUS_ASSETS); !mounted) return fail(mounted.error());

    Pages pages;
    add_format_loaders(assets);
    ui::add_theme_loader(assets);
    pages.parchment = assets.load_now<ui::Theme>("parchment.theme.json");

    ui::MenuInput input{.area = screen, .step_seconds = float{step_milliseconds} / 1000};
    DrawList list;
    for (std::uint64_t stepped = SDL_GetTicks64(); !pages.quit;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return 0;
            collect(event, input);
        }
        assets.update();
        for (; stepped <= SDL_GetTicks64() && !pages.quit; stepped += step_milliseconds) run_step(pages, input);

        glm::ivec2 pixels{0, 0};
        SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
        list.reset();
        list.clear({38, 70, 83});
        list.set_view({.transform = Affine::scale(glm::vec2{pixels} / glm::vec2{screen.width, screen.height})});
        pages.menu.draw(list);
        if (screenshot != nullptr) {
            const Result<Image> image = renderer->capture(list, pixels);
            const Result<void> saved = image ? save_png(*image, screenshot) : image.error();
            return saved ? 0 : fail(saved.error());
        }
        if (const Result<void> drawn = renderer->render(list, pixels); !drawn) return fail(drawn.error());
        SDL_GL_SwapWindow(window);
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail({SDL_GetError()});
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("Menus", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 320 * zoom,
                                          180 * zoom, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    const int status = context != nullptr ? run(window, argc > 1 ? argv[1] : nullptr) : fail({SDL_GetError()});
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
