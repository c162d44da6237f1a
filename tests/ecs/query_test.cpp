#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>
#include <tuple>

#include <gmock/gmock.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::World;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using testing::UnorderedElementsAreArray;

void heal(Health& health) noexcept {
    ++health.points;
}

TEST(EachSpan, CutsItsSpansAlikeWhateverASparseSetHasRoomFor) {
    World world;
    Entities row(10);
    world.spawn_many(row, Position{});
    for (int round = 0; round < 2; ++round) {
        std::vector<std::size_t> sizes;
        {
            const World::Loop loop{world};
            world.add(row[5], Stunned{});
            world.query<Position>().each_span([&](std::span<Position> span) { sizes.push_back(span.size()); });
        }
        EXPECT_THAT(sizes, ElementsAre(5, 1, 4)) << round;
        world.remove<Stunned>(row[5]);
    }
}

TEST(EachSpan, ThatOnlyReadsCutsItsSpansAlikeToo) {
    World world;
    Entities row(3000);
    world.spawn_many(row, Position{});
    for (int round = 0; round < 2; ++round) {
        std::vector<std::size_t> sizes;
        {
            const World::Loop loop{world};
            world.add(row[2000], Stunned{});
            world.query<const Position>().each_span([&](auto span) { sizes.push_back(span.size()); });
        }
        EXPECT_THAT(sizes, ElementsAre(2000, 1, 999)) << round;
        world.remove<Stunned>(row[2000]);
    }
}

TEST(Each, LeavesTheRowsThatChangingEachEntityAfterwardsWould) {
    std::array<World, 2> worlds;
    for (World& world : worlds) {
        for (int number = 0; number < 1000; ++number) world.spawn(Position{}, Health{number});
    }
    using Change = void (*)(World&, Entity, int);
    const std::array<Change, 5> changes{
        [](World& world, Entity entity, int number) {
            static_cast<void>(number % 3 != 0 && world.add(entity, Velocity{1, static_cast<float>(number)}));
        },
        [](World& world, Entity entity, int number) {
            static_cast<void>(number % 7 != 0 && world.add(entity, Stunned{number}));
        },
        [](World& world, Entity entity, int number) {
            static_cast<void>(number % 5 == 0 && world.remove<Stunned>(entity));
        },
        [](World& world, Entity entity, int number) {
            static_cast<void>(number % 2 == 0 && world.remove<Position>(entity));
        },
        [](World& world, Entity entity, int number) { static_cast<void>(number % 11 > 4 && world.despawn(entity)); }};
    const auto rows_of = [](const World& world) {
        std::vector<std::tuple<Entity, int, float>> rows;
        world.each([&](Entity entity, const Health& health, const Velocity* velocity) {
            rows.emplace_back(entity, health.points, velocity ? velocity->y : -1);
        });
        world.each(
            [&](Entity entity, const Stunned& stunned) { rows.emplace_back(entity, std::bit_cast<int>(stunned), 0); });
        return rows;
    };
    for (const Change change : changes) {
        std::vector<std::pair<Entity, int>> visited;
        worlds[0].each([&](Entity entity, const Health& health) {
            visited.emplace_back(entity, health.points);
            change(worlds[0], entity, health.points);
        });
        for (const auto& [entity, number] : visited) change(worlds[1], entity, number);
        ASSERT_EQ(rows_of(worlds[0]), rows_of(worlds[1]));
    }
    EXPECT_EQ(worlds[0].spawn(), worlds[1].spawn());
}

TEST(Each, TakesItsQueryFromTheParameters) {
    World world;
    const Entity moving = world.spawn(Position{}, Velocity{1, 2}, Health{});
    const Entity still = world.spawn(Position{}, Stunned{7});
    const Entity bare = world.spawn();
    world.each([](Position& position, Velocity velocity) { position.y += velocity.y; });
    world.each([](Position& position, const Velocity* velocity) { position.x = velocity ? 1 : -1; });
    world.each([](Position& position, Stunned* stunned, const Name*) { position.y += stunned ? 7 : 0; });
    world.each(heal);
    EXPECT_EQ(world.get<Position>(moving).x, 1);
    EXPECT_EQ(world.get<Position>(moving).y, 2);
    EXPECT_EQ(world.get<Position>(still).x, -1);
    EXPECT_EQ(world.get<Position>(still).y, 7);
    EXPECT_EQ(world.get<Health>(moving).points, 1);

    Entities all;
    std::as_const(world).each([&all](Entity entity) { all.push_back(entity); });
    EXPECT_THAT(all, ElementsAre(moving, still, bare));
}

TEST(Query, FiltersMixTablesSetsAndTags) {
    // Few sparse components make the set lead the loop; many make the tables lead.
    for (const int one_in : {1, 2, 50}) {
        World world;
        Entities chosen;
        Entities passed_over;
        for (int i = 0; i < 300; ++i) {
            const Entity entity = i % 3 == 0 ? world.spawn(Health{i}, Coin{}) : world.spawn(Health{i});
            if (i % one_in == 0) world.add(entity, Stunned{i});
            if (i % 7 == 0) world.add<Selected>(entity);
            if (i % 3 != 0 && i % 7 != 0) (i % one_in == 0 ? chosen : passed_over).push_back(entity);
        }
        spawn_some(world, 20, Stunned{});
        const auto base = world.query<const Health>().without<Coin, Selected>();
        EXPECT_THAT(visited(base.with<Stunned>()), UnorderedElementsAreArray(chosen));
        EXPECT_THAT(visited(base.without<Stunned>()), UnorderedElementsAreArray(passed_over));
        EXPECT_EQ(base.count(), chosen.size() + passed_over.size());

        const auto typed = world.query<Health, const Stunned, kitloft::Without<Coin, Selected>>();
        EXPECT_THAT(visited(typed), UnorderedElementsAreArray(chosen));
        EXPECT_EQ(typed.count(), chosen.size());
        typed.each([](auto& health, auto& stunned) { EXPECT_EQ(health.points, stunned.frames); });
    }
}

TEST(Query, SeesTypesAndTablesThatComeAfterIt) {
    World world;
    const auto query = world.query<Position, const Health*>().without<Stunned>();
    EXPECT_EQ(query.count(), 0U);
    const Entity free = world.spawn(Position{}, Name{});
    const Entity stunned = world.spawn(Position{3, 4}, Stunned{});
    EXPECT_THAT(visited(query), ElementsAre(free));
    EXPECT_TRUE(query.contains(free));
    EXPECT_EQ(query.find<Position>(free), world.find<Position>(free));
    EXPECT_EQ(query.find<const Health>(free), nullptr);
    EXPECT_EQ(query.find<Position>(stunned), nullptr);
}

TEST(Query, HandsOutWholeColumnsAsSpans) {
    World world;
    const Entities plain = spawn_some(world, 100, Health{1});
    spawn_some(world, 30, Health{1}, Position{});
    std::vector<std::pair<std::size_t, std::size_t>> sizes;
    world.query<Health, const Position*>().each_span(
        [&](std::span<Health> health, std::span<const Position> at) { sizes.emplace_back(health.size(), at.size()); });
    EXPECT_THAT(sizes, ElementsAre(testing::Pair(100, 0), testing::Pair(30, 30)));

    world.add<Selected>(plain[40]);
    std::vector<std::size_t> runs;
    world.query<Health>().without<Selected>().each_span(
        [&](std::span<const Entity> entities, std::span<Health> health) {
            runs.push_back(entities.size());
            EXPECT_EQ(world.find<Health>(entities.back()), &health.back());
        });
    EXPECT_THAT(runs, ElementsAre(40, 59, 30));
}

TEST(Query, SpansOfComponentsThatAreNotContiguousHoldOneEntity) {
    Census census;
    World world;
    for (int i = 0; i < 3; ++i) world.spawn(Fragile{census, i}, Stunned{i});
    std::vector<int> values;
    world.query<Fragile>().each_span([&](std::span<Fragile> run) {
        for (const Fragile& fragile : run) values.push_back(fragile.value());
    });
    world.query<Stunned>().each_span([&](std::span<Stunned> run) {
        for (const Stunned& stunned : run) values.push_back(stunned.frames);
    });
    EXPECT_THAT(values, ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST(Loop, DoesNotVisitWhatItDespawnedAheadOrBehind) {
    World world;
    const Entities coins = spawn_some(world, 5000, Coin{});
    Entities seen;
    world.each([&](Entity coin, const Coin&) {
        seen.push_back(coin);
        if (coin != coins[2]) return;
        EXPECT_TRUE(world.despawn(coins[0]) && world.despawn(coins[3]) && world.despawn(coins[4990]));
        EXPECT_FALSE(world.despawn(coins[3]));
        EXPECT_EQ(world.size(), 4997U);
    });
    Entities expected = coins;
    std::erase(expected, coins[3]);
    std::erase(expected, coins[4990]);
    EXPECT_EQ(seen, expected);
    EXPECT_EQ(world.query<Coin>().count(), 4997U);
}

TEST(Loop, WhatItSpawnsIsThereAtOnceButIsNotVisitedAndMovesNothing) {
    World world;
    const Entity first = world.spawn(Health{-1});
    int visits = 0;
    world.each([&](Health& health) {
        ++visits;
        std::vector<const Health*> addresses;
        addresses.reserve(1000);
        for (int i = 0; i < 1000; ++i) addresses.push_back(&world.get<Health>(world.spawn(Health{i})));
        for (int i = 0; i < 1000; ++i) EXPECT_EQ(addresses[i]->points, i);
        EXPECT_EQ(&health, world.find<Health>(first));
        EXPECT_EQ(world.query<Health>().count(), 1U);
    });
    EXPECT_EQ(visits, 1);
    int next = -1;
    world.each([&next](const Health& health) { EXPECT_EQ(health.points, next++); });
    EXPECT_EQ(next, 1000);
}

TEST(Loop, VisitsWhatMatchedAtItsStartAndStillDoes) {
    World world;
    const Entities all = spawn_some(world, 5, Health{1});
    world.add(all[4], Stunned{});
    std::vector<int> seen;
    world.query<const Health>().without<Stunned>().each([&](Entity entity, const Health& health) {
        seen.push_back(health.points);
        if (entity != all[0]) return;
        world.add(all[1], Stunned{});
        world.remove<Health>(all[2]);
        world.remove<Health>(all[3]);
        world.add(all[3], Health{30});
        world.remove<Stunned>(all[4]);
    });
    EXPECT_THAT(seen, ElementsAre(1, 30));
}

TEST(Loop, KeepsRemovedValuesUntilTheOutermostEnds) {
    Census census;
    World world;
    world.spawn(Tracked{census, 1}, SparseTracked{census, 2});
    world.each([&](Entity entity, Tracked& tracked) {
        world.each([&](SparseTracked& sparse) {
            world.remove<SparseTracked>(entity);
            world.clear();
            EXPECT_EQ(sparse.value(), 2);
        });
        EXPECT_TRUE(world.in_loop());
        EXPECT_EQ(tracked.value(), 1);
        EXPECT_EQ(census.living, 2);
    });
    EXPECT_FALSE(world.in_loop());
    EXPECT_EQ(census.living, 0);
}

#if KITLOFT_EXCEPTIONS
TEST(Loop, AnExceptionEndsItAndKeepsItsChanges) {
    World world;
    const Entities all = spawn_some(world, 3, Health{});
    const auto fail = [&](Entity entity, Health&) {
        world.add<Coin>(entity);
        throw std::runtime_error("stop");
    };
    EXPECT_THROW(world.each(fail), std::runtime_error);
    EXPECT_THAT(visited(world.query<Coin>()), ElementsAre(all[0]));
}
#endif

struct Pose {
    static constexpr auto changes = kitloft::Changes::per_entity;
    int angle = 0;
};

struct Mood {
    static constexpr auto storage = kitloft::Storage::sparse;
    static constexpr auto changes = kitloft::Changes::per_entity;
};

TEST(Changed, PerColumnVisitsTheTablesThatWereWritten) {
    World world;
    const Entity coin = world.spawn(Health{}, Coin{});
    const Entity plain = world.spawn(Health{}, Position{});
    const auto changed = world.query<const Health>().changed<Health>();
    EXPECT_EQ(changed.count(), 2U);
    EXPECT_THAT(visited(changed), ElementsAre(coin, plain));

    EXPECT_EQ(world.get<const Health>(coin).points, 0);
    world.each([](const Health&, Position&) {});
    EXPECT_THAT(visited(changed), IsEmpty());
    world.get<Health>(coin).points = 1;
    EXPECT_THAT(visited(changed), ElementsAre(coin));
    world.each([](Health&, const Position&) {});
    EXPECT_THAT(visited(changed), ElementsAre(plain));

    // The change follows the entity to another table.
    world.add(coin, Health{2});
    world.remove<Coin>(coin);
    EXPECT_THAT(visited(changed), ElementsAre(coin));
}

TEST(Changed, PerEntityVisitsExactlyThoseWritten) {
    World world;
    const Entities all = spawn_some(world, 6, Pose{});
    const auto changed = world.query<>().changed<Pose>();
    EXPECT_EQ(visited(changed), all);
    world.get<Pose>(all[4]).angle = 1;
    world.add(all[1], Pose{2});
    world.add<Coin>(all[2]);
    const Entity fresh = world.spawn(Pose{});
    EXPECT_THAT(visited(changed), UnorderedElementsAre(all[1], all[4], fresh));
    world.add<Selected>(all[3]);
    world.each([](Pose&, const Selected&) {});
    world.query<Pose>().with<Coin>().each_parallel([](Pose&) {});
    EXPECT_THAT(visited(changed), UnorderedElementsAre(all[2], all[3]));
}

TEST(Changed, WorksOnSparseComponents) {
    World world;
    const Entities all = spawn_some(world, 3, Stunned{}, Mood{});
    const auto stunned = world.query<const Stunned>().changed<Stunned>();
    const auto moods = world.query<const Mood>().changed<Mood>();
    EXPECT_EQ(visited(stunned), all);
    EXPECT_EQ(visited(moods), all);
    EXPECT_EQ(stunned.count() + moods.count(), 0U);
    world.get<Stunned>(all[0]).frames = 1;
    world.remove<Mood>(all[1]);
    world.add<Mood>(all[1]);
    EXPECT_THAT(visited(stunned), testing::Contains(all[0]));
    EXPECT_THAT(visited(moods), ElementsAre(all[1]));
}

TEST(Changed, AQueryIgnoresItsOwnWritesButOthersSeeThem) {
    World world;
    const Entities all = spawn_some(world, 3, Pose{});
    const auto writer = world.query<Pose>().changed<Pose>();
    const auto reader = world.query<const Pose>().changed<Pose>();
    EXPECT_EQ(visited(reader), all);
    writer.each([&](Entity entity, Pose&) {
        if (entity == all[2]) world.get<Pose>(all[0]).angle = 1;
    });
    EXPECT_THAT(visited(writer), ElementsAre(all[0]));
    EXPECT_THAT(visited(writer), IsEmpty());
    EXPECT_EQ(visited(reader), all);
}

TEST(Changed, MissesNothingWhenItLooksInTheMiddleOfAnotherLoop) {
    World world;
    Entities all = spawn_some(world, 2, Pose{});
    all.push_back(world.spawn(Coin{}));
    const auto changed = world.query<const Pose>().changed<Pose>();
    world.each([&](Entity entity, Pose& pose) {
        if (entity != all[1]) return;
        world.add(all[2], Pose{});
        all.push_back(world.spawn(Pose{}));
        EXPECT_THAT(visited(changed), ElementsAre(all[0], all[1]));
        pose.angle = 1;
    });
    EXPECT_THAT(visited(changed), testing::IsSupersetOf({all[1], all[2], all[3]}));
}

TEST(Changed, InsideALoopThatSpawnsDoesNotDependOnSpareCapacity) {
    for (std::size_t count = 1; count < 10; ++count) {
        World world;
        for (std::size_t i = 0; i < count; ++i) world.spawn(Health{});
        const auto changed = world.query<>().changed<Health>();
        visited(changed);
        const World::Loop loop{world};
        const Entity fresh = world.spawn(Health{});
        EXPECT_EQ(visited(changed).size(), count);
        world.get<Health>(fresh).points = 1;
        EXPECT_EQ(visited(changed).size(), count);
    }
}

TEST(Changed, StaysRightPastFourBillionTicks) {
    World world;
    const Entity idle = world.spawn(Pose{}, Health{}, Coin{});
    const Entity busy = world.spawn(Pose{}, Health{});
    const auto exact = world.query<>().changed<Pose>();
    const auto coarse = world.query<>().changed<Health>();
    EXPECT_THAT(visited(exact), ElementsAre(idle, busy));
    EXPECT_THAT(visited(coarse), ElementsAre(idle, busy));
    for (const std::uint64_t leap : {(1ULL << 32U) - 20, 1ULL << 31U, 1ULL << 32U}) {
        kitloft::detail::store_of(world).tick += leap;
        for (int step = 0; step < 10; ++step) {
            world.query<Pose, Health>().without<Coin>().each([](Pose&, Health&) {});
            EXPECT_THAT(visited(exact), ElementsAre(busy));
            EXPECT_THAT(visited(coarse), ElementsAre(busy));
            EXPECT_EQ(exact.count() + coarse.count(), 0U);
        }
    }
}

template <class Newcomer>
void add_a_new_type_ahead_of_a_loop() {
    for (const bool optional : {false, true}) {
        World world;
        const Entity first = world.spawn(Position{});
        const Entity second = world.spawn(Position{});
        std::vector<Entity> lacking;
        const auto visit = [&](Entity entity, const Newcomer* newcomer) {
            if (newcomer == nullptr) lacking.push_back(entity);
            if (entity == first) world.add(second, Newcomer{});
        };
        if (optional) {
            world.each([&](Entity entity, const Position&, const Newcomer* newcomer) { visit(entity, newcomer); });
        } else {
            world.query<Position>().without<Newcomer>().each([&](Entity entity, Position&) { visit(entity, nullptr); });
        }
        EXPECT_THAT(lacking, ElementsAre(first)) << optional;
    }
}

TEST(Loop, NoticesATypeThatTheWorldFirstRegistersInsideIt) {
    add_a_new_type_ahead_of_a_loop<Velocity>();
    add_a_new_type_ahead_of_a_loop<Stunned>();
}

TEST(Changed, ATypesFirstFilterMadeInsideALoopSeesTheRestOfItsWrites) {
    World world;
    world.spawn(Health{}, Position{});
    world.spawn(Health{}, Velocity{});
    std::optional<kitloft::Query<const Health>> hurt;
    world.each([&](Health& health) {
        if (!hurt) hurt.emplace(world.query<const Health>().changed<Health>()).each([](const Health&) {});
        heal(health);
    });
    EXPECT_EQ(hurt->count(), 2U);
    hurt->each([](const Health&) {});
    EXPECT_EQ(hurt->count(), 0U);
}

}  // namespace
}  // namespace ecs_test
