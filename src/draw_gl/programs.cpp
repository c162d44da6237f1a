#include "draw_gl/programs.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include <kitloft/assets/detail/watch.hpp>

#include "draw_gl/custom_drawing.hpp"
#include "draw_gl/data_rows.hpp"
#include "draw_gl/model_code.hpp"
#include "draw_gl/primitive_code.hpp"
#include "draw_gl/saved_state.hpp"
#include "gl/context.hpp"
#include "gl/program.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view any_effect_code = R"(
uniform float kitloft_target_height;
vec4 effect(vec2 uv);
vec2 target_position() { return vec2(gl_FragCoord.x, kitloft_target_height - gl_FragCoord.y); }
)";

/// The fragment stage is `prelude`, then the code of the `effect` if there is one.
Result<BatchProgram> link_program(std::string_view vertex, std::string_view prelude, const ShaderText* effect,
                                  int texture_count) {
    const std::string name = "the renderer's code";
    const ShaderText none{.files = {name}};
    Result<gl::Shader> shader =
        link_shader({*shader_text(vertex, name)}, {effect != nullptr ? *effect : none, prelude});
    if (!shader) return with_place(shader.error());

    BatchProgram program{std::move(*shader), texture_count};
    // Emscripten can read a uniform only of the program in use, as `EffectUniforms` goes on to do.
    glUseProgram(program.shader.id());
    program.to_clip = program.shader.location("kitloft_to_clip");
    program.to_uv = program.shader.location("kitloft_to_uv");
    program.target_height = program.shader.location("kitloft_target_height");
    program.first_texel = program.shader.location("kitloft_first_texel");
    program.texture_ids = program.shader.location("kitloft_texture_ids");
    program.mipmapped = program.shader.location("kitloft_mipmapped");
    glUniform1i(program.shader.location("kitloft_frame"), primitives_texture_unit);
    constexpr std::array<GLint, max_batch_textures> units{0, 1, 2, 3, 4, 5, 6, 7};
    glUniform1iv(program.shader.location("kitloft_textures"), texture_count, units.data());
    return program;
}

Result<BatchProgram> build_for_primitives(int texture_count, bool mipmaps, const ShaderText* effect) {
    // The rasteriser would round away a nudge finer than its grid, which may be as coarse as a sixteenth of a pixel.
    const int nudges_per_pixel = 1 << std::clamp(gl_integer(GL_SUBPIXEL_BITS), 4, 7);
    const std::string settings = "#define KITLOFT_TEXTURES " + std::to_string(texture_count) +
                                 "\n#define KITLOFT_MIPMAPS " + (mipmaps ? "1" : "0") +
                                 "\n#define KITLOFT_NUDGES_PER_PIXEL " + std::to_string(nudges_per_pixel);
    std::string prelude = settings + std::string{primitive_code::sampling};
    effect != nullptr ? prelude.append(any_effect_code).append(primitive_code::effect)
                      : prelude.append(primitive_code::plain);
    return link_program(settings + data_row_code().append(primitive_code::vertex), prelude, effect, texture_count);
}

Result<BatchProgram> link_for_models(ModelProgramKind kind, const std::string& fragment, const ShaderText* effect) {
    std::string shared;
    for (const auto& [name, on] :
         {std::pair{"POSED", kind.posed}, {"SHADOWED", kind.shadowed}, {"DISCARDS", kind.discards}}) {
        shared.append("#define KITLOFT_").append(name).append(on ? " 1\n" : " 0\n");
    }
    shared.append(model_code::color_space);
    Result<BatchProgram> program =
        link_program(shared + data_row_code().append(model_code::deformation).append(model_code::vertex),
                     shared + fragment, effect, 1);
    if (!program) return program;
    glUniform1i(program->shader.location("kitloft_poses"), poses_texture_unit);
    glUniform1i(program->shader.location("kitloft_extras"), deformation_texture_unit);
    glUniform1i(program->shader.location("kitloft_shadow_map"), shadow_texture_unit);
    return program;
}

Result<BatchProgram> build_for_models(ModelProgramKind kind, const ShaderText* effect) {
    std::string fragment{model_code::surface};
    effect != nullptr ? fragment.append(any_effect_code).append(model_code::effect)
                      : fragment.append(model_code::plain);
    return link_for_models(kind, fragment, effect);
}

/// Makes one of the renderer's own programs current, building it the first time.
template <class Build>
Result<const BatchProgram*> use_own(std::optional<BatchProgram>& kept, Build build) {
    if (!kept) {
        Result<BatchProgram> program = build();
        if (!program) return Error{program.error().message, ErrorCode::device};
        kept = std::move(*program);
    }
    glUseProgram(kept->shader.id());
    return &*kept;
}

}  // namespace

const BatchProgram* BatchPrograms::use_effect(const EffectState* effect, std::optional<ModelProgramKind> for_models) {
    effect_textures_.unbind();
    const auto* ours = effect != nullptr ? dynamic_cast<const GlEffect*>(effect->shader.get()) : nullptr;
    if (ours == nullptr || !ours->code.ready()) return nullptr;
    EffectPrograms& programs = effects_[ours->code.get()];
    CompiledEffect& compiled = for_models ? programs.for_models[for_models->number()] : programs.for_primitives;
    if (compiled.version != ours->code.version()) {
        programs.lifetime = watch_asset(ours->code);
        compiled.version = ours->code.version();
        const ShaderText* text = &ours->code->text;
        Result<BatchProgram> program =
            for_models ? build_for_models(*for_models, text) : build_for_primitives(1, true, text);
        if (program) {
            compiled.last_good = std::move(*program);
            compiled.uniforms = EffectUniforms{compiled.last_good->shader, text->code};
        } else {
            log_.write(LogLevel::error, program.error().message);
        }
    }
    if (!compiled.last_good) return nullptr;
    glUseProgram(compiled.last_good->shader.id());
    effect_textures_.bind(*effect);
    for (const std::string& problem : compiled.uniforms.apply(*effect)) {
        // What follows the first sentence is advice, which may differ from one version to the next.
        if (!programs.warnings.insert(problem.substr(0, problem.rfind(". "))).second) continue;
        log_.write(LogLevel::warning, std::string{ours->code.path()} + ": " + problem);
    }
    return &*compiled.last_good;
}

Result<const BatchProgram*> BatchPrograms::use(const PrimitiveBatch& batch) {
    if (const BatchProgram* program = use_effect(batch.effect, std::nullopt)) return program;
    const std::size_t texture_count = std::bit_ceil(batch.texture_count);
    const bool mipmaps = std::ranges::any_of(batch.textures, &Texture::mipmapped);
    return use_own(plain_[mipmaps ? 1 : 0][std::countr_zero(texture_count)],
                   [&] { return build_for_primitives(static_cast<int>(texture_count), mipmaps, nullptr); });
}

Result<const BatchProgram*> BatchPrograms::use_for_models(const EffectState* effect, ModelProgramKind kind) {
    if (const BatchProgram* program = use_effect(effect, ModelProgramKind{kind.posed, kind.shadowed, true}))
        return program;
    return use_own(plain_for_models_[kind.number()], [&] { return build_for_models(kind, nullptr); });
}

Result<const BatchProgram*> BatchPrograms::use_for_casters(ModelProgramKind kind) {
    return use_own(for_casters_[kind.number()],
                   [&] { return link_for_models(kind, std::string{model_code::caster}, nullptr); });
}

Result<const BatchProgram*> BatchPrograms::use_for_layer() {
    return use_own(layer_, [] { return link_program(model_code::layer, model_code::layer, nullptr, 1); });
}

void BatchPrograms::sweep() {
    std::erase_if(effects_, [](const auto& entry) { return entry.second.lifetime.expired(); });
}

}  // namespace kitloft::detail
