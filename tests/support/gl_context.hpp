#pragma once

#include <cstdio>
#include <cstdlib>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <emscripten/html5.h>
#else
#ifndef SDL_MAIN_HANDLED
#define SDL_MAIN_HANDLED
#endif
#include <SDL.h>
#endif

namespace support {

enum class GlApi { desktop, es };

#ifdef __EMSCRIPTEN__

/// A canvas whose WebGL 2 context is current for as long as this exists, whichever API is asked for.
class GlContext {
public:
    explicit GlContext(int width = 64, int height = 64, GlApi /*api*/ = GlApi::es) {
        // A canvas has one context for life, so each gets a new one.
        emscripten_run_script(
            "document.getElementById('test')?.remove();"
            "document.body.append(Object.assign(document.createElement('canvas'), {id: 'test'}));");
        emscripten_set_canvas_element_size("#test", width, height);
        EmscriptenWebGLContextAttributes attributes{};
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.antialias = false;
        context_ = emscripten_webgl_create_context("#test", &attributes);
        make_current();
    }
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext() { emscripten_webgl_destroy_context(context_); }

    void make_current() const {
        if (context_ != 0 && emscripten_webgl_make_context_current(context_) == EMSCRIPTEN_RESULT_SUCCESS) return;
        std::fputs("The browser has no WebGL 2.\n", stderr);
        std::exit(1);
    }

private:
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = 0;
};

#else

/// A window that nobody sees, whose OpenGL 3.3 core or OpenGL ES 3.0 context is current for as long as this exists.
/// It needs no display. Declare it before whatever uses the context. If there can be none, the program stops.
class GlContext {
public:
    explicit GlContext(int width = 64, int height = 64, GlApi api = GlApi::desktop) {
        SDL_SetMainReady();
#ifdef __linux__
        SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
#endif
        require(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
        const bool es = api == GlApi::es;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
        window_ = SDL_CreateWindow("test", 0, 0, width, height, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        require(window_ != nullptr);
        context_ = SDL_GL_CreateContext(window_);
        require(context_ != nullptr);
    }
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext() {
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }

    [[nodiscard]] SDL_Window* window() const noexcept { return window_; }
    void make_current() const { require(SDL_GL_MakeCurrent(window_, context_) == 0); }

private:
    static void require(bool worked) {
        if (worked) return;
        std::fprintf(stderr, "No OpenGL context: %s\nInstall an EGL driver, such as Mesa's.\n", SDL_GetError());
        std::abort();
    }

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

#endif

}  // namespace support
