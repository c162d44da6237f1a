#include <limits>

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

#include <kitloft/gl.hpp>

#include "draw_gl/model_fixture.hpp"

namespace drawing_test {
namespace {

INSTANTIATE_TEST_SUITE_P(, Models, back_ends);

TEST_P(Models, NearHidesFarTheRightWayUpInACaptureAndOnATarget) {
    overlapping_scene();
    EXPECT_EQ(shot(2, 2), "rg bb");

    const RenderTarget target{{2, 2}};
    list.push_target(target);
    overlapping_scene();
    list.pop_target();
    list.image(target, Affine::move({1, 0}));
    EXPECT_EQ(shot(3, 2), ".rg .bb");
}

TEST_P(Models, NearHidesFarOnScreensWithAndWithoutDepth) {
    overlapping_scene();
    const auto on_screen = [&] {
        EXPECT_TRUE(renderer->render(list, {2, 2}));
        return text_of(*renderer->read_screen({2, 2}));
    };
    const auto attach = [](GLenum attachment, GLenum format) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, 2, 2);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    EXPECT_EQ(on_screen(), "rg bb");
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    EXPECT_EQ(on_screen(), "rg bb");
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    EXPECT_EQ(on_screen(), "rg bb");
}

TEST_P(Models, EachSceneHasFreshDepthAndLater2dIsOnTop) {
    const Handle<Model> model = square();
    scene(flat_view(3, 1), model, {instance_at({0, 0, 50}, color('r'), {3, 1, 1})});
    scene(flat_view(3, 1), model, {instance_at({1, 0, -50}, color('g'), {2, 1, 1})});
    list.fill_rect({2, 0, 1, 1}, {.color = color('b')});
    EXPECT_EQ(shot(3, 1), "rgb");
}

TEST_P(Models, TheProjectionFillsTheViewportAndClipsOnlyCutIt) {
    View3d view = flat_view(1, 1);
    view.viewport = {1, 1, 2, 2};
    const Handle<Model> model = square({.texture = hard("rg by")});
    scene(view, model);
    EXPECT_EQ(shot(3, 4), "... .rg .by ...");
    list.push_clip({2, 0, 9, 9});
    scene(view, model);
    EXPECT_EQ(shot(3, 2), "... ..g");
}

TEST_P(Models, LightAndColoursAreMultipliedInLinearSpace) {
    // Half of the light is 188 in sRGB, a quarter 137 and an eighth 99.
    scene(sunlit_view({0, -1.732F, -1}), square());
    EXPECT_TRUE(close_to(pixel(), {188, 188, 188}));
    scene(sunlit_view({0, 0, 1}), square());
    EXPECT_EQ(pixel(), color('k'));
    scene(sunlit_view({0, 0, 1}), square({.base_color = {10, 128, 200}, .unlit = true}));
    EXPECT_TRUE(close_to(pixel(), {10, 128, 200}, 1));

    ModelMesh mesh = square_mesh();
    for (ModelVertex& vertex : mesh.vertices) vertex.color = {188, 188, 255};
    const ModelTexture texture{add(Image::filled(1, 1, {188, 188, 188}))};
    scene(flat_view(1, 1), model_of(mesh, {{.base_color = {188, 255, 255}, .texture = texture}}));
    EXPECT_TRUE(close_to(pixel(), {99, 137, 188}));
}

TEST_P(Models, FogGrowsWithDistanceFromTheEye) {
    View3d view = flat_view(3, 1);
    view.lighting.fog = color('k');
    view.lighting.fog_start = 20;
    view.lighting.fog_end = 60;
    scene(view, square(), {instance_at({0, 0, -10}), instance_at({1, 0, -40}), instance_at({2, 0, -70})});
    const Image image = capture(3, 1);
    EXPECT_EQ(text_of(image), "w?k");
    EXPECT_TRUE(close_to(image.at(1, 0), {188, 188, 188}));
}

TEST_P(Models, NormalsStayRightWhenAnInstanceIsStretchedOrMirrored) {
    ModelMesh mesh = square_mesh();
    for (ModelVertex& vertex : mesh.vertices) vertex.normal = {0.7071F, 0, 0.7071F};
    const Handle<Model> model = model_of(mesh);
    // Stretching x by the root of 3 leaves the normal at 60 degrees to x, where it gets half of the light.
    scene(sunlit_view({-1, 0, 0}), model, {instance_at({0, 0, 0}, {}, {1.732F, 1, 1})});
    EXPECT_TRUE(close_to(pixel(), {188, 188, 188}));
    scene(sunlit_view({1, 0, 0}), model, {instance_at({1, 0, 0}, {}, {-1.732F, 1, 1})});
    EXPECT_TRUE(close_to(pixel(), {188, 188, 188}));
}

TEST_P(Models, BacksShowOnlyIfDoubleSidedAndMirroredInstancesShareTheDrawCall) {
    const ModelCopy rotated = instance_at({1, 0, 0}, {}, {-1, 1, -1});
    scene(flat_view(1, 1), square(), {rotated});
    EXPECT_EQ(shot(1, 1), ".");
    scene(sunlit_view({0, 0, -1}), square({.double_sided = true}), {rotated});
    EXPECT_EQ(shot(1, 1), "w");

    scene(flat_view(4, 1), square(),
          {rotated, instance_at({1, 0, 0}), instance_at({3, 0, 0}, {}, {-1, 1, 1}),
           instance_at({3, 0, 0}, {}, {1, 1, -1})});
    EXPECT_EQ(shot(4, 1), ".ww.");
    EXPECT_EQ(renderer->stats().draw_calls, 1U);

    View3d reflection = flat_view(2, 1);
    reflection.view = instance_at({2, 0, 0}, {}, {-1, 1, 1}).placement;
    scene(reflection, square());
    EXPECT_EQ(shot(2, 1), ".w");
}

TEST_P(Models, TexturesWrapAsAskedAndHaveMipmaps) {
    ModelTexture texture = hard("rg");
    for (const auto& [wrap, wanted] : {std::pair{TextureWrap::repeat, "rgrg"}, std::pair{TextureWrap::clamp, "rggg"},
                                       std::pair{TextureWrap::mirror, "rggr"}}) {
        texture.wrap_u = wrap;
        scene(flat_view(4, 1), model_of(square_mesh(2), {{.texture = texture}}),
              {instance_at({0, 0, 0}, {}, {4, 1.5F, 1})});
        EXPECT_EQ(shot(4, 1), wanted);
    }
    EXPECT_EQ(renderer->stats().uploads, 1U);

    scene(flat_view(1, 1), square({.texture = hard("wwkkkkww")}));
    EXPECT_TRUE(close_to(pixel(), {188, 188, 188}, 3));
}

TEST_P(Models, ATextureSeenFromAfarMixesItsTexelsOnlyAsItsFilterSays) {
    ModelTexture texture = hard("wwwkkwww");
    texture.min_filter = MinFilter::nearest;
    scene(flat_view(1, 1), square({.texture = texture}));
    EXPECT_EQ(pixel(), color('k'));
    texture.min_filter = MinFilter::linear;
    scene(flat_view(1, 1), square({.texture = texture}));
    EXPECT_EQ(pixel(), color('k'));
    texture.min_filter = MinFilter::nearest_mipmap_nearest;
    scene(flat_view(1, 1), square({.texture = texture}));
    EXPECT_GT(pixel().r, 180);
}

TEST_P(Models, AMaskMakesHolesThatHideNothingAndOpaqueIgnoresAlpha) {
    list.begin_3d(flat_view(2, 2));
    put(square({.texture = hard("r. r."), .alpha_mode = AlphaMode::mask}), {instance_at({0, 0, 5}, {}, {2, 2, 1})});
    put(square({.base_color = {0, 255, 0, 0}}), {instance_at({0, 0, 0}, {}, {2, 1, 1})});
    EXPECT_EQ(shot(2, 2), "r. rg");
}

TEST_P(Models, WhatIsBlendedComesLastFromFarToNear) {
    const Handle<Model> glass = square({.base_color = {255, 255, 255, 128}, .alpha_mode = AlphaMode::blend});
    const Handle<Model> wall = square();
    list.begin_3d(flat_view(1, 1));
    put(glass, {instance_at({0, 0, 9}, color('r')), instance_at({0, 0, 5}, color('g')), instance_at({0, 0, -5})});
    put(wall, {instance_at({0, 0, 0}, color('b'))});
    EXPECT_TRUE(close_to(pixel(), {128, 64, 64}));

    scene(flat_view(1, 1), wall, {instance_at({0, 0, 5}, {255, 0, 0, 128}), instance_at({0, 0, 0}, color('b'))});
    EXPECT_TRUE(close_to(pixel(), {128, 0, 127}));
}

TEST_P(Models, BlendedMaterialsWriteNoDepth) {
    // The first is drawn first, since one of its instances is the farthest.
    const ModelMaterial glass{.alpha_mode = AlphaMode::blend};
    list.begin_3d(flat_view(2, 1));
    put(square(glass), {instance_at({0, 0, 9}, {255, 0, 0, 1}), instance_at({1, 0, -9}, color('b'))});
    put(square(glass), {instance_at({0, 0, 0}, color('g'))});
    EXPECT_EQ(shot(2, 1), "gb");
}

TEST_P(Models, InterleavedInstancesTakeOneDrawCallForEachMaterialOnAnyRenderer) {
    ModelMesh mesh = square_mesh();
    mesh.parts = {{0, 3, 0}, {3, 3, 1}};
    const Handle<Model> two_tone = model_of(mesh, std::vector<ModelMaterial>(2));
    const Handle<Model> plain = square();
    list.begin_3d(flat_view(64, 64));
    for (int at = 0; at < 10'000; ++at)
        put(at % 2 == 0 ? two_tone : plain, {instance_at(glm::vec3{at % 64, at % 61, 0})});
    list.end_3d();
    Renderer counting = make_null_renderer();
    for (Renderer* each : {&*renderer, &counting}) {
        ASSERT_TRUE(each->capture(list, {64, 64}));
        EXPECT_EQ(each->stats().draw_calls, 3U);
        EXPECT_EQ(each->stats().models, 10'000U);
        EXPECT_EQ(each->stats().triangles, 20'000U);
        EXPECT_EQ(each->stats().model_uploads, 2U);
    }
}

TEST_P(Models, InstancesOutOfSightOrNotFiniteAreCulled) {
    const View3d view{.projection = glm::perspective(glm::radians(90.F), 1.F, 1.F, 50.F)};
    constexpr float endless = std::numeric_limits<float>::infinity();
    const Handle<Model> model = square();
    scene(view, model,
          {instance_at({0, 0, 5}), instance_at({0, 0, -51}), instance_at({11, 0, -10}), instance_at({-12, 0, -10}),
           instance_at({0, 11, -10}), instance_at({0, -12, -10}), instance_at({endless, 0, -10}),
           instance_at({0, 0, -10}, {}, {1, 1, endless})});
    EXPECT_EQ(shot(2, 2), ".. ..");
    EXPECT_EQ(renderer->stats().models, 0U);
    EXPECT_EQ(renderer->stats().model_uploads, 0U);

    scene(view, model, {instance_at({0, 0, -10}, {}, {100, 100, 1})});
    EXPECT_EQ(shot(2, 2), ".? ..");
}

TEST_P(Models, AModelIsUploadedOncePerVersionAndDroppedWhenFreed) {
    const auto version = [&](std::string_view rows) {
        return assets->insert("sign", Model::from_mesh(square_mesh(), {{.texture = hard(rows)}}));
    };
    Handle<Model> model = version("r");
    for (int frame = 0; frame < 2; ++frame) {
        scene(flat_view(1, 1), model);
        EXPECT_EQ(shot(1, 1), "r");
    }
    EXPECT_EQ(renderer->stats().model_uploads, 1U);
    model = version("g");
    scene(flat_view(1, 1), model);
    EXPECT_EQ(shot(1, 1), "g");
    EXPECT_EQ(renderer->stats().model_uploads, 2U);

    const ModelMesh mesh = square_mesh();
    const std::size_t mesh_bytes = std::span{mesh.vertices}.size_bytes() + std::span{mesh.indices}.size_bytes();
    EXPECT_EQ(assets->stats().device_bytes, mesh_bytes + renderer->stats().texture_bytes);

    const int vertex_arrays = count_objects(glIsVertexArray);
    model.reset();
    assets->update();
    assets->update();
    EXPECT_EQ(shot(1, 1), ".");
    EXPECT_EQ(count_objects(glIsVertexArray), vertex_arrays - 1);
    EXPECT_EQ(assets->stats().device_bytes, 0U);
    EXPECT_EQ(renderer->stats().images, 0U);
    EXPECT_EQ(renderer->stats().texture_bytes, 0U);
}

TEST_P(Models, AModelWaitsForTheAllowanceAndAppearsWhole) {
    renderer->set_upload_allowance({});
    scene(flat_view(1, 1), square({.texture = hard("r")}));
    for (const std::size_t waiting : {1U, 0U}) {
        ASSERT_TRUE(renderer->render(list, {1, 1}));
        EXPECT_EQ(renderer->stats().waiting, waiting);
        EXPECT_EQ(renderer->stats().models, 1 - waiting);
    }
}

TEST_P(Models, LoadingDrawsNothingAndFailureDrawsAPlaceholder) {
    assets->add_loader<Model>([](LoadContext&) -> Result<Model> { return Error{"broken"}; });
    files->write("broken.obj", "");
    const Handle<Model> model = assets->load<Model>("broken.obj");
    const auto drawn = [&](const Handle<Model>& which, float corner) {
        scene(flat_view(16, 16), which, {instance_at({corner, corner, 0}, {}, glm::vec3{16})});
        return capture(16, 16);
    };
    EXPECT_EQ(drawn(model, 8), Image::filled(16, 16));
    assets->wait();
    EXPECT_THAT(drawn(model, 8).pixels, testing::AllOf(testing::Contains(color('m')), testing::Contains(color('k'))));
    EXPECT_EQ(renderer->stats().triangles, 12U);
    EXPECT_EQ(drawn(square({.texture = {.image = assets->load_now<Image>("missing"), .smooth = false}}), 0),
              placeholder_image());

    assets->set_fallback(Model::from_mesh(square_mesh(), {{.base_color = color('y')}}));
    EXPECT_EQ(drawn(model, 0), Image::filled(16, 16, color('y')));
}

TEST_P(Models, AnEffectChangesOnlyTheInstancesUnderItAndCanMakeHoles) {
    const Handle<Model> model = square({.base_color = color('r')});
    Effect swap = effect("uniform float keep;\nvec4 effect(vec2 uv) { return vec4(source(uv).grb, keep); }");
    list.begin_3d(flat_view(4, 1));
    put(model, {instance_at({0, 0, 0})});
    list.set_effect(swap.set("keep", 1));
    put(model, {instance_at({1, 0, 0})});
    list.fill_rect({3, 0, 1, 1}, {.color = color('y')});
    list.set_effect(swap.set("keep", 0));
    put(model, {instance_at({2, 0, 0})});
    EXPECT_EQ(shot(4, 1), "rg.y");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Models, TheUsersStateNeitherSpoilsThemNorIsChangedByThem) {
    set_awkward_state();
    const std::vector<GLint> before = current_state();
    overlapping_scene();
    EXPECT_TRUE(renderer->render(list, {2, 2}));
    EXPECT_EQ(shot(2, 2), "rg bb");
    EXPECT_EQ(current_state(), before);
    renderer.reset();
    EXPECT_EQ(current_state(), before);
}

TEST_P(Models, AMeshAssetDrawsWithTheUsersProgramAndFollowsItsModel) {
    assets->add_loader<Model>([](LoadContext& in) -> Result<Model> {
        ModelMesh mesh = square_mesh();
        for (ModelVertex& vertex : mesh.vertices) vertex.color = color(in.text().front());
        return Model::from_mesh(mesh);
    });
    const gl::Loaders loaders = gl::add_loaders(*assets);
    files->write("square.obj", "r");
    const Handle<gl::Mesh> mesh = assets->load_now<gl::Mesh>("square.obj");
    const Result<gl::Shader> shader = gl::Shader::create(
        "layout(location = 0) in vec3 at; layout(location = 3) in vec4 color; out vec4 paint;"
        "void main() { gl_Position = vec4(at, 1.0); paint = color; }",
        "in vec4 paint; out vec4 pixel; void main() { pixel = paint; }");
    ASSERT_TRUE(shader && mesh.ready());
    const auto drawn = [&] {
        gl::add_callback(list, [&](const gl::CallbackInfo&) {
            glUseProgram(shader->id());
            for (const MeshPart& part : mesh->parts()) mesh->draw(part);
        });
        return shot(2, 2);
    };
    EXPECT_EQ(drawn(), ".r ..");
    save("square.obj", "g");
    EXPECT_EQ(drawn(), ".g ..");
    EXPECT_FALSE(gl::Mesh::create({.indices = {0, 1, 2}}));
}

TEST(ModelsDeathTest, ScenesOutOfOrderStopTheProgram) {
    DrawList list;
    EXPECT_DEATH(list.models({}, {}), "Call begin_3d first");
    EXPECT_DEATH(list.end_3d(), "no scene has begun");
    list.begin_3d({});
    EXPECT_DEATH(list.begin_3d({}), "has not ended");
}

}  // namespace
}  // namespace drawing_test
