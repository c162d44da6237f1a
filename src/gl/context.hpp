#pragma once

#include <array>
#include <cstddef>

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

inline void set_gl_switch(GLenum name, bool on) noexcept {
    on ? glEnable(name) : glDisable(name);
}

/// OpenGL takes an offset into a buffer in the place of a pointer.
inline const void* buffer_offset(std::size_t bytes) noexcept {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): it is never dereferenced.
}

/// Feeds an attribute of the bound vertex array from the bound buffer. Whole numbers arrive as fractions of 1.
inline void set_gl_attribute(GLuint index, GLint count, GLenum type, GLsizei stride, std::size_t offset) noexcept {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride, buffer_offset(offset));
}

/// The same for 32-bit integers, which arrive as they are.
inline void set_gl_integer_attribute(GLuint index, GLint count, GLsizei stride, std::size_t offset) noexcept {
    glEnableVertexAttribArray(index);
    glVertexAttribIPointer(index, count, GL_INT, stride, buffer_offset(offset));
}

/// How pixels go to and from memory. As it starts out, it is a new context's: ordinary memory, in tight rows.
struct GlPixelStorage {
    [[nodiscard]] static GlPixelStorage query() noexcept;
    void apply() const noexcept;

    std::array<GLint, 8> layout{4, 0, 0, 0, 4, 0, 0, 0};
    GLint pack_buffer = 0;
    GLint unpack_buffer = 0;

    friend bool operator==(const GlPixelStorage&, const GlPixelStorage&) = default;
};

/// Has pixels go to and from ordinary memory, in tight rows, for as long as it exists.
class TightPixels {
public:
    TightPixels() noexcept { GlPixelStorage{}.apply(); }
    TightPixels(const TightPixels&) = delete;
    TightPixels& operator=(const TightPixels&) = delete;
    ~TightPixels() { before_.apply(); }

private:
    GlPixelStorage before_ = GlPixelStorage::query();
};

/// Sets how the bound `GL_TEXTURE_2D` is sampled.
void set_gl_sampling(GLint minify, GLint magnify, GLint wrap) noexcept;

/// Gives the bound `GL_TEXTURE_2D` its size and, unless they are null, its RGBA8 pixels. Fails if memory has run out.
Result<void> store_gl_pixels(GLint format, int width, int height, const void* pixels);

}  // namespace kitloft::detail
