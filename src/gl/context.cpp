#include "gl/context.hpp"

#include <algorithm>
#include <string>

#ifdef __APPLE__
#include <OpenGL/CGLCurrent.h>
#endif

namespace kitloft::detail {
namespace {

constexpr std::array<GLenum, 8> pixel_layout_names{GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                                                   GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

}  // namespace

Result<void> check_gl_context() {
#ifdef __APPLE__
    // Any OpenGL call with no context crashes there.
    const int version = CGLGetCurrentContext() != nullptr ? epoxy_gl_version() : 0;
#else
    const int version = epoxy_gl_version();
#endif
    if (version == 0) {
        return Error{"No OpenGL context is current on this thread. Create one and make it current first.",
                     ErrorCode::device};
    }
    if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
        return Error{"The OpenGL context is version " + std::to_string(version / 10) + '.' +
                         std::to_string(version % 10) + ". Ask for OpenGL 3.3 or OpenGL ES 3.0, or later.",
                     ErrorCode::unsupported};
    }
    return {};
}

GlPixelStorage GlPixelStorage::query() noexcept {
    GlPixelStorage storage{{}, gl_integer(GL_PIXEL_PACK_BUFFER_BINDING), gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING)};
    std::ranges::transform(pixel_layout_names, storage.layout.begin(), gl_integer);
    return storage;
}

void GlPixelStorage::apply() const noexcept {
    for (std::size_t at = 0; at < layout.size(); ++at) glPixelStorei(pixel_layout_names[at], layout[at]);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer);
}

void set_gl_sampling(GLint minify, GLint magnify, GLint wrap) noexcept {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

Result<void> store_gl_pixels(GLint format, int width, int height, const void* pixels) {
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (glGetError() != GL_OUT_OF_MEMORY) return {};
    return Error{"the graphics device has no memory left for " + std::to_string(width) + " x " +
                     std::to_string(height) + " pixels. Use fewer or smaller pictures.",
                 ErrorCode::device};
}

}  // namespace kitloft::detail
