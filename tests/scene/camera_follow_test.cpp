#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <utility>

#include <glm/common.hpp>

#include "scene/painted.hpp"

namespace scene_test {
namespace {

class FollowingCamera : public Painted {
protected:
    void start(glm::vec2 position, Camera settings) {
        world.clear();
        hero = world.spawn(Transform{position}, Sprite{.image = picture("rgb/gbr/brg")});
        settings.follow = hero;
        camera = world.spawn(settings);
        end_step(world, 0);
    }

    void step(glm::vec2 velocity) {
        begin_step(world);
        world.get<Transform>(hero).position += velocity / steps_per_second;
        end_step(world, 1 / steps_per_second);
    }

    /// Moves the hero until the camera's lag has stopped growing.
    void get_up_to_speed(glm::vec2 velocity) {
        const float seconds = 24 * world.get<Camera>(camera).follow_seconds;
        for (int at = 0; at <= static_cast<int>(seconds * steps_per_second); ++at) step(velocity);
    }

    /// Calls `draw` with the fraction of each frame, running the steps that fall between them.
    void play(glm::vec2 velocity, int frames, const std::function<void(float)>& draw) {
        for (int frame = 0; frame < frames; ++frame) {
            for (due += steps_per_second / frames_per_second; due > 1; due -= 1) step(velocity);
            draw(due);
        }
    }

    /// How many frames differ from the one before.
    int changes_while_moving(glm::vec2 velocity, int frames = 24) {
        get_up_to_speed(velocity);
        int changes = -1;
        Image last;
        play(velocity, frames, [&](float fraction) {
            Image image = capture(canvas, fraction);
            if (image != last) ++changes;
            last = std::move(image);
        });
        EXPECT_NE(last, Image::filled(last.width, last.height, {0, 0, 0, 0})) << "the hero is out of sight";
        return changes;
    }

    [[nodiscard]] glm::vec2 scroll(float fraction) const {
        return camera_view(world, camera, canvas, fraction).transform.translation;
    }

    Canvas canvas{.pixels = {128, 128}, .logical = {32, 32}};
    float steps_per_second = 60;
    float frames_per_second = 60;
    float due = 1;
    Entity hero;
    Entity camera;
};

TEST_F(FollowingCamera, KeepsASpriteOfSteadySpeedStillOnTheScreen) {
    start({0, 0}, {.follow_seconds = 0.1F});
    EXPECT_EQ(changes_while_moving({100, 0}, 60), 0);
}

TEST_F(FollowingCamera, DoesSoAtAnySpeedDirectionScaleZoomAndFrameRate) {
    std::mt19937 random{11};
    const auto any = [&](auto... choices) { return std::array{choices...}[random() % sizeof...(choices)]; };
    for (int round = 0; round < 40; ++round) {
        canvas = {.pixels = {any(96, 97, 125), any(96, 101)}, .logical = {32, 32}, .scaling = Scaling::expand};
        if (round % 2 == 0) canvas.logical = canvas.pixels / any(1, 2, 3);
        if (round % 2 == 0) canvas.scaling = Scaling::integer;
        steps_per_second = any(30.F, 60.F, 120.F);
        frames_per_second = any(30.F, 60.F, 75.F, 144.F);
        const glm::vec2 velocity{any(-90.F, -7.3F, 0.F, 30.F, 100.F), any(-61.7F, 0.F, 15.F, 45.F)};
        start({any(0.F, -333.3F, 20'000.F), any(0.5F, 1000.25F)}, {.zoom = any(0.75F, 1.F, 1.37F, 2.F),
                                                                   .follow_offset = {any(0.F, 0.5F), any(0.F, -1.3F)},
                                                                   .follow_seconds = any(0.F, 1.F / 60, 0.03F)});
        world.get<Transform>(camera).rotation = any(0.F, 0.F, 0.4F, std::numbers::pi_v<float> / 2);
        EXPECT_EQ(changes_while_moving(velocity, 12), 0) << "round " << round;
    }
}

TEST_F(FollowingCamera, DoesSoAMillionPixelsOutAndWhereItsLocalOriginChanges) {
    frames_per_second = 144;
    for (const float place : {999'935.F, -1'000'000.F}) {
        for (const float speed : {7.F, 100.F}) {
            for (const float seconds : {0.F, 0.03F}) {
                start({place - speed * 24 * seconds, place}, {.zoom = 1.37F, .follow_seconds = seconds});
                EXPECT_EQ(changes_while_moving({speed, -speed / 2}, 40), 0) << place << ' ' << speed << ' ' << seconds;
            }
        }
    }
}

TEST_F(FollowingCamera, KeepsWhatMovesWithTheSpriteStillToo) {
    start({0, 0}, {.zoom = 1.37F, .follow_seconds = 0.03F});
    const Entity label = world.spawn(Transform{{-4.3F, -9.1F}}, Text{.text = "P1"});
    const Entity aim_point = world.spawn(Transform{{1.7F, 0.2F}});
    world.set_parent(label, hero);
    world.set_parent(aim_point, hero);
    world.get<Camera>(camera).follow = aim_point;
    EXPECT_EQ(changes_while_moving({100, -35}), 0);
}

TEST_F(FollowingCamera, ThatIsAChildKeepsItsParentStill) {
    start({0, 0}, {.zoom = 1.37F});
    world.get<Camera>(camera).follow = {};
    world.get<Transform>(camera).position = {0.4F, 2.1F};
    world.set_parent(camera, hero);
    step({0, 0});
    EXPECT_EQ(changes_while_moving({100, -35}), 0);
}

TEST_F(FollowingCamera, ScrollsByWholePixelsWithinOneOfItsPlaceAndNeverBackwards) {
    frames_per_second = 144;
    for (const auto& [place, speed] :
         {std::pair{0.3F, 9.F}, {0.3F, 30.F}, {0.3F, 100.F}, {0.3F, 250.F}, {999'930.F, 9.F}, {-1e6F, 100.F}}) {
        SCOPED_TRACE(testing::Message{} << place << ' ' << speed);
        start({place, 0}, {.follow_seconds = 0.2F});
        float last = scroll(1).x;
        const auto check = [&](float fraction) {
            const glm::vec2 now = scroll(fraction);
            EXPECT_EQ(now, glm::round(now));
            const auto& placed = world.get<WorldTransform>(camera);
            const double x = std::lerp(double{placed.between_steps(0).translation.x}, placed.position().x, fraction);
            EXPECT_NEAR(now.x, 64 - 4 * x, 1.02);
            EXPECT_LE(now.x, last);
            last = now.x;
        };
        play({speed, 0}, 200, check);
        play({0, 0}, 200, check);
    }
}

TEST_F(FollowingCamera, HoldsTheViewStillAtItsBoundsAndShowsNothingPastThem) {
    frames_per_second = 144;
    start({20.3F, 0}, {.follow_seconds = 0.1F, .bounds = {0, -50, 500, 100}});
    play({-7, 0}, 200, [&](float fraction) { EXPECT_LE(scroll(fraction).x, 0); });
    play({-7, 0}, 50, [&](float fraction) { EXPECT_EQ(scroll(fraction).x, 0); });
}

TEST_F(FollowingCamera, LeavesASpriteThatHasStoppedFixedToTheGround) {
    start({0.37F, 0}, {.follow_seconds = 0.1F});
    get_up_to_speed({33, 0});
    step({0, 0});
    // The ground is a copy of the hero behind it, which shows if the two ever part.
    const Transform place = world.get<Transform>(hero);
    world.spawn(place, Sprite{.size = {3, 3}, .tint = palette[6], .layer = -1});
    play({0, 0}, 20,
         [&](float fraction) { EXPECT_EQ(rows_of(capture(canvas, fraction)).find('m'), std::string::npos); });
}

}  // namespace
}  // namespace scene_test
