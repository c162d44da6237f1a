#include <atomic>
#include <string>
#include <thread>
#include <tuple>

#include <gmock/gmock.h>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/core/worker_pool.hpp>

#include "components.hpp"
#include "ecs/system_plan.hpp"
#include "support/latch.hpp"

namespace ecs_test {
namespace {

using namespace kitloft;
using testing::ElementsAre;
using testing::HasSubstr;

auto note(std::string& log, char letter) {
    return [&log, letter] { log += letter; };
}

TEST(Schedule, RunsPhasesInOrderAndSystemsAsAddedUnlessTold) {
    std::string log;
    Schedule schedule;
    schedule.add_phase("draw");
    schedule.add_phase("input", {.before = "update"});
    schedule.add_phase("physics", {.after = "update"});
    schedule.add("f", note(log, 'f'), {.phase = "draw"});
    schedule.add("c", note(log, 'c'), {.after = {"a"}});
    schedule.add("d", note(log, 'd'));
    schedule.add("b", note(log, 'b'), {.before = {"c", "f"}});
    schedule.add("e", note(log, 'e'), {.phase = "physics"});
    schedule.add("a", note(log, 'a'), {.phase = "input"});
    World world;
    schedule.run(world);
    EXPECT_TRUE(schedule.remove("d"));
    EXPECT_FALSE(schedule.remove("d"));
    schedule.run(world, "update");
    EXPECT_EQ(log, "abcdefbc");

    const std::vector<SystemTiming> timings = schedule.timings();
    ASSERT_EQ(timings.size(), 5U);
    EXPECT_EQ(timings[0].phase, "input");
    EXPECT_EQ(timings[1].name, "b");
    EXPECT_EQ(timings[1].runs, 2U);
    EXPECT_GE(timings[1].total_seconds, timings[1].last_seconds);
}

TEST(Schedule, SaysWhyAnOrderCannotBeMet) {
    const auto error_with = [](SystemOptions options) {
        Schedule schedule;
        schedule.add_phase("late");
        schedule.add("move", [] {}, {.after = {"steer"}});
        schedule.add("steer", [] {}, std::move(options));
        return schedule.check().error().message;
    };
    EXPECT_THAT(error_with({.after = {"move"}}), HasSubstr(R"("move" after "steer" after "move")"));
    EXPECT_THAT(error_with({.before = {"mvoe"}}), HasSubstr(R"(before "mvoe", but no system has that name)"));
    EXPECT_THAT(error_with({.phase = "lat"}), HasSubstr(R"(phase "lat", which does not exist)"));
    EXPECT_THAT(error_with({.phase = "late"}), HasSubstr(R"(phase "update" comes before "late")"));
}

TEST(Schedule, AppliesCommandsAtTheStatedPoints) {
    std::vector<std::size_t> counts;
    const auto spawn = [](Commands& commands) { commands.spawn(Coin{}); };
    const auto count = [&counts](const Query<const Coin>& coins) { counts.push_back(coins.count()); };
    Schedule schedule;
    schedule.add("first", spawn);
    schedule.add("unordered", count);
    schedule.add("ordered", count, {.after = {"first"}});
    schedule.add("second", spawn);
    schedule.add("alone", [&counts](World& world) { counts.push_back(world.size()); });
    schedule.add("third", spawn);
    World world;
    schedule.run(world);
    EXPECT_THAT(counts, ElementsAre(0, 1, 2));
    EXPECT_EQ(world.size(), 3U);
}

TEST(Schedule, AddingToWhatAnEarlierSystemDespawnedDoesNothing) {
    World world;
    const Entity doomed = world.spawn();
    Schedule schedule;
    schedule.add("despawn", [doomed](Commands& commands) { commands.despawn(doomed); });
    schedule.add("queue", [doomed](Commands& commands) { commands.add(doomed, Health{}); });
    schedule.add("add", [doomed](World& same) { EXPECT_FALSE(same.add(doomed, Health{})); });
    schedule.run(world);
    EXPECT_EQ(world.query<Health>().count(), 0U);
}

TEST(Schedule, ASkippedSystemMissesEventsButNotChanges) {
    World world;
    world.set_resource(Health{0});
    world.spawn(Position{});
    std::vector<std::size_t> seen;
    Schedule schedule;
    schedule.add("look",
                 [&seen](const EventReader<Coin>& coins, Query<Changed<Position>> moved) {
                     seen.push_back(coins.count());
                     coins.skip();
                     seen.push_back(visited(moved).size());
                 },
                 {.run_if = [](Resource<const Health> on) { return on->points != 0; }});
    world.send(Coin{});
    schedule.run(world);
    world.get_resource<Health>().points = 1;
    schedule.run(world);
    world.send(Coin{});
    schedule.run(world);
    EXPECT_THAT(seen, ElementsAre(0, 1, 1, 0));
}

TEST(Schedule, EventsReachEveryReaderOnceWhateverItsOrder) {
    std::string early;
    std::string late;
    const auto reader = [](std::string& log) {
        return [&log](const EventReader<Name>& names) { names.each([&log](const Name& name) { log += name.text; }); };
    };
    Census census;
    Schedule schedule;
    schedule.add("early", reader(early));
    schedule.add("write", [&census, letter = 'a'](EventWriter<Name> names, EventWriter<Tracked> unheard) mutable {
        names.send({std::string(1, letter++)});
        unheard.send({census, 0});
    });
    schedule.add("late", reader(late));
    World world;
    Schedule other;
    world.send(Name{"0"});
    for (int i = 0; i < 3; ++i) {
        schedule.run(world);
        other.run(world);
    }
    EXPECT_EQ(early, "0ab");
    EXPECT_EQ(late, "0abc");
    EXPECT_EQ(census.living, 0);
}

TEST(Schedule, RemembersEachWorldApart) {
    std::vector<std::size_t> seen;
    Schedule schedule;
    schedule.add("look", [&seen](Query<Changed<Health>> hurt) { seen.push_back(visited(hurt).size()); });
    World kept;
    kept.spawn(Health{});
    for (int i = 0; i < 2; ++i) {
        World passing;
        spawn_some(passing, 2, Health{});
        schedule.run(kept);
        schedule.run(passing);
    }
    EXPECT_THAT(seen, ElementsAre(1, 2, 0, 2));
}

TEST(Schedule, SystemsThatDoNotConflictRunAtTheSameTime) {
    // Each waits for the others, so this ends only if all three are running.
    support::Latch together{3};
    std::atomic<int> passed = 0;
    const auto wait_for_the_others = [&] {
        together.arrive_and_wait();
        ++passed;
    };
    World world;
    world.set_resource(Position{});
    Schedule schedule({.threads = 3});
    schedule.add("a", [&](Query<Position, const Velocity>) { wait_for_the_others(); });
    schedule.add("b", [&](Query<Health, const Velocity, With<Position>>, Commands&) { wait_for_the_others(); });
    schedule.add("c", [&](Resource<Position>, Commands&) { wait_for_the_others(); });
    schedule.run(world);
    EXPECT_EQ(passed, 3);
}

template <class A, class B>
bool run_together() {
    std::vector<detail::SystemInfo> systems;
    for (const auto declare : {&detail::ParameterOf<A>::declare, &detail::ParameterOf<B>::declare}) {
        detail::Array<detail::Use> uses;
        declare(uses);
        systems.push_back({"", "update", {}, {}, {uses.begin(), uses.end()}});
    }
    return detail::plan_systems({"update"}, systems)->size() == 1;
}

TEST(Schedule, AWriterNeverRunsInParallelWithAnotherUser) {
    EXPECT_FALSE((run_together<Query<Health>, Query<const Health*>>()));
    EXPECT_FALSE((run_together<Query<Changed<Health>>, Query<Health*>>()));
    EXPECT_FALSE((run_together<Resource<const Name>, Resource<Name>>()));
    EXPECT_FALSE((run_together<EventWriter<Coin>, EventReader<Coin>>()));
    EXPECT_FALSE((run_together<EventWriter<Coin>, EventWriter<Coin>>()));
    EXPECT_FALSE((run_together<const World&, Query<Health>>()));
    EXPECT_TRUE((run_together<const World&, Query<const Health>>()));
    EXPECT_TRUE((run_together<EventReader<Coin>, EventReader<Coin>>()));
}

TEST(Schedule, ByDefaultEverythingRunsOnTheCallersThread) {
    World world;
    spawn_some(world, 5000, Health{});
    std::atomic<int> here = 0;
    const auto count = [&here, caller = std::this_thread::get_id()](const Query<const Health>& all) {
        all.each_parallel([&](const Health&) { here += std::this_thread::get_id() == caller ? 1 : 0; });
    };
    Schedule schedule;
    schedule.add("a", count);
    schedule.add("b", count);
    schedule.run(world);
    EXPECT_EQ(here, 10000);
}

#if KITLOFT_EXCEPTIONS
TEST(Schedule, AnExceptionDropsWaitingCommandsAndLeavesItUsable) {
    World world;
    Schedule schedule({.threads = 2});
    schedule.add("spawn", [](Commands& commands) { commands.spawn(Name{std::string(50, 'x')}); });
    schedule.add("fail", [first = true](const World&) mutable {
        if (std::exchange(first, false)) throw std::runtime_error("once");
    });
    EXPECT_THROW(schedule.run(world), std::runtime_error);
    schedule.run(world);
    EXPECT_EQ(world.size(), 1U);
}
#endif

TEST(Commands, RunInOrderWithThoseTheyQueueAndDestroyWhatTheyHold) {
    Census census;
    World world;
    const Entities e = spawn_some(world, 2, Coin{});
    Commands commands;
    commands.add(e[0], Tracked{census, 1});
    commands.run([&](World&) { commands.add(e[0], Tracked{census, 3}); });
    Commands more;
    more.add(e[0], Tracked{census, 2});
    more.remove<Coin>(e[0]);
    more.set_parent(e[1], e[0]);
    commands.append(std::move(more));
    commands.apply(world);
    EXPECT_TRUE(commands.empty());
    EXPECT_EQ(world.get<Tracked>(e[0]).value(), 3);
    EXPECT_FALSE(world.has<Coin>(e[0]));
    EXPECT_EQ(world.parent(e[1]), e[0]);
    commands.spawn(Tracked{census, 4});
    commands = {};
    EXPECT_EQ(census.living, 1);
}

TEST(EachParallel, AppliesCommandsInVisitingOrderHoweverItIsSplit) {
    WorkerPool pool{3};
    for (const std::size_t task_size : {0U, 7U, 5000U}) {
        World world;
        for (int i = 0; i < 300; ++i) world.spawn(Health{i});
        const auto copy = [](Commands& commands, const Health& health) { commands.spawn(Stunned{health.points}); };
        world.query<const Health>().each_parallel(copy, {.pool = &pool, .entities_per_task = task_size});
        EXPECT_EQ(world.size(), 600U);
        world.each([](Entity entity, const Stunned& stunned) { EXPECT_EQ(entity.index(), 301U + stunned.frames); });
    }
}

struct Heat {
    static constexpr auto changes = Changes::per_entity;
    std::uint32_t value = 0;
};
struct Burst {
    Entity from;
};
struct Digest {
    std::uint64_t value = detail::fnv1a_64_basis;
    void mix(std::uint64_t more) { value = detail::fnv1a_64(std::to_string(more) + ' ', value); }
};

void drift(const Query<Position, const Velocity, Without<Stunned>>& moving) {
    moving.each_parallel([](Position& at, const Velocity& speed) { at.x += speed.x; }, {.entities_per_task = 64});
}

void burn(const Query<Heat, Without<Selected>>& hot) {
    const auto step = [](Commands& commands, Entity entity, Heat& heat) {
        heat.value = heat.value * 1664525U + 1013904223U;
        const std::uint32_t roll = heat.value >> 26U;
        if (roll == 0) commands.despawn(entity);
        if (roll == 1) commands.spawn(Heat{heat.value + entity.index()}, Position{}, Velocity{1, 0});
        if (roll == 2) commands.add(entity, Stunned{3});
        if (roll == 3) commands.add<Coin>(entity);
        if (roll == 4) commands.send(Burst{entity});
        if (roll == 5) commands.add<Selected>(entity);
    };
    hot.each_parallel(step, {.entities_per_task = 50});
}

void recover(const Query<Stunned>& stunned, Commands& commands) {
    stunned.each([&commands](Entity entity, Stunned& state) {
        if (--state.frames == 0) commands.remove<Stunned>(entity);
    });
}

void scatter(const EventReader<Burst>& bursts, const Query<const Heat>& hot, Commands& commands) {
    bursts.each([&](const Burst& burst) {
        const Heat* heat = hot.find<const Heat>(burst.from);
        if (!heat) return;
        commands.run([from = burst.from, value = heat->value](World& world) {
            static_cast<void>(world.set_parent(world.spawn(Heat{~value}), from));
        });
    });
}

void digest(const Query<const Heat, Changed<Heat>>& warmed, const World& world, Resource<Digest> sum) {
    warmed.each(
        [&](Entity entity, const Heat& heat) { sum->mix(entity.bits() + heat.value + world.parent(entity).bits()); });
    world.each([&sum](const Position& at) { sum->mix(static_cast<std::uint64_t>(at.x)); });
}

auto simulate(unsigned threads) {
    World world;
    world.set_resource(Digest{});
    for (std::uint32_t i = 0; i < 1500; ++i) world.spawn(Heat{i * 2654435761U}, Position{}, Velocity{2, 0});
    Schedule schedule({.threads = threads});
    schedule.add("drift", drift);
    schedule.add("burn", burn);
    schedule.add("recover", recover);
    schedule.add("scatter", scatter);
    schedule.add("scatter again", scatter);
    schedule.add("digest", digest);
    for (int step = 0; step < 30; ++step) schedule.run(world);
    return std::tuple{world.get_resource<Digest>().value, visited(world.query<>()), visited(world.query<Stunned>())};
}

TEST(Schedule, ASimulationEndsTheSameOnOneTwoAndEightThreads) {
    const auto alone = simulate(1);
    EXPECT_GT(std::get<1>(alone).size(), 1500U);
    EXPECT_FALSE(std::get<2>(alone).empty());
    EXPECT_EQ(simulate(2), alone);
    EXPECT_EQ(simulate(8), alone);
}

TEST(ScheduleDeathTest, MisuseNamesTheSystemOrTheCall) {
    World world;
    Schedule schedule;
    const auto run_with = [&](auto system) {
        schedule.add("tick", system);
        schedule.run(world);
    };
    EXPECT_DEATH(run_with([](Resource<Name>) {}),
                 R"(system "tick" takes Resource<ecs_test::Name>, but the world has none)");
    EXPECT_DEATH(run_with([&world](Commands&) { world.spawn(); }),
                 "spawn is not allowed in code that may run in parallel");
    EXPECT_DEATH(run_with([&schedule] { schedule.remove("tick"); }), "remove: the schedule is running");
    EXPECT_DEATH(run_with([](Query<Health> all) { visited(all.changed<Health>()); }), "Put Changed<T> in the type");
    EXPECT_DEATH(schedule.run(world, "late"), R"(there is no phase "late")");
}

}  // namespace
}  // namespace ecs_test
