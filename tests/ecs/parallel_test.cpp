#include <array>
#include <atomic>
#include <numeric>
#include <string>
#include <thread>
#include <utility>

#include <gmock/gmock.h>

#include <kitloft/core/worker_pool.hpp>

#include "components.hpp"
#include "support/latch.hpp"

namespace ecs_test {
namespace {

using namespace kitloft;

constexpr ParallelOptions one_by_one{.entities_per_task = 1};

std::vector<int> numbers_up_to(std::size_t end) {
    std::vector<int> numbers(end);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// Gives each of `count` entities a `Health` that is its place in the visiting order.
World numbered_world(int count) {
    World world;
    for (int i = 0; i < count; ++i) world.spawn(Health{i});
    return world;
}

void queue_note(Commands& commands, std::vector<int>& notes, int number) {
    commands.run([&notes, number](World&) { notes.push_back(number); });
}

/// Notes 0, 1, 2 and so on, from the outer loop before and after the inner one, and from that.
void note_from_nested_loops(const Query<const Health>& all, std::vector<int>& notes, ParallelOptions options) {
    const int stride = static_cast<int>(all.count()) + 2;
    const auto outer = [&](Commands& commands, const Health& first) {
        queue_note(commands, notes, first.points * stride);
        const auto inner = [&](Commands& own, const Health& second) {
            queue_note(own, notes, first.points * stride + 1 + second.points);
        };
        all.each_parallel(inner, options);
        queue_note(commands, notes, (first.points + 1) * stride - 1);
    };
    all.each_parallel(outer, options);
}

TEST(EachParallel, NestedInASystemAppliesCommandsInTheOrderOfPlainLoops) {
    for (const unsigned threads : {1U, 4U}) {
        World world = numbered_world(20);
        std::vector<int> notes;
        Schedule schedule({.threads = threads});
        schedule.add("pairs", [&](const Query<const Health>& all) { note_from_nested_loops(all, notes, one_by_one); });
        schedule.run(world);
        EXPECT_EQ(notes, numbers_up_to(440)) << threads;
    }
}

TEST(EachParallel, NestedOutsideASystemAppliesCommandsAsTheOutermostReturns) {
    WorkerPool pool{3};
    World world = numbered_world(20);
    std::vector<int> notes;
    note_from_nested_loops(world.query<const Health>(), notes, {.pool = &pool, .entities_per_task = 3});
    EXPECT_EQ(notes, numbers_up_to(440));
}

template <class WorldReference>
void expect_commands_to_join_the_systems() {
    World world = numbered_world(5);
    std::vector<int> notes;
    Schedule schedule({.threads = 2});
    schedule.add("note", [&notes](WorldReference given, Commands& commands) {
        queue_note(commands, notes, 0);
        const auto note = [&](Commands& own, const Health& health) { queue_note(own, notes, health.points + 1); };
        given.template query<const Health>().each_parallel(note, one_by_one);
        queue_note(commands, notes, 6);
    });
    schedule.run(world);
    EXPECT_EQ(notes, numbers_up_to(7));
}

TEST(EachParallel, AWorldsQueryInASystemQueuesWithTheSystem) {
    expect_commands_to_join_the_systems<World&>();
    expect_commands_to_join_the_systems<const World&>();
}

template <class WorldReference>
void expect_three_threads() {
    // Each entity waits for the others, so this ends only if each has a thread.
    support::Latch together{3};
    World world = numbered_world(3);
    Schedule schedule({.threads = 3});
    schedule.add("meet", [&together](WorldReference given) {
        given.template query<const Health>().each_parallel([&](const Health&) { together.arrive_and_wait(); },
                                                           one_by_one);
    });
    schedule.run(world);
    EXPECT_TRUE(together.try_wait());
}

TEST(EachParallel, AWorldsQueryInASystemUsesTheSchedulesThreads) {
    expect_three_threads<World&>();
    expect_three_threads<const World&>();
}

TEST(EachParallel, EventsAndChangeFiltersInsideItWorkAsOnOneThread) {
    World world = numbered_world(200);
    spawn_some(world, 3, Position{});
    world.send(Coin{});
    const auto sent = world.event_reader<Health>();
    std::atomic<int> by_first = 0;
    std::atomic<int> by_others = 0;
    Schedule schedule({.threads = 4});
    schedule.add("all", [&](const Query<const Health>& all, const Query<Changed<Position>>& moved,
                            const EventReader<Coin>& coins, const EventWriter<Health>& writer) {
        // The second entity is under way before the first goes on.
        support::Latch both{2};
        const auto visit = [&](const Health& health) {
            if (health.points < 2) both.arrive_and_wait();
            std::atomic<int>& found = health.points == 0 ? by_first : by_others;
            if (moved.count() != 0) moved.each([&found] { ++found; });
            if (coins.count() != 0) coins.each([&found](const Coin&) { ++found; });
            writer.send(health);
        };
        all.each_parallel(visit, one_by_one);
    });
    schedule.run(world);
    EXPECT_EQ(by_first, 4);
    EXPECT_EQ(by_others, 0);
    std::vector<int> order;
    sent.each([&order](const Health& health) { order.push_back(health.points); });
    EXPECT_EQ(order, numbers_up_to(200));
}

TEST(EachParallel, CountingEventsOrChangesWaitsForNoOtherThread) {
    WorkerPool pool{1};
    World world = numbered_world(2);
    spawn_some(world, 3, Position{});
    world.send(Coin{});
    const auto coins = world.event_reader<Coin>();
    const auto moved = world.query<Changed<Position>>();
    support::Latch second_has_counted{1};
    std::atomic<std::size_t> counted = 0;
    const auto visit = [&](const Health& health) {
        if (health.points == 0) second_has_counted.wait();
        counted += coins.count() + moved.count();
        if (health.points == 1) second_has_counted.count_down();
    };
    world.query<const Health>().each_parallel(visit, {.pool = &pool, .entities_per_task = 1});
    EXPECT_EQ(counted, 8U);
}

TEST(EachParallel, SendingAnEventWaitsForNoOtherThread) {
    WorkerPool pool{1};
    World world = numbered_world(2);
    const auto names = world.event_reader<Name>();
    support::Latch second_has_sent{1};
    const auto all = world.query<const Health>();
    const auto visit = [&](const Health& first) {
        if (first.points == 0) second_has_sent.wait();
        all.each_parallel(
            [&](const Health& second) { world.send(Name{std::to_string(2 * first.points + second.points)}); });
        if (first.points == 1) second_has_sent.count_down();
    };
    all.each_parallel(visit, {.pool = &pool, .entities_per_task = 1});
    std::string order;
    names.each([&order](const Name& name) { order += name.text; });
    EXPECT_EQ(order, "0123");
}

TEST(Schedule, AConstWorldSystemMayFilterOnATypeThatTheWorldLacks) {
    World world;
    std::vector<std::size_t> counts;
    Schedule schedule;
    schedule.add("count", [&counts](const World& given) { counts.push_back(given.query<Changed<Name>>().count()); });
    schedule.run(world);
    world.spawn(Name{});
    schedule.run(world);
    EXPECT_THAT(counts, testing::ElementsAre(0, 1));
}

/// Every kind of read, with types that the world has never met among them. Returns how many entities they found.
std::size_t read_in_every_way(const World& world, Entity some) {
    std::atomic<std::size_t> found = 0;
    world.each([&](const Health&, const Name* name) { found += name ? 0 : 1; });
    const auto plain = world.query<const Health>().without<Velocity, Stunned>();
    plain.each_span([&](std::span<const Health> all) { found += all.size(); });
    plain.each_parallel([&](const Health&) { ++found; });
    plain.changed<Health>().each([&](const Health&) { ++found; });
    found += world.query<Changed<Selected>>().count();
    return found + plain.count() + (plain.contains(some) ? 1 : 0);
}

TEST(ConstWorld, ThreadsMayReadItTogether) {
    World world = numbered_world(3);
    const Entity some = world.spawn(Health{});
    support::Latch start{4};
    std::atomic<int> wrong = 0;
    std::vector<std::thread> readers(4);
    for (std::thread& reader : readers) {
        reader = std::thread{[&] {
            start.arrive_and_wait();
            for (int i = 0; i < 1000; ++i) wrong += read_in_every_way(world, some) == 21 ? 0 : 1;
        }};
    }
    for (std::thread& reader : readers) reader.join();
    EXPECT_EQ(wrong, 0);
    EXPECT_FALSE(world.in_loop());
    world.spawn(Health{});
    EXPECT_EQ(world.query<Health>().count(), 5U);
}

TEST(ConstWorld, ThreadsMayReadItTogetherInsideALoopThatHasAddedAStatus) {
    World world = numbered_world(3);
    const Entity some = world.spawn(Health{});
    const Entity stunned = world.spawn(Health{}, Stunned{});
    world.remove<Stunned>(stunned);
    const World::Loop loop{world};
    world.add(stunned, Stunned{});
    std::array<std::size_t, 2> found{};
    std::thread other{[&] { found[0] = read_in_every_way(world, some); }};
    found[1] = read_in_every_way(world, some);
    other.join();
    EXPECT_THAT(found, testing::Each(22U));
}

TEST(ConstWorld, OneThreadMayTakeASnapshotWhileAnotherLoops) {
    const World world = numbered_world(1);
    world.each([&world](const Health&) { std::thread{[&world] { EXPECT_EQ(world.snapshot()->size(), 1U); }}.join(); });
}

TEST(ConstWorld, ItsLoopsStillDeferChangesMadeThroughAnotherReference) {
    World world = numbered_world(3);
    int visits = 0;
    std::as_const(world).each([&](Entity entity, const Health& health) {
        world.despawn(entity);
        world.spawn(Health{-1});
        EXPECT_EQ(health.points, visits++);
    });
    EXPECT_EQ(visits, 3);
    EXPECT_EQ(world.query<Health>().count(), 3U);
}

}  // namespace
}  // namespace ecs_test
