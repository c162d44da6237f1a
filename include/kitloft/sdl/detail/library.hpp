#pragma once

// Includes the SDL that the program is built with, and evens out what its two versions name differently.
// The CMake target defines KITLOFT_SDL_VERSION, and KITLOFT_SDL_IMAGE, _MIXER and _TTF as 1 for what it links.

#if !defined(KITLOFT_SDL_VERSION)
#error "Link the CMake target kitloft::sdl, or define KITLOFT_SDL_VERSION as 2 or 3."
#elif defined(SDL_MAJOR_VERSION) && SDL_MAJOR_VERSION != KITLOFT_SDL_VERSION
#error "kitloft::sdl was set up for the other version of SDL. In CMake, find SDL before Kitloft."
#endif

#ifndef KITLOFT_SDL_IMAGE
#define KITLOFT_SDL_IMAGE 0
#endif
#ifndef KITLOFT_SDL_MIXER
#define KITLOFT_SDL_MIXER 0
#endif
#ifndef KITLOFT_SDL_TTF
#define KITLOFT_SDL_TTF 0
#endif

#if KITLOFT_SDL_VERSION == 2
#include <SDL.h>
#if KITLOFT_SDL_IMAGE
#include <SDL_image.h>
#endif
#if KITLOFT_SDL_MIXER
#include <SDL_mixer.h>
#endif
#if KITLOFT_SDL_TTF
#include <SDL_ttf.h>
#endif
#if !SDL_VERSION_ATLEAST(2, 0, 22)
#error "kitloft::sdl needs SDL 2.0.22 or later."
#endif
#else
#include <SDL3/SDL.h>
#if KITLOFT_SDL_IMAGE
#include <SDL3_image/SDL_image.h>
#endif
#if KITLOFT_SDL_MIXER
#include <SDL3_mixer/SDL_mixer.h>
#endif
#if KITLOFT_SDL_TTF
#include <SDL3_ttf/SDL_ttf.h>
#endif
#endif

#include <string>
#include <string_view>

#include <kitloft/core/error.hpp>

namespace kitloft::sdl::detail {

#if KITLOFT_SDL_VERSION == 2
using Stream = SDL_RWops;
inline constexpr SDL_bool yes = SDL_TRUE;
inline constexpr SDL_ScaleMode scale_nearest = SDL_ScaleModeNearest;
inline constexpr SDL_ScaleMode scale_linear = SDL_ScaleModeLinear;

/// Whether a call of SDL's succeeded, given what it returned.
constexpr bool worked(int status) noexcept {
    return status == 0;
}
inline void destroy_surface(SDL_Surface* surface) noexcept {
    SDL_FreeSurface(surface);
}
inline SDL_Window* window_of(SDL_Renderer* renderer) noexcept {
    return SDL_RenderGetWindow(renderer);
}
#else
using Stream = SDL_IOStream;
inline constexpr bool yes = true;
inline constexpr SDL_ScaleMode scale_nearest = SDL_SCALEMODE_NEAREST;
inline constexpr SDL_ScaleMode scale_linear = SDL_SCALEMODE_LINEAR;

constexpr bool worked(bool status) noexcept {
    return status;
}
inline void destroy_surface(SDL_Surface* surface) noexcept {
    SDL_DestroySurface(surface);
}
inline SDL_Window* window_of(SDL_Renderer* renderer) noexcept {
    return SDL_GetRenderWindow(renderer);
}
#endif

/// SDL keeps an error buffer for each thread that calls it, and frees it only for threads that it started itself.
inline void clean_up_after_this_thread() {
    struct Cleaner {
#if KITLOFT_SDL_VERSION == 2
        ~Cleaner() { SDL_TLSCleanup(); }
#else
        ~Cleaner() { SDL_CleanupTLS(); }
#endif
    };
    thread_local const Cleaner cleaner;
}

/// What went wrong in SDL's last call on this thread, between what was being done and what to try.
inline Error last_error(std::string_view what, std::string_view advice, ErrorCode code = ErrorCode::bad_data) {
    std::string message = std::string{what} + ": " + SDL_GetError();
    return {message.append(message.ends_with('.') ? " " : ". ").append(advice), code};
}

/// The user's renderer, which takes its textures with it when it goes. Programs that end with `SDL_DestroyRenderer`
/// or `SDL_Quit` do that before our destructors run, so those ask here first.
class BorrowedRenderer {
public:
    explicit BorrowedRenderer(SDL_Renderer* renderer) noexcept : renderer_(renderer) {
        if (SDL_Window* window = window_of(renderer)) window_ = SDL_GetWindowID(window);
    }

    [[nodiscard]] SDL_Renderer* get() const noexcept { return renderer_; }

    /// Only its window can tell, so a renderer that draws on a surface always counts as alive.
    [[nodiscard]] bool alive() const noexcept {
        if (window_ == 0) return true;
        SDL_Window* window = SDL_WasInit(SDL_INIT_VIDEO) != 0 ? SDL_GetWindowFromID(window_) : nullptr;
        return window != nullptr && SDL_GetRenderer(window) == renderer_;
    }

private:
    SDL_Renderer* renderer_;
    Uint32 window_ = 0;
};

}  // namespace kitloft::sdl::detail
