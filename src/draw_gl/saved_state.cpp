#include "draw_gl/saved_state.hpp"

#include <span>

namespace kitloft::detail {
namespace {

constexpr std::array<GLenum, 13> all_switches{
    GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_DITHER,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
    // OpenGL ES lacks the rest.
    GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH};

std::span<const GLenum> switches(bool desktop) noexcept {
    return std::span{all_switches}.first(all_switches.size() - (desktop ? 0 : 4));
}

void set_depth_range(GLfloat from, GLfloat to) noexcept {
    epoxy_is_desktop_gl() ? glDepthRange(from, to) : glDepthRangef(from, to);
}

}  // namespace

SavedGlState::SavedGlState(bool desktop) noexcept : desktop_(desktop) {
    for (std::size_t at = 0; const GLenum name : switches(desktop_)) switches_[at++] = glIsEnabled(name);
    for (GLuint unit = 0; unit < max_batch_textures; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        textures_[unit] = gl_integer(GL_TEXTURE_BINDING_2D);
        samplers_[unit] = gl_integer(GL_SAMPLER_BINDING);
    }
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetIntegerv(GL_SCISSOR_BOX, scissor_.data());
    glGetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
    glGetFloatv(GL_COLOR_CLEAR_VALUE, clear_color_.data());
    if (desktop_) glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
}

SavedGlState::~SavedGlState() {
    for (std::size_t at = 0; const GLenum name : switches(desktop_)) set_gl_switch(name, switches_[at++] != GL_FALSE);
    for (GLuint unit = 0; unit < max_batch_textures; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures_[unit]);
        glBindSampler(unit, samplers_[unit]);
    }
    glActiveTexture(active_texture_);
    // A program deleted while in use, as a reloaded shader's is, went for good when ours took its place.
    glUseProgram(glIsProgram(program_) != GL_FALSE ? program_ : 0);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    glBlendFuncSeparate(blend_factors_[0], blend_factors_[1], blend_factors_[2], blend_factors_[3]);
    glBlendEquationSeparate(blend_equations_[0], blend_equations_[1]);
    glColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
    glClearColor(clear_color_[0], clear_color_[1], clear_color_[2], clear_color_[3]);
    if (desktop_) glPolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
}

void SavedGlState::prepare_for_drawing() const noexcept {
    for (const GLenum name : switches(desktop_)) set_gl_switch(name, name == GL_BLEND || name == GL_SCISSOR_TEST);
    for (GLuint unit = 0; unit < max_batch_textures; ++unit) glBindSampler(unit, 0);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (desktop_) glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    TightPixels::apply();
}

DepthScope::DepthScope(bool mirrored) noexcept {
    glGetFloatv(GL_DEPTH_RANGE, range_.data());
    set_depth_range(0, 1);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glCullFace(GL_BACK);
    glFrontFace(mirrored ? GL_CW : GL_CCW);
    constexpr GLfloat farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

DepthScope::~DepthScope() {
    set_depth_range(range_[0], range_[1]);
    set_gl_switch(GL_POLYGON_OFFSET_FILL, offset_);
    glDepthFunc(function_);
    glDepthMask(writes_ ? GL_TRUE : GL_FALSE);
    glCullFace(culled_);
    glFrontFace(front_);
}

}  // namespace kitloft::detail
