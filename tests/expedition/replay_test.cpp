#include <chrono>

#include "fixture.hpp"
#include "support/mock_job_system.hpp"

namespace expedition {
namespace {

using support::JobsRun;
using support::MockJobSystem;

/// Files are read by jobs that run at once, or else are held back until every 25th step.
class ExpeditionReplay : public Expedition {
protected:
    ExpeditionReplay() {
        options.repeatable = false;
        options.assets.update_allowance = std::chrono::hours{1};
        each_step = [this] {
            if (app->steps() % 25 == 24) slow.run_waiting();
        };
    }
    ~ExpeditionReplay() override { app.reset(); }

    /// Returns how many steps the first arrival took.
    std::uint64_t record(MockJobSystem& jobs) {
        options.assets.jobs = jobs.callbacks();
        options.record = folder.text_path("walk.replay");
        play();
        const std::uint64_t arrived = app->steps();
        take_a_coin();
        tap("save");
        use_waystone();
        take_a_coin();
        tap("load");
        arrive();
        EXPECT_GT(explorer().coins, 0);
        EXPECT_TRUE(app->recording());
        steps_ = app->steps();
        saved_ = *encode_world(world(), game_schema());
        return arrived;
    }

    /// The app compares the digest after every step, and a difference is an error.
    void replay(MockJobSystem& jobs) {
        options.assets.jobs = jobs.callbacks();
        options.replay = std::exchange(options.record, {});
        launch();
        const Result<void> result = app->run();
        ASSERT_TRUE(result) << result.error().message;
        EXPECT_EQ(app->steps(), steps_);
        EXPECT_TRUE(*encode_world(world(), game_schema()) == saved_);
    }

    MockJobSystem fast{JobsRun::inside_enqueue};
    MockJobSystem slow{JobsRun::when_asked};

private:
    std::uint64_t steps_ = 0;
    std::string saved_;
};

TEST_F(ExpeditionReplay, OfSlowLoadsIsExactWithFastOnes) {
    EXPECT_GT(record(slow), 100U);
    replay(fast);
}

TEST_F(ExpeditionReplay, OfFastLoadsIsExactWithSlowOnes) {
    EXPECT_LT(record(fast), 25U);
    replay(slow);
}

TEST_F(ExpeditionReplay, AfterLoadingASaveTheExplorerWaitsForItsMaps) {
    options.assets.jobs = slow.callbacks();
    play();
    use_waystone();
    use_waystone();
    tap("save");
    play();
    tap("load");
    arrive();
    world().each([](const Level& level) { EXPECT_TRUE(level.map.ready()); });
    EXPECT_TRUE(move_through_regions(world(), {feet().x, feet().y, 4, 4}, {0, -40}).hit_top);  // The waystone.
}

}  // namespace
}  // namespace expedition
