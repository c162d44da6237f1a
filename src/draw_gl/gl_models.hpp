#pragma once

#include <array>
#include <unordered_map>

#include <kitloft/gl/mesh.hpp>
#include <kitloft/gl/texture.hpp>

#include "draw_gl/programs.hpp"
#include "draw_gl/saved_state.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// The 3D half of the OpenGL device.
class GlModels {
public:
    explicit GlModels(BatchPrograms& programs) noexcept;
    GlModels(const GlModels&) = delete;
    GlModels& operator=(const GlModels&) = delete;
    ~GlModels();

    Result<MeshId> create_mesh(const ModelMesh& mesh);
    void destroy_mesh(MeshId mesh) noexcept { meshes_.erase(mesh); }
    Result<TextureId> create_surface(const Image& image);
    void destroy_surface(TextureId surface) noexcept { surfaces_.erase(surface); }

    /// Sends the instances of a frame, before its scenes are drawn.
    void stream(std::span<const ModelCopy> instances) const noexcept;

    /// Draws into the bound framebuffer, which has depth and the step's scissor. Of the state that `SavedGlState`
    /// keeps, the bindings and switches are left changed.
    Result<void> draw(const Step& step, std::span<const ModelBatch> batches, const GlDepthState& before);

    /// Blends a texture of the framebuffer's size over it, inside the viewport.
    Result<void> lay_over(TextureId layer);

private:
    GLuint sampler_for(const ModelTexture& texture);

    BatchPrograms& programs_;
    GLuint instances_ = 0;
    GLuint no_vertices_ = 0;
    /// For three ways to wrap on each axis, six minification filters and two for magnification.
    std::array<GLuint, 108> samplers_{};
    std::unordered_map<MeshId, gl::Mesh> meshes_;
    std::unordered_map<TextureId, gl::Texture> surfaces_;
};

}  // namespace kitloft::detail
