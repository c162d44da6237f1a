// Skinning and morphing on the GPU.

#include <cstdlib>

#include "draw_gl/model_fixture.hpp"
#include "support/rigs.hpp"

namespace drawing_test {
namespace {

class Poses : public Models {
protected:
    Handle<Model> card() { return assets->insert("card", support::rigged_model(support::sliding_card())); }

    void put_posed(const Handle<Model>& model, const ModelCopy& copy, double seconds) {
        list.posed_model(model, copy, support::pose_at(*model->rig, seconds));
    }
};

INSTANTIATE_TEST_SUITE_P(, Poses, back_ends);

TEST_P(Poses, TheGpuDrawsWhatTheCpuPoses) {
    const View3d view{.projection = glm::ortho(-3.F, 3.F, -3.F, 3.F, -20.F, 20.F)};
    const std::vector<ModelMaterial> materials{{.base_color = color('r'), .double_sided = true},
                                               {.base_color = color('g'), .double_sided = true}};
    int painted = 0;
    int differing = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        support::RandomRigs random{seed};
        RigData data = random.rig();
        // A triangle whose corners follow joints of both hands has no front.
        for (NodePose& node : data.rest.nodes) node.scale.x = 1;
        const auto model = assets->insert("rig", support::rigged_model(data, materials));
        const ModelPose pose = support::pose_at(*model->rig, random.number(0, 1));
        const ModelCopy copy = instance_at(random.vector(0.5F), {}, {seed % 2 == 0 ? 1 : -1, 1, 1});
        list.begin_3d(view);
        list.posed_model(model, copy, pose);
        list.end_3d();
        const Image ours = capture(48, 48);
        scene(view, model_of(model->rig->posed_mesh(pose), materials), {copy});
        const Image wanted = capture(48, 48);
        for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
            const Color a = ours.pixels[i];
            const Color b = wanted.pixels[i];
            painted += b.a != 0 ? 1 : 0;
            differing += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.a - b.a) > 2 ? 1 : 0;
        }
    }
    EXPECT_GT(painted, 3000);
    EXPECT_LE(differing, painted / 500);  // An edge can round to either side of a pixel's centre.
}

TEST_P(Poses, InstancesInAnyPosesOrNoneShareOneDrawCall) {
    const Handle<Model> model = card();
    list.begin_3d(flat_view(6, 1));
    put_posed(model, instance_at({0.5F, 0.5F, 0}, color('r')), 0.25);
    put(model, {instance_at({0.5F, 0.5F, 0}, color('g'))});
    put_posed(model, instance_at({0.5F, 0.5F, 0}, color('b')), 1);
    list.end_3d();
    EXPECT_EQ(shot(6, 1), "gr..b.");
    EXPECT_EQ(renderer->stats().draw_calls, 1U);
    EXPECT_EQ(renderer->stats().models, 3U);
}

TEST_P(Poses, MorePosesThanFitInARowOfTheTextureAreEachTheirOwn) {
    const Handle<Model> model = card();
    list.begin_3d(flat_view(5, 1));
    for (int i = 0; i < 1500; ++i)
        put_posed(model, instance_at({0.5F, 0.5F, 0}, color(i == 1499 ? 'b' : 'r')),
                  i == 1499  ? 1
                  : i == 682 ? 0.5
                             : 0);
    list.end_3d();
    EXPECT_EQ(shot(5, 1), "r.r.b");
}

TEST_P(Poses, CullingGoesByThePose) {
    const Handle<Model> model = card();
    list.begin_3d(flat_view(1, 1));
    put_posed(model, instance_at({-3.5F, 0.5F, 0}, color('g')), 1);
    put_posed(model, instance_at({0.5F, 0.5F, 1}, color('r')), 1);
    list.end_3d();
    EXPECT_EQ(shot(1, 1), "g");
    EXPECT_EQ(renderer->stats().models, 1U);
}

TEST_P(Poses, AJointThatMirrorsKeepsFrontsAndBacks) {
    const Handle<Model> model = card();
    list.begin_3d(sunlit_view({0, 0, -1}));
    ModelPose pose = model->rig->data().rest;
    pose.nodes[1].scale.x = -1;
    list.posed_model(model, instance_at({0.5F, 0.5F, 0}, color('g')), pose);
    pose.nodes[1].scale = {1, 1, -1};
    list.posed_model(model, instance_at({0.5F, 0.5F, 1}, color('r')), pose);
    list.end_3d();
    EXPECT_EQ(shot(1, 1), "g");
}

TEST_P(Poses, APoseFromBeforeAReloadIsDrawnAsTheNewRestPose) {
    const Handle<Model> model = card();
    list.begin_3d(flat_view(5, 1));
    put_posed(model, instance_at({0.5F, 0.5F, 0}), 1);
    list.end_3d();
    ASSERT_EQ(card(), model);
    EXPECT_EQ(shot(5, 1), "w....");
}

TEST_P(Poses, AnEffectDrawsAPosedModel) {
    const Handle<Model> model = card();
    list.begin_3d(flat_view(2, 1));
    list.set_effect(effect("vec4 effect(vec2 uv) { return source(uv) * vec4(0.0, 0.0, 1.0, 1.0); }"));
    put_posed(model, instance_at({0.5F, 0.5F, 0}), 0.25);
    list.end_3d();
    EXPECT_EQ(shot(2, 1), ".b");
}

TEST_P(Poses, WhatAFreedModelHadOnTheDeviceGoes) {
    const auto draw_and_free = [&] {
        list.begin_3d(flat_view(2, 1));
        put_posed(card(), instance_at({0.5F, 0.5F, 0}), 0.25);
        list.end_3d();
        EXPECT_EQ(shot(2, 1), ".w");
        assets->free_unused();
        EXPECT_EQ(shot(1, 1), ".");
        return count_objects(glIsBuffer) + count_objects(glIsTexture);
    };
    const int objects = draw_and_free();
    EXPECT_EQ(draw_and_free(), objects);
}

}  // namespace
}  // namespace drawing_test
