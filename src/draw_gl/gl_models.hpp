#pragma once

#include <array>
#include <unordered_map>

#include <kitloft/gl/mesh.hpp>
#include <kitloft/gl/texture.hpp>

#include "draw_gl/gl_deformation.hpp"
#include "draw_gl/programs.hpp"
#include "draw_gl/saved_state.hpp"
#include "draw_gl/shadow_map.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// The 3D half of the OpenGL device.
class GlModels {
public:
    GlModels(BatchPrograms& programs, int size_limit) noexcept;
    GlModels(const GlModels&) = delete;
    GlModels& operator=(const GlModels&) = delete;
    ~GlModels();

    Result<MeshId> create_mesh(const ModelMesh& mesh);
    Result<MeshId> create_rigged_mesh(const RiggedMesh& rigged);
    void destroy_mesh(MeshId mesh) noexcept;
    Result<TextureId> create_surface(const Image& image);
    void destroy_surface(TextureId surface) noexcept { surfaces_.erase(surface); }

    /// Sends the instances and poses of a frame, before its scenes are drawn.
    Result<void> stream(const Frame& frame);

    /// Draws a scene's casters into the shadow map, for `draw` to read. It leaves another framebuffer and scissor.
    /// A scene with casters or poses needs a `ModelUnitsScope` around both calls.
    Result<void> draw_shadows(const SceneStep& scene, std::span<const ModelBatch> batches, const GlDepthState& before);

    /// Draws into the bound framebuffer, which has depth and the step's scissor. Of the state that `SavedGlState`
    /// keeps, the bindings and switches are left changed.
    Result<void> draw(const Step& step, std::span<const ModelBatch> batches, const GlDepthState& before);

    /// Blends a texture of the framebuffer's size over it, inside the viewport.
    Result<void> lay_over(TextureId layer);

private:
    GLuint sampler_for(const ModelTexture& texture);
    void draw_instances(const ModelBatch& batch);

    BatchPrograms& programs_;
    int size_limit_;
    GlDataTexture poses_;
    GlShadowMap shadow_map_;
    GLuint instances_ = 0;
    GLuint no_vertices_ = 0;
    /// For three ways to wrap on each axis, six minification filters and two for magnification.
    std::array<GLuint, 108> samplers_{};
    std::unordered_map<MeshId, gl::Mesh> meshes_;
    std::unordered_map<MeshId, GlDeformation> deformations_;
    std::unordered_map<TextureId, gl::Texture> surfaces_;
};

}  // namespace kitloft::detail
