#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include <kitloft/draw_gl.hpp>

#include "draw_gl/gl_fixture.hpp"

namespace drawing_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

INSTANTIATE_TEST_SUITE_P(, Pixels, back_ends);
INSTANTIATE_TEST_SUITE_P(, Gl, back_ends);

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
    const RenderTarget target{{4, 4}};
    list.image(add("r"), {});
    list.image(target, {});
    list.text("a", {});
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    EXPECT_EQ(count_objects(glIsTexture), 3);  // A page, the target, and the frame's quads.
    renderer.reset();
    EXPECT_EQ(count_objects(glIsTexture), 0);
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

TEST_P(Gl, AMipmappedImageIsAveragedWhenShrunkAndOthersInItsDrawCallAreNot) {
    Image stripes = Image::filled(64, 64, color('k'));
    for (int at = 0; at < 64 * 64; at += 8) stripes.pixels[at] = color('w');
    const Handle<Image> image = assets->insert("stripes", stripes);
    const auto shrunk = [&] {
        list.image_in(image, {0, 0, 4, 4}, {.filter = Filter::mipmap});
        list.image_in(image, {4, 0, 4, 4}, {.filter = Filter::linear});
        return capture(8, 4);
    };
    const Image drawn = shrunk();
    EXPECT_TRUE(close_to(drawn.at(1, 1), {32, 32, 32, 255}));
    EXPECT_TRUE(close_to(drawn.at(5, 1), {128, 128, 128, 255}));
    EXPECT_EQ(renderer->stats().draw_calls, 1U);
    static_cast<void>(assets->insert("stripes", Image::filled(64, 64, color('r'))));
    EXPECT_EQ(shrunk().at(1, 1), color('r'));
}

TEST_P(Gl, LongAndShortRunsOfQuadsReachTheDeviceInOrder) {
    const Handle<Image> image = add("w");
    Image expected = Image::filled(64, 64);
    for (int at = 0; at < 12'000; ++at) {
        const Color tint{static_cast<std::uint8_t>(at), static_cast<std::uint8_t>(at / 256), 0, 255};
        const glm::ivec2 pixel{at * 7 % 64, at * 7 / 64 % 64};
        // A source that reaches outside the image is cropped, which ends a run.
        const Rect source = at < 700 && at % 3 == 0 ? Rect{0, 0, 2, 1} : Rect{};
        if (at >= 4096 && at % 3 != 0) {
            list.image_in(image, {0, 0, 0.1F, 0.1F});
            continue;
        }
        list.image(image, Affine::move(pixel), {.source = source, .tint = tint});
        expected.at(pixel.x, pixel.y) = tint;
    }
    EXPECT_EQ(capture(64, 64).pixels, expected.pixels);
    EXPECT_EQ(renderer->stats().draw_calls, 1U);
}

}  // namespace
}  // namespace drawing_test
