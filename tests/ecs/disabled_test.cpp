#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::World;

TEST(Disabled, EveryKindOfLoopSkipsThemAndLookupsFindThem) {
    World world;
    const Entities all = spawn_some(world, 3, Health{1}, Stunned{1});
    ASSERT_TRUE(world.set_parent(all[1], all[0]));
    world.set_enabled(all[0], false);

    const auto query = world.query<Health>();
    world.each([](Health& health) { ++health.points; });
    world.each([](Health& health, const Stunned&) { ++health.points; });
    query.each_span([](std::span<Health> healths) { healths[0].points += static_cast<int>(healths.size()); });
    query.each_parallel([](Health& health) { ++health.points; });

    EXPECT_EQ(world.get<Health>(all[0]).points, 1);
    EXPECT_EQ(query.find<Health>(all[1])->points, 1);
    EXPECT_EQ(world.get<Health>(all[2]).points, 5);
    EXPECT_FALSE(query.contains(all[1]));
    EXPECT_TRUE(world.enabled_self(all[1]) && !world.enabled(all[1]));
    EXPECT_EQ((world.query<Health, kitloft::IncludeDisabled>().count()), 3U);
    EXPECT_EQ(world.remove_all<Health>(), 3U);
}

TEST(Disabled, NoObserverRuns) {
    World world;
    const Entity entity = world.spawn(Health{});
    world.on_add<Health>([](Entity) { ADD_FAILURE(); });
    world.on_remove<Health>([](Entity) { ADD_FAILURE(); });
    EXPECT_TRUE(world.set_enabled(entity, false) && world.set_enabled(entity, true));
    EXPECT_EQ(visited(world.query<Health>()), Entities{entity});
}

struct Ammunition {
    static constexpr auto changes = kitloft::Changes::per_entity;
    int rounds = 0;
};

TEST(Disabled, AChangeMadeMeanwhileIsSeenOnceEnabled) {
    World world;
    const Entities all = spawn_some(world, 2, Ammunition{});
    const auto changed = world.query<>().changed<Ammunition>();
    EXPECT_EQ(visited(changed), all);
    world.set_enabled(all[0], false);
    world.get<Ammunition>(all[0]).rounds = 6;
    EXPECT_EQ(visited(changed), Entities{});
    world.set_enabled(all[0], true);
    EXPECT_EQ(visited(changed), Entities{all[0]});
}

TEST(Disabled, StayDisabledInAnotherWorld) {
    World world;
    const Entities all = spawn_some(world, 2, Health{});
    world.set_enabled(all[0], false);
    World other;
    other.restore(*world.snapshot());
    EXPECT_EQ(visited(other.query<Health>()), Entities{all[1]});
    EXPECT_FALSE(other.enabled_self(all[0]));
}

}  // namespace
}  // namespace ecs_test
