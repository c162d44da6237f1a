#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <kitloft/sdl/detail/library.hpp>

namespace sdl_test {

using kitloft::sdl::detail::worked;

inline void require(bool done) {
    if (done) return;
    std::fprintf(stderr, "SDL cannot run the tests: %s\n", SDL_GetError());
    std::abort();
}

/// A window that nobody sees, on either version of SDL, with a renderer of that driver's if one is named.
class Window {
public:
    explicit Window(const char* driver, int width = 64, int height = 64) {
        const auto flags = driver == nullptr ? SDL_WINDOW_OPENGL : SDL_WINDOW_BORDERLESS;
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
#ifdef __linux__
        SDL_SetHintWithPriority(KITLOFT_SDL_VERSION == 2 ? "SDL_VIDEODRIVER" : "SDL_VIDEO_DRIVER", "offscreen",
                                SDL_HINT_OVERRIDE);
#endif
#if KITLOFT_SDL_VERSION == 2
        SDL_SetMainReady();
        // As programs that name no driver have it: SDL queues what is drawn.
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        require(worked(SDL_InitSubSystem(SDL_INIT_VIDEO)));
        window = SDL_CreateWindow("test", 0, 0, width, height, flags);
#else
        require(worked(SDL_InitSubSystem(SDL_INIT_VIDEO)));
        window = SDL_CreateWindow("test", width, height, flags);
#endif
        require(window != nullptr);
        if (driver != nullptr) open_renderer(driver);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() {
        if (renderer != nullptr) close_renderer();
        SDL_DestroyWindow(window);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }

    void open_renderer(const char* driver) {
#if KITLOFT_SDL_VERSION == 2
        for (int index = 0; index < SDL_GetNumRenderDrivers(); ++index) {
            SDL_RendererInfo info{};
            SDL_GetRenderDriverInfo(index, &info);
            if (std::strcmp(info.name, driver) == 0) renderer = SDL_CreateRenderer(window, index, 0);
        }
#else
        renderer = SDL_CreateRenderer(window, driver);
#endif
        require(renderer != nullptr);
    }

    void close_renderer() {
        SDL_DestroyRenderer(renderer);
        renderer = nullptr;
    }

    /// Stretches a texture over an opaque colour, and returns what the window then shows. It needs the software
    /// renderer.
    SDL_Surface* show(SDL_Texture* texture, SDL_Color behind) const {
        SDL_SetRenderDrawColor(renderer, behind.r, behind.g, behind.b, 255);
        SDL_RenderClear(renderer);
#if KITLOFT_SDL_VERSION == 2
        SDL_RenderCopy(renderer, texture, nullptr, nullptr);
#else
        SDL_RenderTexture(renderer, texture, nullptr, nullptr);
#endif
        SDL_RenderPresent(renderer);
        return SDL_GetWindowSurface(window);
    }

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
};

}  // namespace sdl_test
