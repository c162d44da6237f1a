#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/ecs.hpp>

#include "support/latch.hpp"
#include "support/mock_job_system.hpp"

namespace job_system_test {
namespace {

using kitloft::Commands;
using kitloft::Entity;
using kitloft::EventReader;
using kitloft::Query;
using kitloft::Schedule;
using kitloft::World;
using support::JobsRun;
using support::MockJobSystem;

struct Seed {
    std::uint32_t value = 0;
};
struct Age {
    std::uint32_t frames = 0;
};
struct Sprouted {
    std::uint32_t value = 0;
};

constexpr kitloft::ParallelOptions small_tasks{.entities_per_task = 3};

void plant(World& world) {
    for (std::uint32_t i = 0; i < 40; ++i) world.spawn(Seed{i}, Age{});
}

/// Runs systems whose outcome shows the order of their commands, events and turns, and returns that outcome.
std::vector<std::uint32_t> grow(Schedule& schedule) {
    schedule.add("age",
                 [](const Query<Age>& ages) { ages.each_parallel([](Age& age) { ++age.frames; }, small_tasks); });
    schedule.add("sprout", [](const Query<Seed>& seeds) {
        seeds.each_parallel(
            [](Commands& commands, Entity entity, Seed& seed) {
                seed.value = seed.value * 31 + 7;
                if (seed.value % 7 == 0) commands.despawn(entity);
                if (seed.value % 5 != 0) return;
                commands.spawn(Seed{seed.value / 5}, Age{});
                commands.send(Sprouted{seed.value});
            },
            small_tasks);
    });
    schedule.add("take turns", [](const Query<Seed>& seeds, const EventReader<Sprouted>& events) {
        seeds.each_parallel(
            [&](Seed& seed) { events.each([&](const Sprouted& event) { seed.value = seed.value * 3 + event.value; }); },
            small_tasks);
    });
    World world;
    plant(world);
    for (int frame = 0; frame < 8; ++frame) schedule.run(world);
    std::vector<std::uint32_t> outcome;
    world.query<const Seed, const Age>().each([&](Entity entity, const Seed& seed, const Age& age) {
        outcome.insert(outcome.end(), {entity.index(), seed.value, age.frames});
    });
    return outcome;
}

std::vector<std::uint32_t> grow_on_one_thread() {
    Schedule plain;
    return grow(plain);
}

class ScheduleOnJobs : public testing::TestWithParam<JobsRun> {};
INSTANTIATE_TEST_SUITE_P(JobSystem, ScheduleOnJobs, testing::ValuesIn(support::every_way_to_run_jobs),
                         support::name_of_way);

TEST_P(ScheduleOnJobs, ResultsAreThoseOfOneThread) {
    MockJobSystem engine(GetParam());
    Schedule schedule({.jobs = engine.callbacks()});
    EXPECT_EQ(grow(schedule), grow_on_one_thread());
    EXPECT_GT(engine.enqueued(), 0U);
}

TEST_P(ScheduleOnJobs, ItMayRunInsideOneOfTheEnginesJobs) {
    MockJobSystem engine(GetParam());
    Schedule schedule({.jobs = engine.callbacks()});
    std::vector<std::uint32_t> outcome;
    engine.call([&] { outcome = grow(schedule); });
    EXPECT_EQ(outcome, grow_on_one_thread());
}

TEST_P(ScheduleOnJobs, WithoutFinishItMayAlsoBeDestroyedInsideOne) {
    MockJobSystem engine(GetParam());
    std::vector<std::uint32_t> outcome;
    engine.call([&] {
        Schedule schedule({.jobs = engine.callbacks_without_finish()});
        outcome = grow(schedule);
    });
    EXPECT_EQ(outcome, grow_on_one_thread());
}

TEST(ScheduleJobs, AJobThatRunsWhileATaskWaitsForTheEngineDoesNotWaitForThatTask) {
    MockJobSystem engine(JobsRun::when_asked);
    World world;
    plant(world);
    std::vector<std::uint32_t> visited;
    int jobs_run = 0;
    Schedule schedule({.jobs = engine.callbacks()});
    schedule.add("help", [&](const Query<const Seed>& seeds, const EventReader<Sprouted>& events) {
        seeds.each_parallel(
            [&](const Seed& seed) {
                // As an engine's wait does, which runs other jobs meanwhile.
                while (engine.run_one()) ++jobs_run;
                events.each([](const Sprouted&) {});
                visited.push_back(seed.value);
            },
            small_tasks);
    });
    schedule.run(world);
    EXPECT_EQ(jobs_run, 4);
    EXPECT_EQ(visited.size(), 40U);
    EXPECT_TRUE(std::ranges::is_sorted(visited));
}

TEST(ScheduleJobs, SystemsRunAtTheSameTimeOnTheEnginesThread) {
    MockJobSystem engine(JobsRun::one_thread);
    World world;
    support::Latch both(2);
    Schedule schedule({.jobs = engine.callbacks()});
    schedule.add("seeds", [&](const Query<Seed>&) { both.arrive_and_wait(); });
    schedule.add("ages", [&](const Query<Age>&) { both.arrive_and_wait(); });
    schedule.run(world);
    EXPECT_TRUE(both.try_wait());
}

TEST(ScheduleJobs, SetThreadsHandsBackEveryJobAndEnqueuesNoMore) {
    MockJobSystem engine(JobsRun::when_asked);
    Schedule schedule({.jobs = engine.callbacks()});
    grow(schedule);
    const std::size_t enqueued = engine.enqueued();
    EXPECT_GT(engine.unfinished(), 0U);
    schedule.set_threads(1);
    EXPECT_EQ(engine.unfinished(), 0U);
    grow(schedule);
    EXPECT_EQ(engine.enqueued(), enqueued);
}

#ifdef __linux__
TEST(ScheduleJobs, NoThreadIsStarted) {
    MockJobSystem engine(JobsRun::when_asked);
    const std::ptrdiff_t before = support::threads_in_process();
    Schedule schedule({.threads = 8, .jobs = engine.callbacks()});
    grow(schedule);
    EXPECT_LE(support::threads_in_process(), before);
}
#endif

}  // namespace
}  // namespace job_system_test
