#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include <kitloft/draw_gl.hpp>

#include "draw/renderer_suite.hpp"
#include "support/gl_context.hpp"

namespace drawing_test {
namespace {

using support::GlApi;
using support::GlContext;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Also checks that the test caused no OpenGL error.
template <GlApi api>
std::shared_ptr<void> open_context() {
    return {new GlContext{64, 64, api}, [](const GlContext* context) {
                EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR));
                delete context;
            }};
}

const auto back_ends = testing::Values(BackEnd{"OpenGL", open_context<GlApi::desktop>, make_gl_renderer},
                                       BackEnd{"OpenGLES", open_context<GlApi::es>, make_gl_renderer});

class Gl : public Pixels {
protected:
    Gl() { gl::add_effect_loader(*assets); }

    Effect effect(std::string_view code) {
        files->write("effect.glsl", code);
        return gl::make_effect(assets->load_now<gl::EffectCode>("effect.glsl"));
    }
};

INSTANTIATE_TEST_SUITE_P(, Pixels, back_ends);
INSTANTIATE_TEST_SUITE_P(, Gl, back_ends);

/// Sets state that would ruin 2D drawing, as a 3D engine might leave it.
void set_awkward_state() {
    for (const GLenum name : {GL_DEPTH_TEST, GL_CULL_FACE, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD}) glEnable(name);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glCullFace(GL_FRONT_AND_BACK);
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glClearColor(0, 1, 0, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 9);
    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    if (epoxy_is_desktop_gl()) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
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

std::vector<GLint> current_state() {
    std::vector<GLint> state;
    for (const GLenum name : {GL_DEPTH_TEST,
                              GL_CULL_FACE,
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

TEST_P(Gl, TheUsersStateNeitherSpoilsDrawingNorIsChangedByIt) {
    set_awkward_state();
    const std::vector<GLint> before = current_state();
    restart({});
    list.clear(color('w'));
    list.image(add("rg b."), {});
    EXPECT_EQ(shot(2, 2), "rg bw");
    EXPECT_EQ(current_state(), before);
    renderer.reset();
    EXPECT_EQ(current_state(), before);
}

TEST_P(Gl, TheScreenIsTheFramebufferThatIsBound) {
    GLuint framebuffer = 0;
    GLuint pixels = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 2);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    list.image(add("r g"), {});
    ASSERT_TRUE(renderer->render(list, {1, 2}));
    Color bottom;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bottom);
    EXPECT_EQ(bottom, color('g'));
}

TEST_P(Gl, EveryTextureIsDeletedWithTheRenderer) {
    const auto textures = [] {
        int count = 0;
        for (GLuint name = 1; name < 100; ++name) count += glIsTexture(name);
        return count;
    };
    const RenderTarget target{{4, 4}};
    list.image(add("r"), {});
    list.image(target, {});
    list.text("a", {});
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    EXPECT_EQ(textures(), 2);
    renderer.reset();
    EXPECT_EQ(textures(), 0);
}

TEST_P(Gl, ACallbackDrawsInOrderInsideTheClipAndMayLeaveAMess) {
    list.set_view({Affine::move({1, 0})});
    list.fill_rect({-1, 0, 3, 2}, {color('r')});
    list.push_clip({0, 0, 2, 1});
    gl::add_callback(list, [](const gl::CallbackInfo& info) {
        EXPECT_EQ(info.target_size, glm::ivec2(3, 2));
        EXPECT_EQ(info.view.transform, Affine::move({1, 0}));
        glClearColor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        set_awkward_state();
    });
    list.image(add("g"), Affine::move({1, 0}));
    EXPECT_TRUE(make_null_renderer().render(list, {3, 2}));
    EXPECT_EQ(shot(3, 2), "rbg rrr");
}

TEST_P(Gl, AnEffectChangesOnlyWhatItIsSetFor) {
    const Handle<Image> sheet = add("kkk krg");
    list.set_effect(effect("vec4 effect(vec2 uv) { return source(vec2(1.0 - uv.x, uv.y)); }"));
    list.image(sheet, {}, {.source = {1, 1, 2, 1}});
    list.image(sheet, Affine::move({2, 0}), {.source = {1, 1, 2, 1}, .tint = color('g')});
    list.set_effect({});
    list.image(sheet, Affine::move({4, 0}), {.source = {1, 1, 2, 1}});
    EXPECT_EQ(shot(6, 1), "grgkrg");
    EXPECT_EQ(renderer->stats().draw_calls, 2U);
}

TEST_P(Gl, AnEffectCanCoverTheWholeFrame) {
    const RenderTarget frame{{2, 2}};
    list.push_target(frame);
    list.image(add("rg wk"), {});
    list.pop_target();
    list.set_effect(effect(R"(vec4 effect(vec2 uv) {
        if (target_position().y < 1.0) return source(uv + vec2(0.0, 1.0) / source_size());
        return vec4(1.0 - source(uv).rgb, 1.0);
    })"));
    list.image(frame, {});
    EXPECT_EQ(shot(2, 2), "wk kw");
}

TEST_P(Gl, EachUseOfAnEffectKeepsTheUniformsItWasGiven) {
    const Effect blank = effect(R"(uniform float a; uniform vec2 b; uniform vec3 c; uniform vec4 d;
                                   vec4 effect(vec2 uv) { return vec4(c + vec3(a, b), 1.0) + d; })");
    Effect changing = blank;
    float x = 0;
    const auto draw = [&](const Effect& with) {
        list.set_effect(with);
        list.fill_rect({x++, 0, 1, 1});
    };
    draw(changing.set("a", 1));
    draw(changing.set("b", {1, 0}).set("unknown", 1));
    draw(blank);
    draw(Effect{blank}.set("c", {0, 0, 1}).set("a", {1, 1}));
    draw(Effect{blank}.set("d", {1, 0, 1, 0}));
    EXPECT_EQ(shot(5, 1), "rykbm");
}

TEST_P(Gl, AnEffectReloadsAndKeepsItsLastGoodProgram) {
    files->write("paint.glsl", "\nvec4 paint() { return nothing; }");
    const Effect painted =
        effect("#version 330 core\n#include \"paint.glsl\"\nvec4 effect(vec2 uv) { return paint(); }");
    const auto drawn = [&] {
        list.set_effect(painted);
        list.fill_rect({0, 0, 1, 1});
        return shot(1, 1);
    };
    EXPECT_EQ(drawn(), "w");
    save("paint.glsl", "vec4 paint() { return vec4(1, 0, 0, 1); }");
    EXPECT_EQ(drawn(), "r");
    save("paint.glsl", "\n\nvec4 paint() { return nothing; }");
    EXPECT_EQ(drawn(), "r");
    EXPECT_EQ(drawn(), "r");
    EXPECT_THAT(messages, ElementsAre(StartsWith("paint.glsl:2: "), StartsWith("paint.glsl:3: ")));
}

TEST(GlRenderer, WithNoContextItSaysSo) {
    EXPECT_THAT(make_gl_renderer().error().message, HasSubstr("No OpenGL context is current"));
}

}  // namespace
}  // namespace drawing_test
