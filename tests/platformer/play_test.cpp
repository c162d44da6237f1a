#include <algorithm>

#include "fixture.hpp"

namespace platformer {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

class Playing : public Game {
protected:
    // Places in the first level.
    static constexpr glm::vec2 start{4.5F * tile, 17 * tile};
    static constexpr glm::vec2 before_the_pit{25 * tile, 16 * tile};

    /// The first in the level.
    template <class Kind>
    Entity leftmost() {
        std::vector<Entity> all;
        world().each([&](Entity entity, const Kind&) { all.push_back(entity); });
        return std::ranges::min(all, {}, [&](Entity entity) { return place_of(entity).x; });
    }

    glm::vec2 place_of(Entity entity) { return world().get<const Transform>(entity).position; }

    float height_of_jump(int steps_held) {
        const float ground = feet().y;
        float top = ground;
        for (int step = 0; step < 60; ++step) {
            app->input().simulate("jump", step < steps_held ? 1 : 0);
            app->step();
            top = std::min(top, feet().y);
        }
        return ground - top;
    }

    bool jumps_after_leaving_a_ledge(int steps_late) {
        feet() = before_the_pit;
        body() = {};
        run(1);
        app->step();
        EXPECT_TRUE(step_until([&] { return !body().on_ground; }));
        app->step(steps_late);
        tap("jump");
        return body().velocity.y < 0;
    }

    bool jumps_on_landing(float pressed_at_height) {
        feet() = start - glm::vec2{0, 80};
        body() = {};
        EXPECT_TRUE(step_until([&] { return feet().y >= start.y - pressed_at_height; }));
        tap("jump");
        EXPECT_TRUE(step_until([&] { return body().on_ground; }));
        app->step();
        return body().velocity.y < 0;
    }
};

TEST_F(Playing, TheTitleLeadsToTheFirstLevel) {
    open();
    EXPECT_THAT(labels(), Contains("Press Enter or Start"));
    tap("confirm");
    EXPECT_THAT(labels(), IsSupersetOf({"Clover Meadow", "0 / 210", "Score 0"}));
    EXPECT_EQ(feet(), start);
}

TEST_F(Playing, EachCoinScoresOnceAndGoes) {
    play();
    run_to_coin(5);
    EXPECT_EQ(round().score, 50);
    EXPECT_EQ(world().query<Coin>().count(), 205U);
    EXPECT_THAT(labels(), IsSupersetOf({"5 / 210", "Score 50"}));

    run(-1);
    EXPECT_TRUE(step_until([&] { return feet().x < start.x; }));
    EXPECT_EQ(round().score, 50);
    EXPECT_EQ(world().query<Fleeting>().count(), 0U);
}

TEST_F(Playing, KeyboardAndGamepadBothRunAndJump) {
    play();
    const std::pair<Control, Control> layouts[] = {{Key::right, Key::space}, {Pad::left_stick_right, Pad::south}};
    for (const auto& [right, jump] : layouts) {
        const glm::vec2 from = feet();
        app->input().simulate(right);
        app->input().simulate(jump);
        app->step(10);
        EXPECT_GT(feet().x, from.x + 5);
        EXPECT_LT(feet().y, from.y - 2 * tile);
        app->input().simulate(right, 0);
        app->input().simulate(jump, 0);
        app->step(45);
    }
}

TEST_F(Playing, HoldingTheButtonJumpsHigher) {
    play();
    EXPECT_LT(height_of_jump(1), 1.5F * tile);
    EXPECT_GT(height_of_jump(40), 3 * tile);
}

TEST_F(Playing, AJumpJustAfterALedgeCounts) {
    play();
    EXPECT_TRUE(jumps_after_leaving_a_ledge(3));
    EXPECT_FALSE(jumps_after_leaving_a_ledge(8));
}

TEST_F(Playing, AJumpJustBeforeLandingCounts) {
    play();
    EXPECT_TRUE(jumps_on_landing(tile));
    EXPECT_FALSE(jumps_on_landing(4 * tile));
}

TEST_F(Playing, ALedgeIsPassedFromBelowAndStoodOn) {
    play();
    feet() = {23 * tile, 16 * tile};
    app->step();
    height_of_jump(40);
    EXPECT_EQ(feet().y, 13 * tile);
}

TEST_F(Playing, PlayerAndCameraStayInsideTheLevel) {
    play();
    run(-1);
    app->step(60);
    EXPECT_EQ(box_of(world(), round().player).x, 0);
    const Affine to_world = app->screens().top()->world_view().transform.inverse();
    EXPECT_NEAR((to_world * glm::vec2{0, 0}).x, 0, 0.01);
    EXPECT_NEAR((to_world * glm::vec2{app->window().pixel_size()}).y, round().map->bounds().bottom(), 0.01);
}

TEST_F(Playing, LandingOnABeetleSquashesIt) {
    play();
    const Entity beetle = leftmost<Beetle>();
    feet() = place_of(beetle) - glm::vec2{0, tile};
    EXPECT_TRUE(step_until([&] { return body().velocity.y < 0; }));
    EXPECT_EQ(player().state, Player::State::playing);
    EXPECT_EQ(round().score, 100 + 10 * round().coins);
    EXPECT_TRUE(step_until([&] { return !world().alive(beetle); }));
}

TEST_F(Playing, WalkingIntoABeetleHurtsAndKeepsTheScore) {
    play();
    feet() = place_of(leftmost<Beetle>()) - glm::vec2{3 * tile, 0};
    run(1);
    ASSERT_TRUE(step_until([&] { return player().state == Player::State::hurt; }));
    const int score = round().score;
    EXPECT_GT(score, 0);
    ASSERT_TRUE(step_until([&] { return player().state == Player::State::playing; }));
    EXPECT_EQ(feet(), start);
    EXPECT_EQ(round().score, score);
}

TEST_F(Playing, FallingInTheWaterReturnsToTheLastLantern) {
    play();
    const glm::vec2 lantern = place_of(leftmost<Checkpoint>());
    feet() = lantern;
    app->step();
    feet() = before_the_pit;
    run(1);
    ASSERT_TRUE(step_until([&] { return player().state == Player::State::hurt; }));
    ASSERT_TRUE(step_until([&] { return player().state == Player::State::playing; }));
    EXPECT_EQ(feet(), lantern);
}

TEST_F(Playing, AMushroomThrowsThePlayerUpToTheIslands) {
    play();
    feet() = place_of(leftmost<Spring>()) - glm::vec2{0, tile};
    EXPECT_TRUE(step_until([&] { return feet().y < 7 * tile; }));
}

TEST_F(Playing, PauseHoldsEverythingStill) {
    play();
    run_to_coin(1);
    const World& level = world();
    const Entity fox = round().player;
    tap("pause");
    const glm::vec2 paused_at = level.get<Transform>(fox).position;
    EXPECT_THAT(labels(), Contains("Paused"));
    app->step(30);
    EXPECT_EQ(level.get<Transform>(fox).position, paused_at);

    tap("pause");
    app->step(5);
    EXPECT_GT(feet().x, paused_at.x);
    EXPECT_EQ(app->audio().bus_volume("music"), 1);
}

TEST_F(Playing, RestartPutsBackTheCoinsAndTheScoreThatTheLevelBeganWith) {
    open();
    play_chapter(*app, 1, 700);
    settle();
    const glm::vec2 began = feet();
    for (const bool from_pause : {false, true}) {
        run_to_coin(2);
        EXPECT_EQ(round().score, 720);
        run(0);
        if (from_pause) tap("pause");
        tap("restart");
        EXPECT_THAT(labels(), IsSupersetOf({"Firefly Woods", "0 / 222", "Score 700"}));
        EXPECT_EQ(feet(), began);
        EXPECT_EQ(app->screens().size(), 1U);
    }
}

TEST_F(Playing, QuitLeadsToTheTitleAndThenOut) {
    play();
    tap("pause");
    tap("quit");
    EXPECT_THAT(labels(), Contains("Press Enter or Start"));
    app->input().simulate_tap("quit");
    EXPECT_FALSE(app->step(2));
    EXPECT_TRUE(app->result());
}

TEST_F(Playing, BothLevelsCanBePlayedToTheGoal) {
    play();
    app->on_step([&] { autopilot(*app); });
    int score = 0;
    for (const Chapter& chapter : chapters) {
        EXPECT_EQ(round().map.path(), chapter.map);
        EXPECT_GE(round().coins_in_level, 200);
        EXPECT_EQ(round().score, score);
        ASSERT_TRUE(step_until([&] { return player().state == Player::State::won; }, 3000)) << feet().x / tile;
        EXPECT_GT(round().coins, 50);
        score = round().score;

        const Screen* const finished = app->screens().top();
        ASSERT_TRUE(step_until([&] { return app->screens().top() != finished && !labels().empty(); }));
    }
    EXPECT_THAT(labels(), Contains("Home at last, with " + std::to_string(score) + " points!"));
    EXPECT_EQ(app->audio().stats().streams_started, 3U);  // Meadow, woods, and the title's again.
}

}  // namespace
}  // namespace platformer
