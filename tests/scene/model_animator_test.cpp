#include <gmock/gmock.h>

#include "scene/painted.hpp"
#include "support/rigs.hpp"

namespace scene_test {
namespace {

class Animators : public Painted {
protected:
    Animators() {
        assets.add_loader<Model>([](LoadContext& in) -> Result<Model> {
            RigData data = support::sliding_card();
            if (in.text() == "broken") return Error{"broken"};
            if (in.text() == "clips") {
                data = {.nodes = {{"hand"}},
                        .rest = {{{}}},
                        .clips = {{"sink", {{.times = {0, 1}, .values = {0, 0, 0, 0, -8, 0}}}}}};
            }
            return support::rigged_model(data, {{.unlit = true}});
        });
        files->write("card", "");
        files->write("clips", "clips");
        files->write("broken", "broken");
    }

    Entity actor(ModelAnimator animator = {}) {
        return world.spawn(ModelInstance{assets.load_now<Model>("card")}, std::move(animator));
    }
    ModelAnimator& animator_of(Entity entity) { return world.get<ModelAnimator>(entity); }

    glm::vec3 hand_of(Entity entity) {
        return animator_of(entity).pose(*world.get<ModelInstance>(entity).model->rig).nodes[1].position;
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            begin_step(world);
            end_step(world, 0.125F);
        }
    }

    /// Sees x from -0.5 to 4.5, about y = 0.
    void add_camera() { world.spawn(Transform3d{.position = {2, 0, 100}}, Camera3d{.field_of_view = 0.01F}); }
};

TEST_F(Animators, TheFirstClipLoopsUnlessToldOtherwiseAtAnySpeed) {
    const Entity looping = actor();
    const Entity once = actor({.clip = "slide", .loop = false});
    const Entity backwards = actor({.speed = -0.5F});
    const Handle<Model> model = world.get<ModelInstance>(once).model;
    run(7);
    EXPECT_FALSE(animator_of(once).finished(model));
    run(3);
    EXPECT_EQ(hand_of(looping).x, 1);
    EXPECT_EQ(hand_of(once).x, 4);
    EXPECT_EQ(hand_of(backwards).x, 1.5F);
    EXPECT_TRUE(animator_of(once).finished(model));
    EXPECT_FALSE(animator_of(looping).finished(model));

    animator_of(once).play("slide", {.loop = false});
    EXPECT_TRUE(animator_of(once).finished(model));
    animator_of(once).restart("slide", {.fade_seconds = 0, .loop = false});
    EXPECT_EQ(hand_of(once).x, 0);
}

TEST_F(Animators, ACrossFadeBlendsTwoClipsThatBothGoOnPlaying) {
    const Entity entity = actor({.clip = "slide"});
    run(2);
    for (int step = 0; step < 2; ++step) {
        animator_of(entity).play("lift", {.fade_seconds = 0.5F});
        run(1);
    }
    EXPECT_EQ(hand_of(entity), (glm::vec3{1, 1, 0}));
    run(3);
    EXPECT_EQ(hand_of(entity), (glm::vec3{0, 2, 0}));
    EXPECT_TRUE(animator_of(entity).fading.empty());
}

TEST_F(Animators, InterruptingAFadeMakesNoJumpAndKeepsFewClips) {
    const Entity entity = actor({.clip = "slide"});
    for (int change = 0; change < 12; ++change) {
        run(1);
        const glm::vec3 before = hand_of(entity);
        animator_of(entity).play(change % 2 == 0 ? "lift" : "slide", {.fade_seconds = 0.25F});
        EXPECT_LT(glm::distance(hand_of(entity), before), change < 4 ? 1e-6F : 0.15F) << change;
        EXPECT_LE(animator_of(entity).fading.size(), 4U);
    }
}

TEST_F(Animators, ThePoseIsTheSameWhenEverItsFilesLoaded) {
    const auto pose_if_loaded_after = [&](int steps) {
        world.clear();
        assets.free_unused();
        const Entity entity = world.spawn(ModelInstance{assets.load<Model>("card")}, ModelAnimator{.clip = "slide"});
        for (int step = 0; step < 6; ++step) {
            if (step == 3)
                animator_of(entity).play("sink", {.fade_seconds = 0.5F, .source = assets.load<Model>("clips")});
            if (step >= steps) assets.wait();
            EXPECT_EQ(world.get<ModelInstance>(entity).model.ready(), step >= steps);
            run(1);
        }
        return hand_of(entity);
    };
    EXPECT_EQ(pose_if_loaded_after(0), (glm::vec3{0.75F, -2.25F, 0}));
    EXPECT_EQ(pose_if_loaded_after(5), (glm::vec3{0.75F, -2.25F, 0}));
}

TEST_F(Animators, ASheetCanRunOnGameTimeToo) {
    assets.add_loader<SpriteSheet>([](LoadContext&) { return SpriteSheet{}; });
    const Handle<SpriteSheet> sheet = assets.load<SpriteSheet>("card");
    const Entity waiting = world.spawn(Animation{.sheet = sheet});
    const Entity running = world.spawn(Animation{.sheet = sheet, .runs_while_loading = true});
    run(2);
    EXPECT_EQ(world.get<Animation>(waiting).seconds, 0);
    EXPECT_EQ(world.get<Animation>(running).seconds, 0.25);
}

TEST_F(Animators, NothingWaitsForEverOnAClipThatCannotPlay) {
    const Handle<Model> model = assets.load<Model>("card");
    EXPECT_FALSE((ModelAnimator{.clip = "fly"}.finished(model)));
    assets.wait(model);
    EXPECT_TRUE((ModelAnimator{.clip = "fly"}.finished(model)));
    EXPECT_TRUE((ModelAnimator{.source = assets.load_now<Model>("broken")}.finished(model)));
}

TEST_F(Animators, PaintingPosesBetweenStepsInOneDrawCall) {
    add_camera();
    actor({.clip = "slide", .speed = 4});
    world.get<ModelInstance>(actor({.clip = "slide", .seconds = 0.99, .speed = 0})).tint = red;
    run(1);
    EXPECT_EQ(shot(5, 1, 0), "w...r");
    EXPECT_EQ(shot(5, 1, 0.5F), ".w..r");
    EXPECT_EQ(shot(5, 1, 1), "..w.r");
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Animators, ACrowdOutOfViewIsSeenOnceItsClipBringsItIn) {
    add_camera();
    for (int i = 0; i < 600; ++i) world.get<Transform3d>(actor({.loop = false})).position.x = -4;
    for (int frame = 0; frame < 6; ++frame) {
        run(1);
        EXPECT_EQ(shot(5), ".....") << frame;
    }
    run(2);
    EXPECT_EQ(shot(5), "w....");
}

TEST_F(Animators, AnAttachmentRidesOnItsJoint) {
    const Entity holder = actor({.clip = "slide"});
    world.get<Transform3d>(holder) = {.position = {0, 10, 0}, .scale = glm::vec3{2}};
    const Entity sword = world.spawn(JointAttachment{"hand", {.position = {0, 0, 1}}});
    world.set_parent(sword, holder);
    run(2);
    EXPECT_EQ(world.get<WorldTransform3d>(sword).position(), (glm::vec3{2, 10, 2}));
    world.remove<ModelAnimator>(holder);
    run(1);
    EXPECT_EQ(world.get<WorldTransform3d>(sword).position(), (glm::vec3{0, 10, 2}));
}

TEST_F(Animators, AnAttachmentAlsoRidesOnANodeOfAModelWithNoRig) {
    const glm::mat4 turned = NodePose{{1, 0, 0}, glm::angleAxis(glm::radians(90.F), glm::vec3{0, 0, 1})}.matrix();
    const Model cart{
        .nodes = {{.name = "body", .transform = turned}, {.name = "hook", .parent = 0, .transform = turned}}};
    const Entity lamp = world.spawn(JointAttachment{"hook", {.position = {3, 0, 0}}});
    world.set_parent(lamp, world.spawn(ModelInstance{assets.insert("cart", cart)}));
    run(1);
    EXPECT_LT(glm::distance(world.get<WorldTransform3d>(lamp).position(), {-2, 1, 0}), 1e-5F);
}

TEST_F(Animators, AMisspeltClipOrJointIsWarnedOfOnce) {
    const Entity holder = actor({.clip = "slid"});
    const Entity sword = world.spawn(JointAttachment{"hnd", {.position = {0, 0, 1}}});
    world.set_parent(sword, holder);
    run(2);
    shot(1);
    shot(1);
    EXPECT_EQ(hand_of(holder), glm::vec3{0});
    EXPECT_EQ(world.get<Transform3d>(sword).position, (glm::vec3{0, 0, 1}));
    EXPECT_THAT(logged, testing::ElementsAre(R"(card: there is no clip "slid". It has: "slide" "lift")",
                                             R"(card: there is no joint "hnd". It has: "root" "hand")"));
}

TEST_F(Animators, ABorrowedClipThatMovesNothingIsWarnedOfOnce) {
    const ModelAnimator sinking{.source = assets.load_now<Model>("clips")};
    RigData renamed = support::sliding_card();
    renamed.nodes[1].name = "rig:hand";
    actor(sinking);
    world.spawn(ModelInstance{assets.insert("other", support::rigged_model(renamed))}, sinking);
    world.spawn(ModelInstance{assets.insert("statue", Model{.nodes = {{"hand"}}})}, sinking);
    shot(1);
    shot(1);
    EXPECT_THAT(logged,
                testing::ElementsAre(
                    testing::StartsWith(R"(other: the clip "sink" of clips moves nothing: no node has a name )"
                                        R"(that the clip uses, such as "hand".)"),
                    testing::StartsWith(R"(statue: the clip "sink" of clips moves nothing: the model has no rig.)")));
}

TEST_F(Animators, ACrowdsAttachmentsGoOnMovingAfterStandingStill) {
    add_camera();
    const Entity holder = actor({.loop = false});
    animator_of(holder).speed = 0;
    world.get<Transform3d>(holder).position.x = -4;
    const Handle<Model> card = world.get<ModelInstance>(holder).model;
    world.get<ModelInstance>(holder).visible = false;
    for (int i = 0; i < 600; ++i) world.set_parent(world.spawn(ModelInstance{card}, JointAttachment{"hand"}), holder);
    for (int frame = 0; frame < 20; ++frame) {
        run(1);
        EXPECT_EQ(shot(5), ".....") << frame;
    }
    animator_of(holder).speed = 1;
    run(8);
    EXPECT_EQ(shot(5), "w....");
}

TEST_F(Animators, SleepingSceneryOutOfViewStillCastsItsShadow) {
    add_camera();
    world.set_resource(Lighting{.sun_direction = {1, 0, -1}, .sun = {}, .ambient = {0, 0, 0}, .shadow_distance = 200});
    const auto model = assets.insert("lit", support::rigged_model(support::sliding_card()));
    for (int i = 0; i < 600; ++i)
        world.spawn(Transform3d{.position = {-20, 0, 21}, .scale = {3, 9, 1}}, ModelInstance{model});
    world.spawn(Transform3d{.scale = glm::vec3{20}}, ModelInstance{.model = model, .casts_shadow = false});
    for (int frame = 0; frame < 20; ++frame) {
        run(1);
        EXPECT_EQ(shot(5), "kkk??") << frame;
    }
    EXPECT_GE(painter.stats().scenery, 600U);
}

}  // namespace
}  // namespace scene_test
