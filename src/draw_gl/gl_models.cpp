#include "draw_gl/gl_models.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include "gl/model_sampling.hpp"

namespace kitloft::detail {
namespace {

void set_linear_color(GLint location, Color color) noexcept {
    const glm::vec3 light = glm::convertSRGBToLinear(glm::vec3{color.r, color.g, color.b} / 255.F);
    glUniform4f(location, light.x, light.y, light.z, static_cast<float>(color.a) / 255);
}

struct MaterialUniforms {
    GLint base = -1;
    GLint rules = -1;
    GLint cutoff = -1;

    static MaterialUniforms of(const gl::Shader& shader) {
        return {shader.location("kitloft_base"), shader.location("kitloft_rules"), shader.location("kitloft_cutoff")};
    }
};

/// Sets what all of a scene's batches share, and finds where the rest goes.
MaterialUniforms set_scene(const BatchProgram& program, const Step& step, int shadow_texels) {
    const auto& scene = std::get<SceneStep>(step.work);
    const Lighting& lighting = scene.view->lighting;
    const gl::Shader& shader = program.shader;
    glUniformMatrix4fv(program.to_clip, 1, GL_FALSE, &scene.to_clip[0].x);
    glUniformMatrix4fv(shader.location("kitloft_to_eye"), 1, GL_FALSE, &scene.view->view[0].x);
    glUniform1f(program.target_height, static_cast<float>(step.target.size.y));

    const float length = glm::length(lighting.sun_direction);
    const glm::vec3 to_sun = std::isnormal(length) ? lighting.sun_direction / -length : glm::vec3{0};
    glUniform3fv(shader.location("kitloft_to_sun"), 1, &to_sun.x);
    set_linear_color(shader.location("kitloft_sun"), lighting.sun);
    set_linear_color(shader.location("kitloft_ambient"), lighting.ambient);
    set_linear_color(shader.location("kitloft_fog"), lighting.fog);
    const float fog_length = lighting.fog_end - lighting.fog_start;
    const bool foggy = fog_length > 0 && std::isnormal(fog_length);
    glUniform2f(shader.location("kitloft_fog_range"), foggy ? lighting.fog_start : 0, foggy ? 1 / fog_length : 0);
    if (scene.caster_count > 0) {
        const float texel = 1 / static_cast<float>(shadow_texels);
        const glm::vec3 bias = to_sun * (scene.shadows.width * texel);
        glUniformMatrix4fv(shader.location("kitloft_to_shadow"), 1, GL_FALSE, &scene.shadows.to_clip[0].x);
        glUniform3fv(shader.location("kitloft_shadow_bias"), 1, &bias.x);
        glUniform2f(shader.location("kitloft_shadow_sizes"), texel / 2, lighting.shadow_distance);
    }
    return MaterialUniforms::of(shader);
}

void set_material(const MaterialUniforms& uniforms, const ModelBatch& batch) noexcept {
    const ModelMaterial& material = *batch.material;
    const bool opaque = material.alpha_mode == AlphaMode::opaque;
    const glm::vec4 rules{batch.surface != 0, !material.unlit, material.double_sided, opaque};
    set_linear_color(uniforms.base, material.base_color);
    glUniform4fv(uniforms.rules, 1, &rules.x);
    // An opaque surface has a cutoff for the sake of effects, which can then make holes in it.
    const float cutoff = opaque ? 0.5F : std::max(material.alpha_cutoff, 0.F);
    glUniform1f(uniforms.cutoff, material.alpha_mode == AlphaMode::blend ? -1 : cutoff);
}

/// OpenGL 3.3 cannot start a draw call at a given instance, so the attributes start there instead.
void point_at_instances(std::size_t first) noexcept {
    constexpr GLuint placement = 4;
    constexpr GLuint tint = 8;
    constexpr GLuint pose = 9;
    const std::size_t start = first * sizeof(DeviceInstance);
    for (GLuint column = 0; column < 4; ++column) {
        set_gl_attribute(placement + column, 4, GL_FLOAT, sizeof(DeviceInstance),
                         start + offsetof(DeviceInstance, placement) + column * sizeof(glm::vec4));
    }
    set_gl_attribute(tint, 4, GL_UNSIGNED_BYTE, sizeof(DeviceInstance), start + offsetof(DeviceInstance, tint));
    set_gl_integer_attribute(pose, 1, sizeof(DeviceInstance), start + offsetof(DeviceInstance, pose));
    for (GLuint index = placement; index <= pose; ++index) glVertexAttribDivisor(index, 1);
}

template <class Object>
Result<GLuint> keep_by_id(std::unordered_map<GLuint, Object>& kept, Result<Object> made) {
    if (!made) return made.error();
    const GLuint id = made->id();
    kept.emplace(id, std::move(*made));
    return id;
}

}  // namespace

GlModels::GlModels(BatchPrograms& programs, int size_limit) noexcept : programs_(programs), size_limit_(size_limit) {
    glGenBuffers(1, &instances_);
    glGenVertexArrays(1, &no_vertices_);
}

GlModels::~GlModels() {
    glDeleteBuffers(1, &instances_);
    glDeleteVertexArrays(1, &no_vertices_);
    glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
}

Result<MeshId> GlModels::create_mesh(const ModelMesh& mesh) {
    return keep_by_id(meshes_, gl::Mesh::create(mesh));
}

Result<MeshId> GlModels::create_rigged_mesh(const RiggedMesh& rigged) {
    Result<MeshId> mesh = create_mesh(rigged.mesh);
    if (!mesh) return mesh;
    const Result<void> added = deformations_[*mesh].add_to(*mesh, rigged.deformation, size_limit_);
    if (added) return mesh;
    destroy_mesh(*mesh);
    return added.error();
}

void GlModels::destroy_mesh(MeshId mesh) noexcept {
    meshes_.erase(mesh);
    deformations_.erase(mesh);
}

Result<TextureId> GlModels::create_surface(const Image& image) {
    return keep_by_id(surfaces_, gl::Texture::create(image, {.srgb = true}));
}

Result<void> GlModels::stream(const Frame& frame) {
    if (frame.instances.empty()) return {};
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(frame.instances.size_bytes()), frame.instances.data(),
                 GL_STREAM_DRAW);
    if (frame.poses.empty() || poses_.store(frame.poses, size_limit_)) return {};
    return Error{"The graphics device has no room for this frame's poses. Draw fewer animated models.",
                 ErrorCode::device};
}

GLuint GlModels::sampler_for(const ModelTexture& texture) {
    const auto filter = static_cast<std::size_t>(texture.min_filter);
    const auto u = static_cast<std::size_t>(texture.wrap_u);
    const auto v = static_cast<std::size_t>(texture.wrap_v);
    GLuint& sampler =
        samplers_.at(((u * gl_wraps.size() + v) * gl_min_filters.size() + filter) * 2 + (texture.smooth ? 1 : 0));
    if (sampler == 0) {
        glGenSamplers(1, &sampler);
        for (const auto& [name, value] : gl_sampling_of(texture)) glSamplerParameteri(sampler, name, value);
    }
    return sampler;
}

void GlModels::draw_instances(const ModelBatch& batch) {
    if (batch.posed) {
        bind_to_unit(poses_texture_unit, poses_.id());
        bind_to_unit(deformation_texture_unit, deformations_.at(batch.mesh).extras());
    }
    glBindTexture(GL_TEXTURE_2D, batch.surface);
    glBindSampler(0, sampler_for(batch.material->texture));
    const gl::Mesh& mesh = meshes_.at(batch.mesh);
    glBindVertexArray(mesh.id());
    point_at_instances(batch.instances.first);
    mesh.draw(batch.part, static_cast<int>(batch.instances.count));
}

Result<void> GlModels::draw_shadows(const SceneStep& scene, std::span<const ModelBatch> batches,
                                    const GlDepthState& before) {
    if (Result<void> bound = shadow_map_.bind_for_drawing(std::min(scene.shadows.texels, size_limit_)); !bound)
        return bound;
    const DepthScope depth{before, false};
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (const ModelBatch& batch : batches.subspan(scene.first_batch + scene.batch_count, scene.caster_count)) {
        const auto program = programs_.use_for_casters(
            {.posed = batch.posed, .discards = batch.material->alpha_mode != AlphaMode::opaque});
        if (!program) return program.error();
        glUniformMatrix4fv((*program)->to_clip, 1, GL_FALSE, &scene.shadows.to_clip[0].x);
        set_material(MaterialUniforms::of((*program)->shader), batch);
        draw_instances(batch);
    }
    bind_to_unit(shadow_texture_unit, shadow_map_.texture());
    return {};
}

Result<void> GlModels::draw(const Step& step, std::span<const ModelBatch> batches, const GlDepthState& before) {
    const auto& scene = std::get<SceneStep>(step.work);
    const PixelBox& box = step.clip;
    const DepthScope depth{before, scene.mirrored};
    glViewport(box.corner.x, step.target.size.y - box.corner.y - box.size.y, box.size.x, box.size.y);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glActiveTexture(GL_TEXTURE0);

    const BatchProgram* last = nullptr;
    MaterialUniforms uniforms;
    for (const ModelBatch& batch : batches.subspan(scene.first_batch, scene.batch_count)) {
        const ModelMaterial& material = *batch.material;
        // Mirrored instances wind the other way. So that they can share the draw call, the shader drops the backs.
        const bool shader_culls = !material.double_sided && batch.instances.any_mirrored;
        const auto program = programs_.use_for_models(
            batch.effect,
            {batch.posed, scene.caster_count > 0, shader_culls || material.alpha_mode == AlphaMode::mask});
        if (!program) return program.error();
        if (std::exchange(last, *program) != *program) uniforms = set_scene(**program, step, shadow_map_.texels());
        set_material(uniforms, batch);
        set_gl_switch(GL_CULL_FACE, !material.double_sided && !shader_culls);
        set_gl_switch(GL_BLEND, batch.blended);
        glDepthMask(batch.blended ? GL_FALSE : GL_TRUE);
        draw_instances(batch);
    }
    return {};
}

Result<void> GlModels::lay_over(TextureId layer) {
    if (const auto program = programs_.use_for_layer(); !program) return program.error();
    glBindTexture(GL_TEXTURE_2D, layer);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

}  // namespace kitloft::detail
