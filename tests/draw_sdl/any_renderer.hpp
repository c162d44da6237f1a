#pragma once

#include <optional>
#include <string>

#include <gtest/gtest.h>

#include <kitloft/draw_gl.hpp>
#include <kitloft/draw_sdl.hpp>

#include "sdl/window.hpp"

namespace drawing_test {

/// The parameter is one of SDL's drivers, or "gl" for our own renderer.
class AnyRenderer : public testing::TestWithParam<std::string> {
protected:
    AnyRenderer() {
        if (window_.renderer == nullptr) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
            context_ = SDL_GL_CreateContext(window_.window);
        }
        const kitloft::RendererOptions options{.atlas_size = 512};
        renderer.emplace(*(context_ != nullptr ? kitloft::make_gl_renderer(options)
                                               : kitloft::make_sdl_renderer(window_.renderer, options)));
    }

    ~AnyRenderer() override {
        renderer.reset();
#if KITLOFT_SDL_VERSION == 2
        if (context_ != nullptr) SDL_GL_DeleteContext(context_);
#else
        if (context_ != nullptr) SDL_GL_DestroyContext(context_);
#endif
    }

    std::optional<kitloft::Renderer> renderer;

private:
    sdl_test::Window window_{GetParam() == "gl" ? nullptr : GetParam().c_str()};
    SDL_GLContext context_ = nullptr;
};

}  // namespace drawing_test
