#include "draw_gl/shadow_map.hpp"

namespace kitloft::detail {

GlShadowMap::~GlShadowMap() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &texture_);
}

Result<void> GlShadowMap::make(int texels) {
    if (texture_ == 0) {
        glGenTextures(1, &texture_);
        glGenFramebuffers(1, &framebuffer_);
    }
    glBindTexture(GL_TEXTURE_2D, texture_);
    set_gl_sampling(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, texels, texels, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);

    const GLint reading_from = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
    constexpr GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
    const bool whole =
        glGetError() != GL_OUT_OF_MEMORY && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reading_from);
    texels_ = whole ? texels : 0;
    if (whole) return {};
    return Error{"The graphics device has no room for the shadow map. Try a smaller shadow_map_size.",
                 ErrorCode::device};
}

Result<void> GlShadowMap::bind_for_drawing(int texels) {
    if (Result<void> made = texels != texels_ ? make(texels) : Result<void>{}; !made) return made;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, texels, texels);
    glScissor(0, 0, texels, texels);
    return {};
}

}  // namespace kitloft::detail
