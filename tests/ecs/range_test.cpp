#include <algorithm>
#include <iterator>
#include <numeric>
#include <ranges>

#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::Query;
using kitloft::World;

static_assert(std::ranges::forward_range<const Query<Position, const Velocity*>>);
static_assert(std::ranges::common_range<Query<Stunned>> && std::ranges::borrowed_range<Query<>>);
static_assert(std::ranges::forward_range<kitloft::RelatedEntities>);
static_assert(
    std::is_same_v<std::ranges::range_reference_t<Query<Position, const Velocity, Name*, kitloft::With<Coin>>>,
                   std::tuple<Entity, Position&, const Velocity&, Name*>>);

/// Entities in four tables, with the healths 0 to 39 in a mixed order. The even ones are stunned.
World mixed_world() {
    World world;
    for (int i = 0; i < 40; ++i) {
        const Entity entity = world.spawn(Health{(i + 13) * 7 % 40});
        if (i % 4 >= 2) world.add(entity, Coin{});
        if (i % 3 == 0) world.add(entity, Position{});
        if (world.get<Health>(entity).points % 2 == 0) world.add(entity, Stunned{i});
    }
    return world;
}

constexpr auto points_of = [](const auto& row) { return std::get<1>(row).points; };

TEST(RangeFor, VisitsWhatEachDoesInTheSameOrder) {
    World world = mixed_world();
    const auto expect_same = [](const auto& query) {
        Entities found;
        for (const auto& row : query) found.push_back(std::get<0>(row));
        EXPECT_EQ(found, visited(query));
        EXPECT_EQ(query.first(), found.empty() ? Entity{} : found.front());
        EXPECT_TRUE(std::ranges::equal(query.entities(), found));
        EXPECT_EQ(query.empty(), found.empty());
    };
    expect_same(world.query<>());
    expect_same(world.query<Health, Coin, const Position*>());
    expect_same(world.query<Health>().without<Stunned>());
    expect_same(world.query<Stunned, Coin>());
    expect_same(world.query<Stunned*, Position>());
    expect_same(world.query<Velocity>());
}

TEST(RangeFor, LeavingItInAnyWayEndsTheLoop) {
    World world = mixed_world();
    const auto despawn_first = [&world] {
        for (auto [entity, health] : world.query<Health>()) {
            if (world.despawn(entity) && world.in_loop() && health.points >= 0) return true;
        }
        return false;
    };
    EXPECT_TRUE(despawn_first());
    EXPECT_FALSE(world.in_loop());

    const auto query = world.query<Stunned>();
    auto at = query.begin();
    while (at != query.end()) ++at;
    EXPECT_FALSE(world.in_loop());
    EXPECT_TRUE(world.snapshot());
}

template <class Query>
void expect_algorithms_work(World& world, const Query& query, int count, int most) {
    EXPECT_EQ(std::distance(query.begin(), query.end()), count);
    EXPECT_EQ(points_of(*std::ranges::min_element(query, {}, points_of)), 0);
    const auto by_points = [](const auto& a, const auto& b) { return points_of(a) < points_of(b); };
    EXPECT_EQ(points_of(*std::max_element(query.begin(), query.end(), by_points)), most);
    EXPECT_EQ(std::ranges::count_if(query, [](int points) { return points == 6; }, points_of), 1);
    EXPECT_EQ(std::ranges::adjacent_find(query, {}, points_of), query.end());
    EXPECT_EQ(std::vector(query.begin(), query.end()).size(), static_cast<std::size_t>(count));
    EXPECT_FALSE(world.in_loop());
    {
        const auto found = std::ranges::find(query, 8, points_of);
        EXPECT_TRUE(world.despawn(std::get<0>(*found)));
        EXPECT_EQ(points_of(*found), 8);
    }
    EXPECT_FALSE(world.in_loop());
}

TEST(RangeFor, QueriesWorkWithTheStandardAlgorithms) {
    World world = mixed_world();
    expect_algorithms_work(world, world.query<Health>(), 40, 39);
    world = mixed_world();
    expect_algorithms_work(world, world.query<const Health, Stunned>(), 20, 38);
    world = mixed_world();
    expect_algorithms_work(world, world.query<Health>().with<Stunned>(), 20, 38);
}

TEST(RangeFor, AnIteratorOutlivesItsQuery) {
    World world = mixed_world();
    auto at = world.query<Health>().without<Coin>().begin();
    int count = 0;
    for (; at != decltype(at){}; at++) ++count;
    for (const Entity entity : world.query<Health>().with<Coin>().entities()) count += world.has<Coin>(entity) ? 1 : 0;
    EXPECT_EQ(count, 40);
}

struct Mana {
    static constexpr auto changes = kitloft::Changes::per_entity;
    int points = 0;
};

TEST(RangeFor, OnlyWhatWasReachedCountsAsChanged) {
    World world;
    const Entities all = spawn_some(world, 5, Mana{});
    const auto changed = world.query<>().changed<Mana>();
    EXPECT_EQ(changed.first(), all[0]);
    EXPECT_EQ(visited(changed), all);

    for (auto [entity, mana] : world.query<Mana>()) {
        mana.points = 1;
        if (entity == all[1]) break;
    }
    EXPECT_EQ(std::ranges::distance(changed), 2);
    EXPECT_TRUE(changed.empty());

    world.query<Mana>().get<Mana>(all[4]).points = 2;
    for (const Entity entity : changed.entities()) EXPECT_EQ(entity, all[4]);
    EXPECT_TRUE(changed.empty());
}

}  // namespace
}  // namespace ecs_test
