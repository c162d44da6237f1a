#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "effects/played.hpp"
#include "scene/cameras.hpp"

namespace effects_test {
namespace {

struct Shake : Played {
    /// How far the hero is drawn from the middle of the screen, at most, in so many steps.
    float largest_offset(int steps) {
        float largest = 0;
        for (int done = 0; done < steps; ++done) {
            step();
            largest = std::max(largest, glm::distance(quads(0.5F).at(0).center, glm::vec2{200, 200}));
        }
        return largest;
    }

    Entity hero = world.spawn(Transform{{500, 500}}, Sprite{.size = {2, 2}});
    Entity camera = world.spawn(Camera{.zoom = 2, .follow = hero});
};

TEST_F(Shake, ItMovesTheWorldAndDiesAwayButLeavesTheHud) {
    world.spawn(Transform{{9, 9}}, Sprite{.size = {2, 2}, .layer = hud_layer});
    shake_camera(world, 1);
    const float first = largest_offset(8);
    EXPECT_GT(first, 5);
    EXPECT_LE(first, 12);
    EXPECT_EQ(quads().at(1).center, (glm::vec2{9, 9}));
    step(16);
    EXPECT_LT(largest_offset(8), first / 2);
    EXPECT_EQ(largest_offset(8), 0);
}

TEST_F(Shake, ItAddsUpToTheLimit) {
    for (int hit = 0; hit < 50; ++hit) shake_camera(world, 0.125F, 0.5F);
    EXPECT_EQ(world.get<CameraShake>(camera).strength, 0.5F);
    shake_camera(world, 0.25F);
    shake_camera(world, 0.125F, 0.5F);
    EXPECT_EQ(world.get<CameraShake>(camera).strength, 0.75F);
    shake_camera(world, 9, 9);
    EXPECT_EQ(world.get<CameraShake>(camera).strength, 1);
}

TEST_F(Shake, TheOptionScalesItAndIsNeitherSavedNorRestored) {
    world.add(camera, CameraShake{.strength = 1, .decay = 0});
    step();
    const std::string save = saved();
    const Snapshot snapshot = *world.snapshot();
    world.set_resource(EffectsOptions{.shake_scale = 0});
    EXPECT_EQ(saved(), save);
    world.restore(snapshot);
    EXPECT_EQ(largest_offset(20), 0);
}

TEST_F(Shake, FollowingAndAimAreAsWithoutIt) {
    world.get<Camera>(camera).follow_seconds = 0.2F;
    const Entity steady = *world.clone(camera);
    world.get<Camera>(steady).active = false;
    world.add(camera, CameraShake{.strength = 1, .rotation = 0.1F, .decay = 0});
    for (int done = 0; done < 30; ++done) {
        step(1, [&] { world.get<Transform>(hero).position.x += 1.3F; });
        paint(0.5F);
        EXPECT_EQ(world.get<Transform>(camera), world.get<Transform>(steady));
        EXPECT_EQ(camera_view(world, camera, canvas).transform, camera_view(world, steady, canvas).transform);
    }
}

TEST_F(Shake, InACornerItStillShakesAndShowsNothingPastTheBounds) {
    for (const Rect bounds : {Rect{490, 490, 300, 300}, Rect{490, 490, 200, 300}, Rect{2e6F, 2e6F, 300, 300}}) {
        for (const float rotation : {0.F, 0.2F}) {
            world.get<Camera>(camera).bounds = bounds;
            world.add(camera, CameraShake{.strength = 1, .offset = {40, 40}, .rotation = rotation, .decay = 0});
            int moved = 0;
            for (int done = 0; done < 40; ++done) {
                step();
                std::vector<detail::CameraShot> shots;
                detail::collect_shots(world, canvas, 0.5F, shots);
                const detail::CameraShot& shot = shots.front();
                const Rect seen = shot.local_visible;
                const glm::vec2 corner = glm::vec2{bounds.x, bounds.y} - shot.origin;
                ASSERT_GE(std::min(seen.x - corner.x, seen.y - corner.y), -1e-3F);
                ASSERT_LE(seen.right(), corner.x + bounds.width + 1e-3F);
                ASSERT_LE(seen.bottom(), corner.y + bounds.height + 1e-3F);
                moved += shot.view.transform != camera_view(world, camera, canvas).transform ? 1 : 0;
            }
            EXPECT_GT(moved, 32);
        }
    }
}

TEST_F(Shake, AFollowedSpriteThatMovesShakesWithTheWorldByWholePixels) {
    world.spawn(Transform{{500, 520}}, Sprite{.size = {2, 2}});
    world.add(camera, CameraShake{.strength = 1, .decay = 0});
    for (int done = 0; done < 20; ++done) {
        step(1, [&] { world.get<Transform>(hero).position.x += 0.7F; });
        const std::vector<Quad> seen = quads(0.4F);
        EXPECT_EQ(seen.at(1).center.y - seen.at(0).center.y, 40);
        EXPECT_EQ(seen.at(1).center, glm::round(seen.at(1).center));
    }
}

TEST_F(Shake, ASavedGameShakesOnAlike) {
    shake_camera(world, 1);
    step(5);
    const std::string save = saved();
    step(3);
    const std::vector<Quad> later = quads(0.5F);
    world = World{};
    load(save);
    step(3);
    EXPECT_EQ(quads(0.5F), later);
}

}  // namespace
}  // namespace effects_test
