#pragma once

#include <string_view>

#include <kitloft/gl/shader.hpp>

#include "gl/shader_text.hpp"

namespace kitloft::detail {

struct ShaderStage {
    const ShaderText& text;
    std::string_view prelude{};  ///< Whole lines that go between the version and the text.
};

/// Compiles and links in the current context. As with a loader's, the error's place is not yet in its message.
Result<gl::Shader> link_shader(const ShaderStage& vertex, const ShaderStage& fragment);

}  // namespace kitloft::detail
