#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include "breakout/game.hpp"

namespace {

using namespace breakout;
using Verdict = Referee::Verdict;

class Breakout : public testing::Test {
protected:
    void SetUp() override {
        kitloft::AppOptions settings = options();
        settings.display = kitloft::Display::none;
        settings.audio.output = kitloft::AudioOutput::silent;
        settings.repeatable = true;
        app = *kitloft::App::create(settings);
        set_up(*app);
        app->step(2);
    }

    Game& game() { return static_cast<Game&>(*app->screens().top()); }

    template <class T>
    glm::vec2 center_of() {
        return game().stage().get_all<T>().at(0)->template get<Body>().center();
    }

    void tap(const char* action) {
        app->input().simulate_tap(action);
        app->frame();
    }

    /// Keeps the paddle under the ball, a little to one side or the other so that the shots spread.
    void play_one_step() {
        const float aim = 14 * std::sin(static_cast<float>(app->steps()) / 37);
        app->input().simulate_axis("steer",
                                   std::clamp((center_of<Ball>().x + aim - center_of<Paddle>().x) / 4, -1.F, 1.F));
        if (!game().stage().get_all<Ball>().at(0)->served()) app->input().simulate_tap("serve");
        app->step();
    }

    std::unique_ptr<kitloft::App> app;
};

TEST_F(Breakout, APlayerWhoKeepsTheBallUpWinsAndCanPlayAgain) {
    const std::size_t entities = game().world().size();
    int full_score = 0;
    game().stage().apply_all<Brick>([&](const Brick& brick) { full_score += 40 + 10 * brick.strength(); });

    while (game().referee().verdict() == Verdict::playing && app->steps() < 60'000) play_one_step();
    ASSERT_EQ(game().referee().verdict(), Verdict::won);
    EXPECT_EQ(game().referee().score(), full_score);
    EXPECT_EQ(game().stage().count<Ball>(), 0U);
    EXPECT_EQ(app->assets().stats().misses, 4U) << "each of the four sounds is read once";
    EXPECT_EQ(app->assets().stats().loaded, 4U);
    app->frame();

    tap("restart");
    EXPECT_EQ(game().referee().verdict(), Verdict::playing);
    EXPECT_EQ(game().referee().score(), 0);
    EXPECT_EQ(game().world().size(), entities);
}

TEST_F(Breakout, ThreeMissesLoseTheGame) {
    for (int lives = 3; lives > 0; --lives) {
        ASSERT_EQ(game().referee().lives(), lives);
        tap("serve");
        while (game().referee().lives() == lives && app->steps() < 10'000) {
            app->input().simulate_axis("steer", center_of<Ball>().x < screen_size.x / 2 ? 1 : -1);
            app->step();
        }
    }
    EXPECT_EQ(game().referee().verdict(), Verdict::lost);
    EXPECT_EQ(game().stage().count<Ball>(), 0U);
}

TEST_F(Breakout, PausingHoldsTheBallStill) {
    tap("serve");
    app->step(10);
    tap("pause");
    const glm::vec2 held = center_of<Ball>();
    app->step(30);
    EXPECT_EQ(center_of<Ball>(), held);
    tap("pause");
    EXPECT_LT(center_of<Ball>().y, held.y);
}

TEST_F(Breakout, ABrickChangesColourAsItWeakensAndThenBreaks) {
    const std::vector<Brick*> bricks = game().stage().get_all<Brick>();
    Brick& brick = **std::ranges::max_element(bricks, {}, &Brick::strength);
    for (int hit = 0; hit < 3; ++hit) {
        const Color before = brick.color();
        game().stage().send(brick.entity(), Struck{});
        EXPECT_NE(brick.color(), before);
    }
    EXPECT_TRUE(brick.alive());
    game().stage().send(brick.entity(), Struck{});
    EXPECT_EQ(game().stage().count<Brick>(), bricks.size() - 1);
}

}  // namespace
