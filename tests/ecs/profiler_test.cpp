#include <stdexcept>

#include <gmock/gmock.h>

#include <kitloft/ecs.hpp>

#include "support/mock_job_system.hpp"
#include "support/zone_log.hpp"

namespace profiler_test {
namespace {

using kitloft::Schedule;
using kitloft::World;
using testing::ElementsAre;

TEST(ScheduleProfiler, EachSystemThatRunsHasAZoneAroundIt) {
    support::ZoneLog log;
    World world;
    Schedule schedule({.profiler = log.callbacks()});
    schedule.add("move", [&] { log.write("moving"); });
    schedule.add("skipped", [] {}, {.run_if = [] { return false; }});
    schedule.add("draw", [](const World&) {});
    schedule.run(world);
    EXPECT_THAT(log.lines,
                ElementsAre("begin system move", "moving", "end system move", "begin system draw", "end system draw"));
}

TEST(ScheduleProfiler, IsCalledOnTheThreadThatRunsTheSystem) {
    support::ZoneLog log;
    support::MockJobSystem engine(support::JobsRun::joined_thread);
    World world;
    Schedule schedule({.jobs = engine.callbacks(), .profiler = log.callbacks()});
    schedule.add("one", [&](const World&) { log.write("one"); });
    schedule.add("two", [](const World&) {});
    schedule.add("alone", [&] { log.write("alone"); });
    schedule.run(world);
    EXPECT_THAT(log.on_test_thread, ElementsAre(false, false, false, false, false, true, true, true));
}

TEST(ScheduleProfiler, EitherCallbackMayBeNull) {
    support::ZoneLog log;
    World world;
    const kitloft::ProfilerCallbacks both = log.callbacks();
    for (const kitloft::ProfilerCallbacks one : {kitloft::ProfilerCallbacks{both.begin, nullptr, both.context},
                                                 kitloft::ProfilerCallbacks{nullptr, both.end, both.context}}) {
        Schedule schedule({.profiler = one});
        schedule.add("move", [] {});
        schedule.run(world);
    }
    EXPECT_THAT(log.lines, ElementsAre("begin system move", "end system move"));
}

#if KITLOFT_EXCEPTIONS
TEST(ScheduleProfiler, AZoneEndsWhenItsSystemThrowsInAJob) {
    support::ZoneLog log;
    support::MockJobSystem engine(support::JobsRun::inside_enqueue);
    World world;
    Schedule schedule({.jobs = engine.callbacks(), .profiler = log.callbacks()});
    schedule.add("bad", [](const World&) { throw std::runtime_error("bad"); });
    schedule.add("good", [](const World&) {});
    EXPECT_THROW(schedule.run(world), std::runtime_error);
    EXPECT_THAT(log.lines, ElementsAre("begin system bad", "end system bad", "begin system good", "end system good"));
}
#endif

}  // namespace
}  // namespace profiler_test
