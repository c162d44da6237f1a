#include "draw_gl/programs.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include <kitloft/assets/detail/watch.hpp>

#include "draw_gl/custom_drawing.hpp"
#include "draw_gl/model_code.hpp"
#include "gl/context.hpp"
#include "gl/program.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view vertex_code = R"(
layout(location = 0) in vec4 place;   // position, texel
layout(location = 1) in vec4 limits;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 mode;    // textured, linear, additive, texture
uniform vec4 kitloft_to_clip;
out vec4 kitloft_texel;               // texel, 0 for plain or 1 for nearest or 2 for linear, texture
out vec4 kitloft_tint;
flat out vec4 kitloft_limits;

void main() {
    // On a half pixel, edges and texel borders fall exactly on the sample points, where rounding would decide each one
    // differently. A nudge too small to see has them all go the same way.
    vec2 position = place.xy - (1.0 - mode.y) / float(KITLOFT_NUDGES_PER_PIXEL);
    gl_Position = vec4(position * kitloft_to_clip.xy + kitloft_to_clip.zw, 0.0, 1.0);
    kitloft_texel = vec4(place.zw, mode.x + mode.y, mode.w);
    // With premultiplied blending, a colour that covers nothing is added.
    kitloft_tint = vec4(color.rgb, 1.0 - mode.z) * color.a;
    kitloft_limits = limits + vec4(0.5, 0.5, -0.5, -0.5);
}
)";

// Every texture is filtered linearly. Sampling the centre of a texel is then nearest filtering, and never going past
// the centres of the outermost texels keeps the neighbours out.
constexpr std::string_view sampling_code = R"(
in vec4 kitloft_texel;
in vec4 kitloft_tint;
flat in vec4 kitloft_limits;
uniform sampler2D kitloft_textures[KITLOFT_TEXTURES];
uniform vec4 kitloft_to_uv[KITLOFT_TEXTURES];
out vec4 kitloft_pixel;

#define KITLOFT_FETCH(n) textureLod(kitloft_textures[n], at * kitloft_to_uv[n].xy + kitloft_to_uv[n].zw, 0.0)
#define KITLOFT_EITHER(n, below, from) (kitloft_texel.w < float(n) - 0.5 ? below : from)
#define KITLOFT_PAIR(n) KITLOFT_EITHER(n + 1, KITLOFT_FETCH(n), KITLOFT_FETCH(n + 1))
#define KITLOFT_FOUR(n) KITLOFT_EITHER(n + 2, KITLOFT_PAIR(n), KITLOFT_PAIR(n + 2))

vec4 kitloft_sample(vec2 texel) {
    vec2 at = clamp(kitloft_texel.z > 1.5 ? texel : floor(texel) + 0.5, kitloft_limits.xy, kitloft_limits.zw);
#if KITLOFT_TEXTURES == 1
    vec4 found = KITLOFT_FETCH(0);
#elif KITLOFT_TEXTURES == 2
    vec4 found = KITLOFT_PAIR(0);
#elif KITLOFT_TEXTURES == 4
    vec4 found = KITLOFT_FOUR(0);
#else
    vec4 found = KITLOFT_EITHER(4, KITLOFT_FOUR(0), KITLOFT_FOUR(4));
#endif
    return kitloft_texel.z > 0.5 ? found : vec4(1.0);
}
)";

constexpr std::string_view plain_code = R"(
void main() { kitloft_pixel = kitloft_sample(kitloft_texel.xy) * kitloft_tint; }
)";

constexpr std::string_view any_effect_code = R"(
uniform float kitloft_target_height;
vec4 effect(vec2 uv);
vec2 target_position() { return vec2(gl_FragCoord.x, kitloft_target_height - gl_FragCoord.y); }
)";

constexpr std::string_view effect_code = R"(
vec2 source_size() { return max(kitloft_limits.zw - kitloft_limits.xy + 1.0, 1.0); }

vec4 source(vec2 uv) {
    vec4 found = kitloft_sample(kitloft_limits.xy - 0.5 + uv * source_size());
    return found.a > 0.0 ? vec4(found.rgb / found.a, found.a) : found;
}

void main() {
    vec4 color = clamp(effect((kitloft_texel.xy - kitloft_limits.xy + 0.5) / source_size()), 0.0, 1.0);
    kitloft_pixel = vec4(color.rgb * color.a, color.a) * kitloft_tint;
}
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
    constexpr std::array<GLint, max_batch_textures> units{0, 1, 2, 3, 4, 5, 6, 7};
    glUniform1iv(program.shader.location("kitloft_textures"), texture_count, units.data());
    return program;
}

Result<BatchProgram> build_for_triangles(int texture_count, const ShaderText* effect) {
    std::string prelude = "#define KITLOFT_TEXTURES " + std::to_string(texture_count);
    prelude += sampling_code;
    effect != nullptr ? prelude.append(any_effect_code).append(effect_code) : prelude.append(plain_code);
    // The rasteriser would round away a nudge finer than its grid, which may be as coarse as a sixteenth of a pixel.
    const int nudges_per_pixel = 1 << std::clamp(gl_integer(GL_SUBPIXEL_BITS), 4, 7);
    const std::string vertex = "#define KITLOFT_NUDGES_PER_PIXEL " + std::to_string(nudges_per_pixel);
    return link_program(vertex + std::string{vertex_code}, prelude, effect, texture_count);
}

Result<BatchProgram> build_for_models(bool discards, const ShaderText* effect) {
    std::string prelude = discards ? "#define KITLOFT_DISCARDS 1" : "#define KITLOFT_DISCARDS 0";
    prelude.append(model_code::color_space).append(model_code::surface);
    effect != nullptr ? prelude.append(any_effect_code).append(model_code::effect) : prelude.append(model_code::plain);
    return link_program(std::string{model_code::color_space}.append(model_code::vertex), prelude, effect, 1);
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

const BatchProgram* BatchPrograms::use_effect(const EffectState* effect, bool for_models) {
    const auto* ours = effect != nullptr ? dynamic_cast<const GlEffect*>(effect->shader.get()) : nullptr;
    if (ours == nullptr || !ours->code.ready()) return nullptr;
    EffectPrograms& programs = effects_[ours->code.get()];
    CompiledEffect& compiled = for_models ? programs.for_models : programs.for_triangles;
    if (compiled.version != ours->code.version()) {
        programs.lifetime = watch_asset(ours->code);
        compiled.version = ours->code.version();
        const ShaderText* text = &ours->code->text;
        Result<BatchProgram> program = for_models ? build_for_models(true, text) : build_for_triangles(1, text);
        if (program) {
            compiled.last_good = std::move(*program);
            compiled.uniforms = EffectUniforms{compiled.last_good->shader, text->code};
        } else {
            log_.write(LogLevel::error, program.error().message);
        }
    }
    if (!compiled.last_good) return nullptr;
    glUseProgram(compiled.last_good->shader.id());
    for (const std::string& problem : compiled.uniforms.apply(*effect)) {
        // What follows the first sentence is advice, which may differ from one version to the next.
        if (!programs.warnings.insert(problem.substr(0, problem.rfind(". "))).second) continue;
        log_.write(LogLevel::warning, std::string{ours->code.path()} + ": " + problem);
    }
    return &*compiled.last_good;
}

Result<const BatchProgram*> BatchPrograms::use(const TriangleBatch& batch) {
    if (const BatchProgram* program = use_effect(batch.effect, false)) return program;
    const std::size_t texture_count = std::bit_ceil(batch.texture_count);
    return use_own(plain_[std::countr_zero(texture_count)],
                   [&] { return build_for_triangles(static_cast<int>(texture_count), nullptr); });
}

Result<const BatchProgram*> BatchPrograms::use_for_models(const EffectState* effect, bool discards) {
    if (const BatchProgram* program = use_effect(effect, true)) return program;
    return use_own(plain_for_models_[discards ? 1 : 0], [&] { return build_for_models(discards, nullptr); });
}

Result<const BatchProgram*> BatchPrograms::use_for_layer() {
    return use_own(layer_, [] { return link_program(model_code::layer, model_code::layer, nullptr, 1); });
}

void BatchPrograms::sweep() {
    std::erase_if(effects_, [](const auto& entry) { return entry.second.lifetime.expired(); });
}

}  // namespace kitloft::detail
