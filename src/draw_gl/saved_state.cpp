#include "draw_gl/saved_state.hpp"

#include <span>

namespace kitloft::detail {
namespace {

// clang-format off
constexpr auto all_switches = std::to_array<GLenum>({
    GL_DITHER, GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
#ifndef __EMSCRIPTEN__
    GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH,
#endif
});
// clang-format on

std::span<const GLenum> switch_names(bool desktop) noexcept {
    constexpr std::size_t in_opengl_es = 9;
    return std::span{all_switches}.first(desktop ? all_switches.size() : in_opengl_es);
}

#ifdef __EMSCRIPTEN__

void set_depth_range(GLfloat from, GLfloat to) noexcept {
    glDepthRangef(from, to);
}

std::optional<GLint> get_polygon_mode() noexcept {
    return std::nullopt;
}

void set_polygon_mode(std::optional<GLint> /*mode*/) noexcept {}

#else

void set_depth_range(GLfloat from, GLfloat to) noexcept {
    epoxy_is_desktop_gl() ? glDepthRange(from, to) : glDepthRangef(from, to);
}

std::optional<GLint> get_polygon_mode() noexcept {
    std::array<GLint, 2> modes{};
    glGetIntegerv(GL_POLYGON_MODE, modes.data());
    return modes[0] != GL_FILL ? std::optional{modes[0]} : std::nullopt;
}

void set_polygon_mode(std::optional<GLint> mode) noexcept {
    glPolygonMode(GL_FRONT_AND_BACK, mode.value_or(GL_FILL));
}

#endif

}  // namespace

GlDepthState GlDepthState::query() noexcept {
    GlDepthState state{gl_integer(GL_DEPTH_FUNC), gl_integer(GL_CULL_FACE_MODE), gl_integer(GL_FRONT_FACE),
                       gl_integer(GL_DEPTH_WRITEMASK) != 0, glIsEnabled(GL_POLYGON_OFFSET_FILL) != GL_FALSE};
    glGetFloatv(GL_DEPTH_RANGE, state.range.data());
    return state;
}

void GlDepthState::restore() const noexcept {
    set_depth_range(range[0], range[1]);
    set_gl_switch(GL_POLYGON_OFFSET_FILL, offset);
    glDepthFunc(function);
    glDepthMask(writes ? GL_TRUE : GL_FALSE);
    glCullFace(culled);
    glFrontFace(front);
}

GlState GlState::query(bool desktop) noexcept {
    GlState state{.storage = GlPixelStorage::query(),
                  .program = gl_integer(GL_CURRENT_PROGRAM),
                  .vertex_array = gl_integer(GL_VERTEX_ARRAY_BINDING),
                  .array_buffer = gl_integer(GL_ARRAY_BUFFER_BINDING),
                  .draw_framebuffer = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING),
                  .read_framebuffer = gl_integer(GL_READ_FRAMEBUFFER_BINDING),
                  .active_texture = gl_integer(GL_ACTIVE_TEXTURE),
                  .blend_factors = {gl_integer(GL_BLEND_SRC_RGB), gl_integer(GL_BLEND_DST_RGB),
                                    gl_integer(GL_BLEND_SRC_ALPHA), gl_integer(GL_BLEND_DST_ALPHA)},
                  .blend_equations = {gl_integer(GL_BLEND_EQUATION_RGB), gl_integer(GL_BLEND_EQUATION_ALPHA)},
                  .polygon_mode = desktop ? get_polygon_mode() : std::nullopt};
    for (std::size_t at = 0; const GLenum name : switch_names(desktop)) {
        state.switches[at++] = glIsEnabled(name) != GL_FALSE;
    }
    for (GLuint unit = 0; unit < used_texture_units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        state.textures[unit] = gl_integer(GL_TEXTURE_BINDING_2D);
        state.samplers[unit] = gl_integer(GL_SAMPLER_BINDING);
    }
    glGetIntegerv(GL_VIEWPORT, state.viewport.data());
    glGetIntegerv(GL_SCISSOR_BOX, state.scissor.data());
    glGetBooleanv(GL_COLOR_WRITEMASK, state.color_mask.data());
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state.clear_color.data());
    return state;
}

void GlState::restore(bool desktop) const noexcept {
    for (std::size_t at = 0; const GLenum name : switch_names(desktop)) set_gl_switch(name, switches[at++]);
    for (GLuint unit = 0; unit < used_texture_units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[unit]);
        glBindSampler(unit, samplers[unit]);
    }
    glActiveTexture(active_texture);
    // A program deleted while in use, as a reloaded shader's is, went for good when ours took its place.
    glUseProgram(program != 0 && glIsProgram(program) != GL_FALSE ? program : 0);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, array_buffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    glBlendFuncSeparate(blend_factors[0], blend_factors[1], blend_factors[2], blend_factors[3]);
    glBlendEquationSeparate(blend_equations[0], blend_equations[1]);
    glColorMask(color_mask[0], color_mask[1], color_mask[2], color_mask[3]);
    glClearColor(clear_color[0], clear_color[1], clear_color[2], clear_color[3]);
    if (desktop) set_polygon_mode(polygon_mode);
    storage.apply();
}

bool GlState::is_initial() const noexcept {
    return *this == GlState{.viewport = viewport, .scissor = scissor};
}

void SavedGlState::prepare_for_drawing() const noexcept {
    for (const GLenum name : switch_names(desktop_)) set_gl_switch(name, name == GL_BLEND || name == GL_SCISSOR_TEST);
    for (GLuint unit = 0; unit < used_texture_units; ++unit) glBindSampler(unit, 0);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (desktop_) set_polygon_mode(std::nullopt);
    GlPixelStorage{}.apply();
}

void SavedGlState::give_back_primitives_unit() const noexcept {
    glActiveTexture(GL_TEXTURE0 + primitives_texture_unit);
    glBindTexture(GL_TEXTURE_2D, state_.textures[primitives_texture_unit]);
    glBindSampler(primitives_texture_unit, state_.samplers[primitives_texture_unit]);
}

DepthScope::DepthScope(const GlDepthState& before, bool mirrored) noexcept : before_(before) {
    GlDepthState{.function = GL_LEQUAL, .front = mirrored ? GL_CW : GL_CCW}.restore();
    glEnable(GL_DEPTH_TEST);
    constexpr GLfloat farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

ModelUnitsScope::ModelUnitsScope() noexcept {
    for (GLuint i = 0; i < textures_.size(); ++i) {
        glActiveTexture(GL_TEXTURE0 + poses_texture_unit + i);
        textures_[i] = gl_integer(GL_TEXTURE_BINDING_2D);
        samplers_[i] = gl_integer(GL_SAMPLER_BINDING);
        glBindSampler(poses_texture_unit + i, 0);
    }
    glActiveTexture(GL_TEXTURE0);
}

ModelUnitsScope::~ModelUnitsScope() {
    for (GLuint i = 0; i < textures_.size(); ++i) {
        bind_to_unit(poses_texture_unit + i, textures_[i]);
        glBindSampler(poses_texture_unit + i, samplers_[i]);
    }
}

void bind_to_unit(GLuint unit, GLuint texture) noexcept {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace kitloft::detail
