#include <vector>

#include "replay_rig.hpp"

namespace kitloft {
namespace {

/// In the window of `small_options`, at a logical position.
SDL_Event finger_event(Uint32 type, SDL_FingerID id, glm::vec2 logical, SDL_TouchID device = 7) {
    SDL_Event event{};
    event.tfinger = {type, 0, device, id, (10 + 2 * logical.x) / 100, (10 + 2 * logical.y) / 60, 0, 0, 1, 1};
    return event;
}

MATCHER_P2(is_near, x, y, "") {
    return std::abs(arg.x - static_cast<float>(x)) < 1e-3F && std::abs(arg.y - static_cast<float>(y)) < 1e-3F;
}

TEST(Touch, EachFingerIsPressedInOneStepAndReleasedInOneInEveryCoordinate) {
    const auto app = make_app();
    app->world().spawn(Transform{{120, 10}}, Camera{});
    app->step();
    app->handle_event(finger_event(SDL_FINGERDOWN, 5, {10, 5}));
    app->handle_event(finger_event(SDL_FINGERDOWN, -9, {30, 15}));
    app->handle_event(finger_event(SDL_FINGERUP, -9, {31, 15}));
    app->step();
    ASSERT_EQ(app->input().touches().size(), 2U);
    EXPECT_THAT(app->input().touches()[0],
                testing::FieldsAre(5, is_near(10, 5), is_near(110, 5), is_near(10, 5), true, false));
    EXPECT_THAT(app->input().touches()[1],
                testing::FieldsAre(-9, is_near(31, 15), is_near(131, 15), is_near(30, 15), true, true));

    app->handle_event(finger_event(SDL_FINGERMOTION, 5, {12, 6}));
    app->step();
    ASSERT_EQ(app->input().touches().size(), 1U);
    EXPECT_THAT(app->input().touches()[0],
                testing::FieldsAre(5, is_near(12, 6), is_near(112, 6), is_near(10, 5), false, false));
}

TEST(Touch, AnAreaHoldsItsActionWhileAnyFingerIsInIt) {
    const auto app = make_app();
    Input& input = app->input();
    input.bind_touch("x-", {0, 0, 10, 10});
    input.bind_touch("x+", {10, 0, 10, 10});
    input.simulate_touch(1, {5, 5});
    app->step();
    EXPECT_TRUE(input.pressed("x-") && input.axis("x") == -1);
    input.simulate_touch(1, {15, 5});
    input.simulate_touch(2, {16, 5});
    input.simulate_touch_end(1);
    app->step();
    EXPECT_TRUE(input.released("x-") && input.axis("x") == 1);
    input.simulate_touch_end(2);
    input.simulate_touch(3, {5, 5});
    input.simulate_touch_end(3);
    app->step();
    EXPECT_TRUE(input.pressed("x-") && input.released("x+"));
}

TEST(Touch, OneThatAHookTookOrTheMouseMadeOrIsPastTheLimitIsIgnoredButALiftNeverIs) {
    const auto app = make_app();
    app->handle_event(finger_event(SDL_FINGERDOWN, 1, {1, 1}));
    app->handle_event(finger_event(SDL_FINGERDOWN, 2, {1, 1}, SDL_MOUSE_TOUCHID));
    app->on_app_event([](const AppEvent&) { return true; });
    app->handle_event(finger_event(SDL_FINGERDOWN, 3, {1, 1}));
    app->handle_event(finger_event(SDL_FINGERMOTION, 3, {2, 2}));
    app->handle_event(finger_event(SDL_FINGERUP, 1, {1, 1}));
    app->step();
    ASSERT_EQ(app->input().touches().size(), 1U);
    EXPECT_TRUE(app->input().touches()[0].released);
    for (int id = 0; id < 100; ++id) app->input().simulate_touch(id, {1, 1});
    app->step();
    EXPECT_EQ(std::ssize(app->input().touches()), most_touches);
}

TEST_F(Replay, GivesTheTouchesAgain) {
    const auto play = [](App& app, bool live) {
        std::vector<float> seen;
        for (int step = 0; step < 4; ++step) {
            if (live && step == 1) app.handle_event(finger_event(SDL_FINGERDOWN, -3, {10, 5}));
            if (live && step == 2) app.input().simulate_touch_end(-3);
            app.step();
            for (const Touch& touch : app.input().touches()) {
                seen.insert(seen.end(), {static_cast<float>(step), static_cast<float>(touch.id), touch.world.x,
                                         touch.start.y, touch.pressed ? 1.F : 0.F, touch.released ? 1.F : 0.F});
            }
        }
        return seen;
    };
    const std::vector<float> recorded = play(*make_app(to_record()), true);
    EXPECT_EQ(recorded.size(), 12U);
    EXPECT_EQ(play(*make_app(to_replay()), false), recorded);

    AppOptions frozen = to_replay();
    frozen.replay = KITLOFT_SOURCE_DIR "/tests/app/data/format-2.replay";
    EXPECT_EQ(play(*make_app(frozen), false), recorded);
}

}  // namespace
}  // namespace kitloft
