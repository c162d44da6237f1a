#include "gl/context.hpp"

#include <string>
#include <utility>

namespace kitloft::detail {
namespace {

constexpr std::array<std::pair<GLenum, GLint>, 8> tight_storage{{
    {GL_PACK_ALIGNMENT, 4},
    {GL_PACK_ROW_LENGTH, 0},
    {GL_PACK_SKIP_PIXELS, 0},
    {GL_PACK_SKIP_ROWS, 0},
    {GL_UNPACK_ALIGNMENT, 4},
    {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_PIXELS, 0},
    {GL_UNPACK_SKIP_ROWS, 0},
}};

}  // namespace

Result<void> check_gl_context() {
    const int version = epoxy_gl_version();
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

TightPixels::TightPixels() noexcept {
    for (std::size_t at = 0; at < storage_.size(); ++at) storage_[at] = gl_integer(tight_storage[at].first);
    apply();
}

TightPixels::~TightPixels() {
    for (std::size_t at = 0; at < storage_.size(); ++at) glPixelStorei(tight_storage[at].first, storage_[at]);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
}

void TightPixels::apply() noexcept {
    for (const auto& [name, value] : tight_storage) glPixelStorei(name, value);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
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
