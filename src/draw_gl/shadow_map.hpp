#pragma once

#include "gl/context.hpp"

namespace kitloft::detail {

/// A square depth texture that a shader compares with, and the framebuffer that draws into it.
class GlShadowMap {
public:
    GlShadowMap() noexcept = default;
    GlShadowMap(const GlShadowMap&) = delete;
    GlShadowMap& operator=(const GlShadowMap&) = delete;
    ~GlShadowMap();

    /// Binds its framebuffer, with the viewport and scissor on all of it. It is made anew if its size has changed,
    /// which changes the active unit's texture.
    Result<void> bind_for_drawing(int texels);

    [[nodiscard]] GLuint texture() const noexcept { return texture_; }
    [[nodiscard]] int texels() const noexcept { return texels_; }

private:
    Result<void> make(int texels);

    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    int texels_ = 0;
};

}  // namespace kitloft::detail
