#pragma once

#include <array>

#include <epoxy/gl.h>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

/// Whether a context is current, and new enough. No other OpenGL call is safe until it says so.
Result<void> check_gl_context();

inline GLint gl_integer(GLenum name) noexcept {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Has pixels go to and from ordinary memory, in tight rows, for as long as it exists.
class TightPixels {
public:
    TightPixels() noexcept;
    TightPixels(const TightPixels&) = delete;
    TightPixels& operator=(const TightPixels&) = delete;
    ~TightPixels();

    /// Does it again, after someone else has had the context.
    static void apply() noexcept;

private:
    std::array<GLint, 8> storage_{};
    GLint pack_buffer_ = gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    GLint unpack_buffer_ = gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
};

/// Sets how the bound `GL_TEXTURE_2D` is sampled.
void set_gl_sampling(GLint minify, GLint magnify, GLint wrap) noexcept;

/// Gives the bound `GL_TEXTURE_2D` its size and, unless they are null, its RGBA8 pixels. Fails if memory has run out.
Result<void> store_gl_pixels(GLint format, int width, int height, const void* pixels);

}  // namespace kitloft::detail
