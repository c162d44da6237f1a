#include <cmath>
#include <optional>

#include <gtest/gtest.h>

#include "replay_rig.hpp"
#include "scene/cameras.hpp"

namespace kitloft {
namespace {

class MouseInWorld : public testing::Test {
protected:
    glm::vec2 aim_at(glm::vec2 logical) {
        app->input().simulate_mouse(logical);
        app->step(2);
        return app->input().mouse().world;
    }

    Entity add_target_camera(glm::ivec2 size, Camera camera = {}) {
        camera.target = RenderTarget{size};
        return app->world().spawn(Transform{{100, 50}}, camera);
    }

    std::unique_ptr<App> app = make_app();
};

TEST_F(MouseInWorld, GoesThroughTheOnlyCameraThoughItDrawsIntoATarget) {
    add_target_camera({40, 20}, {.zoom = 2});
    EXPECT_EQ(aim_at({30, 5}), glm::vec2(105, 47.5F));
    EXPECT_EQ(app->screens().top()->world_view().transform * glm::vec2(105, 47.5F), app->input().mouse().window);
}

TEST_F(MouseInWorld, TakesTheTargetToBeStretchedOverTheLogicalArea) {
    add_target_camera({20, 40});
    EXPECT_EQ(aim_at({0, 0}), glm::vec2(90, 30));
    EXPECT_EQ(aim_at({30, 15}), glm::vec2(105, 60));
}

TEST_F(MouseInWorld, TakesATargetOfTheWindowsSizeToCoverTheWindow) {
    add_target_camera({100, 60});
    EXPECT_EQ(aim_at({0, 0}), glm::vec2(60, 30));
}

TEST_F(MouseInWorld, PassesOverHudsAndInactiveCamerasToTheFirstTargetCamera) {
    app->world().spawn(Camera::hud());
    app->world().spawn(Camera{.active = false});
    add_target_camera({40, 20}, Camera::hud());
    add_target_camera({40, 20}, {.zoom = 8, .order = 1});
    add_target_camera({40, 20}, {.zoom = 4, .order = -1, .active = false});
    add_target_camera({40, 20});
    EXPECT_EQ(aim_at({30, 5}), glm::vec2(110, 45));
}

TEST_F(MouseInWorld, IgnoresAMinimapBesideACameraOnTheScreen) {
    add_target_camera({8, 8}, {.order = -1});
    const Entity fixed = app->world().spawn(Camera{.screen_space = true});
    EXPECT_EQ(aim_at({30, 5}), glm::vec2(30, 5));
    app->world().get<Camera>(fixed).screen_space = false;
    EXPECT_EQ(aim_at({30, 5}), glm::vec2(10, -5));
}

// Recordings hold the mouse's pixel and not its place in the world, so they drift if this rounding ever changes.
TEST_F(MouseInWorld, DependsOnlyOnWhereAFollowingCameraIs) {
    World& world = app->world();
    const Entity hero = world.spawn(Transform{});
    const Entity camera = world.spawn(Camera{.follow = hero, .follow_seconds = 0.1F});
    app->on_step([&] {
        const float scroll = std::round(50 - 2 * world.get<Transform>(camera).position.x);
        EXPECT_EQ(app->input().mouse().world.x, (10 - scroll) / 2);
    });
    app->screens().top()->schedule().add("walk",
                                         [hero](World& stepped) { stepped.get<Transform>(hero).position.x += 1.37F; });
    app->input().simulate_mouse({0, 0});
    app->step(60);
    EXPECT_GT(world.get<Transform>(camera).position.x, 50);
}

TEST_F(Replay, AimsThroughATargetOnlyIfItsRecordingDid) {
    const auto play = [](const AppOptions& options, bool as_first_release) {
        std::optional<detail::PlainCameras> first_release;
        if (as_first_release) first_release.emplace();
        const auto app = make_app(options);
        app->step();
        app->world().spawn(Transform{{100, 50}}, Camera{.target = RenderTarget{{40, 20}}});
        const Entity cursor = app->world().spawn(Transform{});
        app->on_step([&] { app->world().get<Transform>(cursor).position = app->input().mouse().world; });
        app->input().simulate_mouse({30, 5});
        app->step(3);
        EXPECT_TRUE(app->result());
        return app->world().get<Transform>(cursor).position;
    };
    EXPECT_EQ(play(to_record(), false), glm::vec2(110, 45));
    EXPECT_EQ(play(to_replay(), false), glm::vec2(110, 45));
    EXPECT_EQ(play(to_record(), true), glm::vec2(30, 5));
    EXPECT_EQ(play(to_replay(), false), glm::vec2(30, 5));
}

TEST_F(Replay, GivesGameLogicTheCameraViewsThatItsRecordingHad) {
    // Counts the steps in which the view is not the camera's own place, rounded.
    const auto play = [](const AppOptions& options, bool as_first_release) {
        std::optional<detail::PlainCameras> first_release;
        if (as_first_release) first_release.emplace();
        const auto app = make_app(options);
        World& world = app->world();
        const Entity hero = world.spawn(Transform{});
        const Entity camera = world.spawn(Camera{.follow = hero, .follow_seconds = 0.1F});
        const Entity edge = world.spawn(Transform{});
        int steadied = 0;
        app->on_step([&] {
            const float scroll = camera_view(world, camera, app->canvas()).transform.translation.x;
            if (scroll != std::round(50 - 2 * world.get<Transform>(camera).position.x)) ++steadied;
            world.get<Transform>(edge).position.x = scroll;
        });
        app->screens().top()->schedule().add(
            "walk", [hero](World& stepped) { stepped.get<Transform>(hero).position.x += 1.37F; });
        app->step(60);
        EXPECT_TRUE(app->result());
        return steadied;
    };
    const int steadied = play(to_record(), false);
    EXPECT_GT(steadied, 0);
    EXPECT_EQ(play(to_replay(), false), steadied);
    EXPECT_EQ(play(to_record(), true), 0);
    EXPECT_EQ(play(to_replay(), false), 0);
}

TEST_F(Replay, SmoothsACameraThatIsFarOutAsItsRecordingDid) {
    const auto distance_left = [](const AppOptions& options, bool as_earlier_release) {
        std::optional<detail::PlainCameras> earlier_release;
        if (as_earlier_release) earlier_release.emplace(detail::CameraChange::far_out);
        const auto app = make_app(options);
        World& world = app->world();
        const Entity hero = world.spawn(Transform{{1e6F, 0}});
        const Entity camera = world.spawn(Camera{.follow = hero, .follow_seconds = 0.1F});
        app->step();
        world.get<Transform>(hero).position.x += 2;
        app->step(60);
        EXPECT_TRUE(app->result());
        return world.get<Transform>(hero).position.x - world.get<Transform>(camera).position.x;
    };
    EXPECT_EQ(distance_left(to_record(), false), 0);
    EXPECT_EQ(distance_left(to_replay(), false), 0);
    EXPECT_EQ(distance_left(to_record(), true), 0.25F);
    EXPECT_EQ(distance_left(to_replay(), false), 0.25F);
}

}  // namespace
}  // namespace kitloft
