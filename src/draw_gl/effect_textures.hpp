#pragma once

#include <array>
#include <unordered_map>

#include "draw/device.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// Binds the textures that effects were given, from unit 1 on.
class GlEffectTextures {
public:
    /// `framebuffers` has that of each render target.
    explicit GlEffectTextures(const std::unordered_map<TextureId, GLuint>& framebuffers) noexcept
        : framebuffers_(framebuffers) {}
    GlEffectTextures(const GlEffectTextures&) = delete;
    GlEffectTextures& operator=(const GlEffectTextures&) = delete;
    ~GlEffectTextures();

    void start_frame(const Frame& frame) noexcept { textures_ = frame.effect_textures; }
    /// It leaves unit 0 active.
    void bind(const EffectState& effect);
    /// Gives the units back to textures that have their own sampling.
    void unbind() noexcept;

    void note_drawn_into(TextureId target) noexcept;
    void forget(TextureId target) noexcept;

private:
    /// A target has its bottom row first, and cannot be sampled while it is drawn into, so effects read a copy.
    struct UprightCopy {
        GLuint texture = 0;
        bool current = false;
    };

    /// Binds it to the active unit.
    void bind_upright_copy(const Texture& target);
    GLuint sampler_for(const EffectSampling& sampling, bool mipmapped);

    const std::unordered_map<TextureId, GLuint>& framebuffers_;
    const EffectTextures* textures_ = nullptr;
    std::unordered_map<TextureId, UprightCopy> copies_;
    GLuint copying_framebuffer_ = 0;
    std::array<GLuint, 6> samplers_{};
    GLuint bound_ = 0;
};

}  // namespace kitloft::detail
