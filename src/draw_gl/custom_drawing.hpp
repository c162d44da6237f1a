#pragma once

#include <kitloft/draw_gl/custom_drawing.hpp>

#include "draw/extension.hpp"
#include "gl/shader_text.hpp"

namespace kitloft {

struct gl::EffectCode {
    detail::ShaderText text;
};

namespace detail {

struct GlEffect final : Extension {
    Handle<gl::EffectCode> code;
};

struct GlCallback final : Extension {
    std::function<void(const gl::CallbackInfo&)> function;
    View view;
};

}  // namespace detail
}  // namespace kitloft
