#include "draw_gl/programs.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include <kitloft/assets/detail/watch.hpp>

#include "draw_gl/custom_drawing.hpp"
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
    vec2 position = place.xy - (1.0 - mode.y) / 128.0;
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

constexpr std::string_view effect_code = R"(
uniform float kitloft_target_height;
vec4 effect(vec2 uv);

vec2 source_size() { return max(kitloft_limits.zw - kitloft_limits.xy + 1.0, 1.0); }
vec2 target_position() { return vec2(gl_FragCoord.x, kitloft_target_height - gl_FragCoord.y); }

vec4 source(vec2 uv) {
    vec4 found = kitloft_sample(kitloft_limits.xy - 0.5 + uv * source_size());
    return found.a > 0.0 ? vec4(found.rgb / found.a, found.a) : found;
}

void main() {
    vec4 color = clamp(effect((kitloft_texel.xy - kitloft_limits.xy + 0.5) / source_size()), 0.0, 1.0);
    kitloft_pixel = vec4(color.rgb * color.a, color.a) * kitloft_tint;
}
)";

std::vector<BatchProgram::UserUniform> user_uniforms(const gl::Shader& shader) {
    constexpr std::array<GLenum, 4> types{GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4};
    GLint count = 0;
    GLint longest = 0;
    glGetProgramiv(shader.id(), GL_ACTIVE_UNIFORMS, &count);
    glGetProgramiv(shader.id(), GL_ACTIVE_UNIFORM_MAX_LENGTH, &longest);
    std::vector<BatchProgram::UserUniform> uniforms;
    for (GLint index = 0; index < count; ++index) {
        std::string name(longest, '\0');
        GLsizei length = 0;
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveUniform(shader.id(), index, longest, &length, &elements, &type, name.data());
        name.resize(length);
        const auto found = std::ranges::find(types, type);
        const int location = shader.location(name.c_str());
        if (found == types.end() || location < 0 || name.starts_with("kitloft_")) continue;
        std::array<GLfloat, 4> value{};
        glGetUniformfv(shader.id(), location, value.data());
        const int components = static_cast<int>(found - types.begin()) + 1;
        uniforms.push_back({{std::move(name), {value[0], value[1], value[2], value[3]}, components}, location});
    }
    return uniforms;
}

Result<BatchProgram> build(int texture_count, std::string_view main_code, const ShaderText& own_code) {
    const std::string prelude = "#define KITLOFT_TEXTURES " + std::to_string(texture_count) +
                                std::string{sampling_code} + std::string{main_code};
    Result<gl::Shader> shader = link_shader({*shader_text(vertex_code, "the renderer's code")}, {own_code, prelude});
    if (!shader) return with_place(shader.error());

    BatchProgram program{std::move(*shader), texture_count};
    program.to_clip = program.shader.location("kitloft_to_clip");
    program.to_uv = program.shader.location("kitloft_to_uv");
    program.target_height = program.shader.location("kitloft_target_height");
    program.user_uniforms = user_uniforms(program.shader);
    constexpr std::array<GLint, max_batch_textures> units{0, 1, 2, 3, 4, 5, 6, 7};
    glUseProgram(program.shader.id());
    glUniform1iv(program.shader.location("kitloft_textures"), texture_count, units.data());
    return program;
}

void set_uniforms(const BatchProgram& program, const EffectState& effect) {
    for (const auto& [initial, location] : program.user_uniforms) {
        const auto given = std::ranges::find(effect.uniforms, initial.name, &EffectUniform::name);
        const bool fits = given != effect.uniforms.end() && given->components == initial.components;
        const glm::vec4 value = fits ? given->value : initial.value;
        if (initial.components == 1) glUniform1f(location, value.x);
        if (initial.components == 2) glUniform2f(location, value.x, value.y);
        if (initial.components == 3) glUniform3f(location, value.x, value.y, value.z);
        if (initial.components == 4) glUniform4f(location, value.x, value.y, value.z, value.w);
    }
}

}  // namespace

const BatchProgram* BatchPrograms::find(const EffectState& effect) {
    const auto* ours = dynamic_cast<const GlEffect*>(effect.shader.get());
    if (ours == nullptr || !ours->code.ready()) return nullptr;
    CompiledEffect& compiled = effects_[ours->code.get()];
    if (compiled.version != ours->code.version()) {
        compiled.life = watch_asset(ours->code);
        compiled.version = ours->code.version();
        Result<BatchProgram> program = build(1, effect_code, ours->code->text);
        if (program) {
            compiled.last_good = std::move(*program);
        } else {
            log_.write(LogLevel::error, program.error().message);
        }
    }
    return compiled.last_good ? &*compiled.last_good : nullptr;
}

Result<const BatchProgram*> BatchPrograms::use(const TriangleBatch& batch) {
    if (const BatchProgram* program = batch.effect != nullptr ? find(*batch.effect) : nullptr) {
        glUseProgram(program->shader.id());
        set_uniforms(*program, *batch.effect);
        return program;
    }
    const std::size_t texture_count = std::bit_ceil(batch.texture_count);
    std::optional<BatchProgram>& plain = plain_[std::countr_zero(texture_count)];
    if (!plain) {
        Result<BatchProgram> program =
            build(static_cast<int>(texture_count), plain_code, {.files = {"the renderer's code"}});
        if (!program) return Error{program.error().message, ErrorCode::device};
        plain = std::move(*program);
    }
    glUseProgram(plain->shader.id());
    return &*plain;
}

void BatchPrograms::sweep() {
    std::erase_if(effects_, [](const auto& entry) { return entry.second.life.expired(); });
}

}  // namespace kitloft::detail
