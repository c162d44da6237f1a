#include "draw_gl/effect_textures.hpp"

namespace kitloft::detail {

GlEffectTextures::~GlEffectTextures() {
    glDeleteFramebuffers(1, &copying_framebuffer_);
    glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
}

GLuint GlEffectTextures::sampler_for(const EffectSampling& sampling, bool mipmapped) {
    constexpr std::array<GLint, 3> filters{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    const std::size_t filter = sampling.filter == Filter::nearest               ? 0
                               : sampling.filter == Filter::mipmap && mipmapped ? 2
                                                                                : 1;
    GLuint& sampler = samplers_[2 * filter + (sampling.repeat ? 1 : 0)];
    if (sampler != 0) return sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters[filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter == 0 ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glSamplerParameteri(sampler, axis, sampling.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return sampler;
}

void GlEffectTextures::bind_upright_copy(const Texture& target) {
    const auto [width, height] = std::array{target.size.x, target.size.y};
    UprightCopy& copy = copies_[target.id];
    const bool is_new = copy.texture == 0;
    if (is_new) glGenTextures(1, &copy.texture);
    glBindTexture(GL_TEXTURE_2D, copy.texture);
    if (is_new && !store_gl_pixels(GL_RGBA8, width, height, nullptr)) {
        forget(target.id);
        return;
    }
    if (copy.current) return;
    copy.current = true;

    const GLint drawing_into = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const GLint reading_from = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    if (copying_framebuffer_ == 0) glGenFramebuffers(1, &copying_framebuffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_.at(target.id));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copying_framebuffer_);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, copy.texture, 0);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glEnable(GL_SCISSOR_TEST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawing_into);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reading_from);
}

void GlEffectTextures::bind(const EffectState& effect) {
    const auto found = textures_->find(&effect);
    if (found == textures_->end()) return;
    for (const EffectUniform& uniform : effect.uniforms) {
        const auto* given = std::get_if<UniformTexture>(&uniform.value);
        if (given == nullptr || bound_ == max_effect_textures) continue;
        const Texture& texture = found->second[bound_++];
        glActiveTexture(GL_TEXTURE0 + bound_);
        glBindSampler(bound_, sampler_for(given->sampling, texture.mipmapped));
        framebuffers_.contains(texture.id) ? bind_upright_copy(texture) : glBindTexture(GL_TEXTURE_2D, texture.id);
    }
    glActiveTexture(GL_TEXTURE0);
}

void GlEffectTextures::unbind() noexcept {
    for (; bound_ != 0; --bound_) glBindSampler(bound_, 0);
}

void GlEffectTextures::note_drawn_into(TextureId target) noexcept {
    if (const auto found = copies_.find(target); found != copies_.end()) found->second.current = false;
}

void GlEffectTextures::forget(TextureId target) noexcept {
    if (const auto copy = copies_.extract(target)) glDeleteTextures(1, &copy.mapped().texture);
}

}  // namespace kitloft::detail
