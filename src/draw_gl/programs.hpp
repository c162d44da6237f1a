#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include <kitloft/core/log.hpp>
#include <kitloft/gl/shader.hpp>

#include "draw/device.hpp"
#include "draw_gl/effect_textures.hpp"
#include "draw_gl/effect_uniforms.hpp"

namespace kitloft::detail {

/// A program that draws primitives, or models.
struct BatchProgram {
    gl::Shader shader;
    int texture_count = 0;
    int to_clip = -1;  ///< A vec4: the scale and offset from the target's pixels to clip space. For models, a mat4.
    int to_uv = -1;    ///< A vec4 for each texture: the same from its texels.
    int target_height = -1;
    int first_texel = -1;
    int texture_ids = -1;
    int mipmapped = -1;
};

/// What a program for models is compiled for.
struct ModelProgramKind {
    bool posed = false;
    bool shadowed = false;  ///< It reads a shadow map.
    bool discards = false;  ///< One that never discards a pixel lets the device test depth before shading.

    static constexpr std::size_t count = 8;
    [[nodiscard]] std::size_t number() const noexcept {
        return (posed ? 1 : 0) + (shadowed ? 2 : 0) + (discards ? 4 : 0);
    }
};

/// The renderer's programs, each compiled when it is first needed: its own, and those of effects.
class BatchPrograms {
public:
    BatchPrograms(Log log, GlEffectTextures& effect_textures) noexcept
        : log_(std::move(log)), effect_textures_(effect_textures) {}

    /// Makes the batch's program current, with its effect's uniforms set and textures bound.
    Result<const BatchProgram*> use(const PrimitiveBatch& batch);
    /// The same for models.
    Result<const BatchProgram*> use_for_models(const EffectState* effect, ModelProgramKind kind);
    /// For drawing models into a shadow map.
    Result<const BatchProgram*> use_for_casters(ModelProgramKind kind);
    Result<const BatchProgram*> use_for_layer();

    /// Drops the programs of effects whose code has been freed.
    void sweep();

private:
    struct CompiledEffect {
        std::uint32_t version = 0;
        std::optional<BatchProgram> last_good;
        EffectUniforms uniforms;  ///< Those of `last_good`.
    };

    struct EffectPrograms {
        std::weak_ptr<const void> lifetime;
        CompiledEffect for_primitives;
        std::array<CompiledEffect, ModelProgramKind::count> for_models;
        std::set<std::string> warnings;  ///< Those logged, for any version.
    };

    /// Null, with nothing done, if there is no effect or no version of it has compiled.
    const BatchProgram* use_effect(const EffectState* effect, std::optional<ModelProgramKind> for_models);

    Log log_;
    GlEffectTextures& effect_textures_;
    /// Without mipmaps and with, for 1, 2, 4 and 8 textures. A software rasteriser samples all that a program might,
    /// whichever is chosen.
    std::array<std::array<std::optional<BatchProgram>, 4>, 2> plain_;
    std::unordered_map<const void*, EffectPrograms> effects_;
    std::array<std::optional<BatchProgram>, ModelProgramKind::count> plain_for_models_;
    std::array<std::optional<BatchProgram>, ModelProgramKind::count> for_casters_;
    std::optional<BatchProgram> layer_;
};

}  // namespace kitloft::detail
