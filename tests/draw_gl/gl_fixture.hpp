#pragma once

#include <epoxy/gl.h>

#include <kitloft/draw_gl.hpp>

#include "draw/renderer_suite.hpp"
#include "support/gl_context.hpp"

namespace drawing_test {

using support::GlApi;
using support::GlContext;

/// Also checks that the test caused no OpenGL error.
template <GlApi api>
std::shared_ptr<void> open_context() {
    return {new GlContext{64, 64, api}, [](const GlContext* context) {
                EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR));
                delete context;
            }};
}

inline Result<Renderer> make_in_context(void* /*context*/, const RendererOptions& options) {
    return make_gl_renderer(options);
}

#ifdef __EMSCRIPTEN__
inline const auto back_ends = testing::Values(BackEnd{"WebGL", open_context<GlApi::es>, make_in_context});
#elif defined(__linux__)
inline const auto back_ends = testing::Values(BackEnd{"OpenGL", open_context<GlApi::desktop>, make_in_context},
                                              BackEnd{"OpenGLES", open_context<GlApi::es>, make_in_context});
#else
inline const auto back_ends = testing::Values(BackEnd{"OpenGL", open_context<GlApi::desktop>, make_in_context});
#endif

class Gl : public Pixels {
protected:
    Gl() { gl::add_effect_loader(*assets); }

    Effect effect(std::string_view code) {
        files->write("effect.glsl", code);
        return gl::make_effect(assets->load_now<gl::EffectCode>("effect.glsl"));
    }
};

/// Counts the live objects of one kind, such as with `glIsTexture`. Emscripten numbers those of all kinds and contexts
/// in one series.
template <class Test>
int count_objects(Test is_of_kind) {
    GLuint newest = 0;
    glGenBuffers(1, &newest);
    glDeleteBuffers(1, &newest);
    int count = 0;
    for (GLuint name = newest > 100 ? newest - 100 : 1; name < newest + 100; ++name) count += is_of_kind(name);
    return count;
}

/// Sets state that would ruin our drawing, as a 3D engine might leave it.
inline void set_awkward_state() {
    for (const GLenum name : {GL_DEPTH_TEST, GL_CULL_FACE, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD}) glEnable(name);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
#ifdef __EMSCRIPTEN__
    glDepthRangef(1, 1);
#else
    epoxy_is_desktop_gl() ? glDepthRange(1, 0) : glDepthRangef(1, 0);
    if (epoxy_is_desktop_gl()) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
#endif
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glClearColor(0, 1, 0, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 9);
    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    std::array<GLuint, 5> names{};
    glGenBuffers(1, &names[0]);
    for (const GLenum use : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        glBindBuffer(use, names[0]);
    glGenVertexArrays(1, &names[1]);
    glBindVertexArray(names[1]);
    glGenSamplers(1, &names[2]);
    glBindSampler(0, names[2]);
    glGenTextures(1, &names[3]);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, names[3]);
    glGenFramebuffers(1, &names[4]);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, names[4]);
}

inline std::vector<GLint> current_state() {
    std::vector<GLint> state;
    for (const GLenum name : {GL_DEPTH_TEST,
                              GL_CULL_FACE,
                              GL_CULL_FACE_MODE,
                              GL_FRONT_FACE,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_WRITEMASK,
                              GL_DEPTH_RANGE,
                              GL_POLYGON_OFFSET_FILL,
                              GL_RENDERBUFFER_BINDING,
                              GL_STENCIL_TEST,
                              GL_RASTERIZER_DISCARD,
                              GL_BLEND,
                              GL_SCISSOR_TEST,
                              GL_VIEWPORT,
                              GL_SCISSOR_BOX,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_COLOR_WRITEMASK,
                              GL_COLOR_CLEAR_VALUE,
                              GL_UNPACK_ROW_LENGTH,
                              GL_PACK_SKIP_ROWS,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_PIXEL_PACK_BUFFER_BINDING,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_SAMPLER_BINDING,
                              GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_CURRENT_PROGRAM,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING}) {
        state.resize(state.size() + 4);
        glGetIntegerv(name, &state[state.size() - 4]);
    }
    return state;
}

}  // namespace drawing_test
