#include <random>

#include "inspector/driver.hpp"
#include "inspector_panels/rewind.hpp"
#include "support/temp_folder.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;

struct Odometer {
    std::uint64_t steps = 0;
};
struct Socket {
    std::unique_ptr<int> held;
};

/// A game of one entity that counts its steps.
struct CountingGame : Driver {
    explicit CountingGame(AppOptions options = usual_options()) : Driver(std::move(options)) {
        Schema schema;
        schema.component<Odometer>("Odometer").field("count", &Odometer::steps);
        inspector.describe(schema);
        app->schedule().add("count", [](Query<Odometer> all) { all.each([](Odometer& each) { ++each.steps; }); });
    }

    [[nodiscard]] std::uint64_t count() const { return world.get<const Odometer>(counter).steps; }

    /// 0 is the slider's left end, and 1 its right.
    void drag_slider(float share) const {
        const glm::vec2 grip{400, find("Step").y};
        button(grip, true);
        frames(2);
        move({share * 900, grip.y});
        frames(2);
        button({share * 900, grip.y}, false);
        frames(2);
    }

    World& world = app->world();
    Entity counter = world.spawn(Odometer{});
};

TEST(Playback, PauseStopsTheGameAndEachClickOnStepRunsOneStep) {
    const CountingGame game;
    game.toggle();
    game.click("Pause");
    const std::uint64_t stopped_at = game.count();
    game.frames(5);
    EXPECT_EQ(game.count(), stopped_at);
    game.click("Step");
    game.click("Step");
    EXPECT_EQ(game.count(), stopped_at + 2);
    game.click("Resume");
    const std::uint64_t resumed_at = game.count();
    game.frames(5);
    EXPECT_EQ(game.count(), resumed_at + 5);
}

TEST(Playback, TheSliderReachesTenSecondsThatPassedWhileItWasClosedAndComesBack) {
    const CountingGame game;
    game.app->step(900);
    game.toggle();
    game.click("Pause");
    const std::uint64_t present = game.count();
    game.click("1v1");
    game.enter(game.after("count"), "5000");

    game.drag_slider(0);
    EXPECT_EQ(game.count(), present - 600);
    EXPECT_EQ(game.app->screens().top()->time().steps, present - 600);
    EXPECT_THAT(game.screen(), HasSubstr("-10.00 s"));
    game.drag_slider(1);
    EXPECT_EQ(game.count(), 5000U);
    EXPECT_EQ(game.app->screens().top()->time().steps, present);
}

TEST(Playback, RewindingPausesBringsBackTheDespawnedAndGoingOnForgetsTheOldFuture) {
    const CountingGame game;
    const Entity doomed = game.world.spawn(EntityName{"doomed"});
    game.app->step(100);
    game.world.despawn(doomed);
    game.toggle();
    game.drag_slider(0);
    EXPECT_TRUE(game.inspector.paused());
    EXPECT_EQ(game.count(), 1U);
    EXPECT_THAT(game.screen(), HasSubstr("2v1 doomed"));

    game.click("Step");
    game.drag_slider(1);
    EXPECT_EQ(game.count(), 2U);
    EXPECT_TRUE(game.world.alive(doomed));
}

TEST(Playback, AWorldThatCannotBeCapturedSaysWhyUntilItCanBe) {
    const CountingGame game;
    game.world.add(game.counter, Socket{});
    game.toggle();
    EXPECT_THAT(game.screen(), HasSubstr("Cannot rewind."));
    EXPECT_THAT(game.screen(), HasSubstr("Socket"));
    game.world.snapshot_skips<Socket>();
    game.app->step(60);
    game.frames(2);
    EXPECT_THAT(game.screen(), HasSubstr("Drag left to rewind"));

    game.inspector.set_rewind({.cap_bytes = 1024});
    game.frames(3);
    EXPECT_THAT(game.screen(), HasSubstr("Cannot rewind. One snapshot takes"));
}

TEST(Playback, SnapshotsStayUnderTheCapAndSpreadOverTheWholeSpan) {
    constexpr std::size_t cap = 400'000;
    detail::Rewind rewind{{.seconds = 10, .cap_bytes = cap}};
    World world;
    std::vector<Entity> living(1000);
    world.spawn_many(living, Odometer{});
    std::mt19937 random{7};
    for (int step = 1; step <= 3000; ++step) {
        Entity& changed = living[random() % living.size()];
        world.despawn(changed);
        changed = world.spawn(Odometer{});
        if (step > 1500) world.spawn(Odometer{});
        rewind.stepped(world, 1.0 / 60);
        std::size_t bytes = 0;
        for (const auto& moment : rewind.moments()) bytes += moment.snapshot.size_bytes();
        ASSERT_LE(bytes, cap) << step;
        ASSERT_GE(rewind.reach(), step > 1500 ? 5 : step > 600 ? 9.99 : 0) << step;
    }
}

TEST(Playback, AScreenThatLeavesTakesItsSnapshotsAndTheirAssetsWithIt) {
    const Driver driver;
    Assets& assets = driver.app->assets();
    driver.app->world().spawn(Sprite{assets.insert("level.png", Image::filled(2, 2))});
    driver.toggle();
    driver.toggle();
    driver.app->screens().replace(std::make_unique<Screen>(*driver.app));
    driver.frames();
    assets.free_unused();
    EXPECT_THAT(assets.list(), testing::IsEmpty());
}

class Recorded : public testing::Test {
protected:
    [[nodiscard]] AppOptions with(std::string AppOptions::* role) const {
        AppOptions options = Driver::usual_options();
        options.*role = folder.text_path("run.replay");
        return options;
    }

    /// Each click that the game sees leaves a mark, which a replay checks.
    static void mark_clicks(const CountingGame& game) {
        game.app->on_step([&game] {
            const Input& input = game.app->input();
            if (input.pressed(MouseButton::left))
                game.world.spawn(Transform{input.mouse().window}, Sprite{.size = {9, 9}});
        });
    }

    support::TempFolder folder;
};

TEST_F(Recorded, LookingPausingAndSteppingDisturbNeitherARecordingNorItsReplay) {
    std::uint64_t last_count = 0;
    {
        const CountingGame game{with(&AppOptions::record)};
        mark_clicks(game);
        game.click({100, 400});
        game.toggle();
        game.click({100, 400});
        game.click("Pause");
        game.click("Step");
        game.toggle();
        game.inspector.set_paused(false);
        game.click({200, 400});
        game.frames(30);
        EXPECT_TRUE(game.app->recording());
        last_count = game.count();
    }
    const CountingGame game{with(&AppOptions::replay)};
    mark_clicks(game);
    game.toggle();
    game.click("Pause");
    const std::uint64_t stopped_at = game.count();
    game.click("Step");
    EXPECT_EQ(game.count(), stopped_at + 1);

    game.click("1v1");
    game.click("Despawn");
    EXPECT_THAT(game.screen(), HasSubstr("A replay cannot be edited or rewound."));
    game.click("Resume");
    const Result<void> result = game.app->run();
    EXPECT_TRUE(result) << result.error().message;
    EXPECT_EQ(game.count(), last_count);
    EXPECT_EQ(game.world.size(), 3U);
}

TEST_F(Recorded, AnEditOrARewindEndsTheRecordingWhichStillReplays) {
    for (const bool rewinds : {false, true}) {
        {
            const CountingGame game{with(&AppOptions::record)};
            game.toggle();
            game.click("1v1");
            ASSERT_TRUE(game.app->recording());
            rewinds ? game.drag_slider(0) : game.click("Despawn");
            EXPECT_FALSE(game.app->recording());
        }
        EXPECT_TRUE(CountingGame{with(&AppOptions::replay)}.app->run());
    }
}

}  // namespace
}  // namespace kitloft
