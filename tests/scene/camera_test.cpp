#include <numbers>

#include "scene/painted.hpp"

namespace scene_test {
namespace {

using Cameras = Painted;

TEST(Canvas, IntegerScalingCentresTheLargestWholeMultiple) {
    const Canvas canvas{.pixels = {1000, 600}, .logical = {320, 180}};
    EXPECT_EQ(canvas.scale(), 3);
    EXPECT_EQ(canvas.area(), (Rect{20, 30, 960, 540}));
    const glm::vec2 mouse = canvas.view().transform.inverse() * glm::vec2(50, 60);
    EXPECT_FLOAT_EQ(mouse.x, 10);
    EXPECT_FLOAT_EQ(mouse.y, 10);
}

TEST(Canvas, AScreenSmallerThanTheGameStillShowsAllOfIt) {
    EXPECT_EQ((Canvas{.pixels = {160, 100}, .logical = {320, 180}}.area()), (Rect{0, 5, 160, 90}));
}

TEST(Canvas, FitLeavesBarsAndExpandFillsThem) {
    EXPECT_EQ((Canvas{{1000, 450}, {320, 180}, Scaling::fit}.area()), (Rect{100, 0, 800, 450}));
    const Canvas expanded{{1000, 450}, {320, 180}, Scaling::expand};
    EXPECT_EQ(expanded.area(), (Rect{0, 0, 1000, 450}));
    EXPECT_EQ(expanded.size(), glm::vec2(400, 180));
}

TEST_F(Cameras, AMinimisedWindowDrawsNothing) {
    block(red, {0, 0});
    painter.paint(world, list, {.pixels = {0, 0}, .logical = {4, 4}});
    EXPECT_EQ(rows_of(*renderer.capture(list, {2, 1})), "..");
}

TEST_F(Cameras, NothingIsDrawnOnTheBars) {
    block(red, {-5, -5}, {20, 20});
    block(green, {1, 0});
    EXPECT_EQ(rows_of(capture({.pixels = {6, 2}, .logical = {2, 1}})), ".rrgg./.rrgg.");
}

TEST_F(Cameras, TheWorldScrollsAndZoomsWhileTheHudStays) {
    block(red, {100, 50});
    block(green, {0, 0}, {1, 1}, hud_layer);
    world.spawn(Transform{{100, 50.5F}}, Camera{.zoom = 2});
    EXPECT_EQ(shot(6, 2), "g..rr./...rr.");
}

TEST_F(Cameras, AHudCameraCanBeMovedAndIsDrawnOverTheWorld) {
    world.spawn(Transform{{-1, 0}}, Camera::hud());
    world.spawn(Camera{.background = blue});
    block(green, {0, 0}, {1, 1}, hud_layer);
    EXPECT_EQ(shot(3), "bgb");
}

TEST_F(Cameras, RotatingOneRotatesThePictureTheOtherWay) {
    block(red, {0, 0});
    world.spawn(Transform{.rotation = std::numbers::pi_v<float> / 2}, Camera{});
    EXPECT_EQ(shot(2, 2), ".r/..");
}

TEST_F(Cameras, ASplitScreenHasNoGapAndNoSpill) {
    block(red, {-50, -50}, {100, 100});
    block(green, {950, -50}, {100, 100});
    world.spawn(Transform{{1000, 0}}, Camera{.viewport = {0.5F, 0, 0.5F, 1}});
    world.spawn(Camera{.viewport = {0, 0, 0.5F, 1}});
    EXPECT_EQ(shot(5), "rrrgg");
}

TEST_F(Cameras, OneWithATargetShowsItsOwnLayersThere) {
    const RenderTarget minimap{{2, 1}};
    block(red, {0, 0});
    block(green, {1, 0}, {1, 1}, 5);
    world.spawn(Camera{.first_layer = 5, .screen_space = true, .target = minimap});
    EXPECT_EQ(shot(3), "rg.");
    EXPECT_EQ(rows_of(*renderer.read_pixels(minimap)), ".g");
    EXPECT_EQ(main_camera(world), Entity{});
}

TEST_F(Cameras, TheMainOneIsTheFirstDrawnAndFindsTheMouse) {
    world.spawn(Camera{.order = 1});
    world.spawn(Camera{.order = -5, .active = false});
    world.spawn(Camera::hud());
    const Entity main = world.spawn(Transform{{100, 100}}, Camera{.zoom = 2});
    update_transforms(world);
    EXPECT_EQ(main_camera(world), main);
    const View view = camera_view(world, main, {.pixels = {640, 360}, .logical = {320, 180}});
    EXPECT_EQ(view.transform.inverse() * glm::vec2(360, 180), glm::vec2(110, 100));
}

TEST_F(Cameras, BoundsHoldTheViewInsideOrCentreASmallLevel) {
    const Entity camera = world.spawn(Transform{{-999, 999}}, Camera{.bounds = {0, 0, 1000, 50}});
    update_transforms(world);
    const View view = camera_view(world, camera, {.pixels = {200, 100}});
    EXPECT_EQ(view.transform.inverse().bounds(view.viewport), (Rect{0, -25, 200, 100}));
}

TEST_F(Cameras, AFollowerStartsOnItsTargetAndThenEasesAfterIt) {
    const Entity hero = block(red, {100, 0});
    const Entity camera = world.spawn(Camera{.follow = hero, .follow_offset = {0, 0.5F}, .follow_seconds = 1});
    EXPECT_EQ(shot(2, 1, 0), ".r");

    begin_step(world);
    world.get<Transform>(hero).position.x = 200;
    end_step(world, 1);
    EXPECT_EQ(world.get<WorldTransform>(camera).position().x, 150);

    world.despawn(hero);
    end_step(world, 1);
    EXPECT_EQ(world.get<WorldTransform>(camera).position().x, 150);
}

TEST_F(Cameras, PaintingShowsANewFollowerOnItsTargetAndChangesNothingOfIt) {
    const Entity hero = block(red, {100, 0});
    const Entity camera = world.spawn(Camera{.follow = hero, .follow_offset = {0, 0.5F}, .follow_seconds = 1});
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(shot(2, 1, 0.5F), ".r");
    EXPECT_EQ(world.get<Transform>(camera), Transform{});
    EXPECT_FALSE(world.get<detail::Following>(camera).started);
}

TEST_F(Cameras, AnExactFollowerKeepsUpBetweenStepsAndOverATeleport) {
    const Entity hero = block(red, {0, 0});
    world.spawn(Camera{.follow = hero, .follow_offset = {0, 0.5F}});
    end_step(world, 1);
    for (const bool teleport : {false, true}) {
        begin_step(world);
        world.get<Transform>(hero).position.x += 100;
        if (teleport) skip_interpolation(world, hero);
        end_step(world, 1);
        EXPECT_EQ(shot(2, 1, 0.5F), ".r") << teleport;
    }
}

}  // namespace
}  // namespace scene_test
