#pragma once

#include <array>

#include "draw/device.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// Remembers the user's OpenGL state, and puts it back when it goes.
class SavedGlState {
public:
    explicit SavedGlState(bool desktop) noexcept;
    SavedGlState(const SavedGlState&) = delete;
    SavedGlState& operator=(const SavedGlState&) = delete;
    ~SavedGlState();

    /// Sets the switches, blending, masks, samplers and pixel storage as 2D drawing needs them.
    void prepare_for_drawing() const noexcept;

    /// What the user was drawing into.
    [[nodiscard]] GLuint screen() const noexcept { return draw_framebuffer_; }

private:
    TightPixels tight_;
    bool desktop_;
    std::array<GLboolean, 13> switches_{};
    GLint program_ = gl_integer(GL_CURRENT_PROGRAM);
    GLint vertex_array_ = gl_integer(GL_VERTEX_ARRAY_BINDING);
    GLint array_buffer_ = gl_integer(GL_ARRAY_BUFFER_BINDING);
    GLint draw_framebuffer_ = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLint read_framebuffer_ = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    GLint active_texture_ = gl_integer(GL_ACTIVE_TEXTURE);
    std::array<GLint, max_batch_textures> textures_{};
    std::array<GLint, max_batch_textures> samplers_{};
    std::array<GLint, 4> viewport_{};
    std::array<GLint, 4> scissor_{};
    std::array<GLint, 4> blend_factors_{gl_integer(GL_BLEND_SRC_RGB), gl_integer(GL_BLEND_DST_RGB),
                                        gl_integer(GL_BLEND_SRC_ALPHA), gl_integer(GL_BLEND_DST_ALPHA)};
    std::array<GLint, 2> blend_equations_{gl_integer(GL_BLEND_EQUATION_RGB), gl_integer(GL_BLEND_EQUATION_ALPHA)};
    std::array<GLboolean, 4> color_mask_{};
    std::array<GLfloat, 4> clear_color_{};
    std::array<GLint, 2> polygon_mode_{};
};

/// Turns on the depth test and clears the depth inside the scissor. When it goes it puts back the state that only 3D
/// drawing changes, which a frame with none then does not pay for.
class DepthScope {
public:
    /// In a `mirrored` view, fronts wind clockwise.
    explicit DepthScope(bool mirrored) noexcept;
    DepthScope(const DepthScope&) = delete;
    DepthScope& operator=(const DepthScope&) = delete;
    ~DepthScope();

private:
    GLint function_ = gl_integer(GL_DEPTH_FUNC);
    GLint culled_ = gl_integer(GL_CULL_FACE_MODE);
    GLint front_ = gl_integer(GL_FRONT_FACE);
    bool writes_ = gl_integer(GL_DEPTH_WRITEMASK) != 0;
    bool offset_ = glIsEnabled(GL_POLYGON_OFFSET_FILL) != GL_FALSE;
    std::array<GLfloat, 2> range_{};
};

}  // namespace kitloft::detail
