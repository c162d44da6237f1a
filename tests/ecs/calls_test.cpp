// The calls that users of other libraries look for.

#include <memory>

#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::ScopedObserver;
using kitloft::World;

TEST(Emplace, TakesConstructorArgumentsOrAnAggregatesMembers) {
    World world;
    const Entity entity = world.spawn();
    int replaced = 0;
    world.on_replace<Position>([&replaced](Entity) { ++replaced; });

    EXPECT_EQ(world.emplace<Position>(entity, 1.F, 2.F).y, 2);
    EXPECT_EQ(world.emplace<Position>(entity).y, 0);
    EXPECT_EQ(world.get_or_emplace<Position>(entity, 5.F, 6.F).y, 0);
    EXPECT_EQ(replaced, 1);
    EXPECT_EQ(world.emplace<std::vector<int>>(entity, 3U, 7), (std::vector{7, 7, 7}));
    EXPECT_EQ(world.emplace<Name>(entity, "oak").text, "oak");
    EXPECT_EQ(*world.get_or_emplace<std::unique_ptr<int>>(entity, std::make_unique<int>(4)), 4);
}

TEST(Emplace, ReturnsTheComponentWhereItsObserversHaveLeftIt) {
    World world;
    world.on_add<Health>([&world](Entity entity) { world.add(entity, Coin{}); });
    const Entity entity = world.spawn();
    const Health& health = world.emplace<Health>(entity, 3);
    EXPECT_EQ(&health, world.find<Health>(entity));
}

TEST(EmplaceDeathTest, OnADeadEntityStopsAndSaysWhy) {
    World world;
    const Entity entity = world.spawn();
    world.despawn(entity);
    EXPECT_DEATH_IF_SUPPORTED(world.emplace<Health>(entity, 1), "emplace<.*Health>: entity 1v1 was despawned");
}

TEST(RemoveAll, RunsTheObserversAndKeepsWhatTheyAdd) {
    World world;
    spawn_some(world, 3, Stunned{1});
    const Entity spared = world.spawn();
    world.on_remove<Stunned>([&](Entity) { world.add(spared, Stunned{2}); });
    EXPECT_EQ(world.remove_all<Stunned>(), 3U);
    EXPECT_EQ(visited(world.query<Stunned>()), Entities{spared});
    EXPECT_EQ(world.remove_all<Velocity>(), 0U);
}

struct Bang {
    int loudness = 0;
};

TEST(Trigger, RunsTheObserversAtOnceAndQueuesNothing) {
    World world;
    world.trigger(Bang{100});
    const auto reader = world.event_reader<Bang>();
    std::vector<int> heard;
    world.on_event<Bang>([&](const Bang& bang) {
        EXPECT_TRUE(world.in_loop());
        heard.push_back(bang.loudness);
        if (bang.loudness > 1) world.trigger(Bang{bang.loudness / 2});
    });
    world.trigger(Bang{4});
    EXPECT_EQ(heard, (std::vector{4, 2, 1}));
    EXPECT_EQ(reader.count(), 0U);
}

TEST(ScopedObservers, EndWithTheirScopeAndFollowOrOutliveTheirWorld) {
    int heard = 0;
    const auto listen = [&heard](World& world) {
        return ScopedObserver{world, world.on_event<Bang>([&heard](const Bang&) { ++heard; })};
    };
    ScopedObserver outliving;
    World world;
    {
        const ScopedObserver scoped = listen(world);
        world.trigger(Bang{});
    }
    outliving = listen(world);
    World moved{std::move(world)};
    outliving = listen(moved);
    moved.trigger(Bang{});
    EXPECT_EQ(heard, 2);

    EXPECT_TRUE(moved.cancel(listen(moved).release()));
    const Entity ear = moved.spawn(listen(moved));
    moved.set_resource(listen(moved));
    moved.despawn(ear);
    moved.trigger(Bang{});
    EXPECT_EQ(heard, 4);
}

TEST(Commands, SpawnThenGoesOnWithTheNewEntity) {
    World world;
    const Entity ship = world.spawn(Health{1}, Coin{}, Stunned{});
    int heard = 0;
    world.on_event<Bang>([&heard](const Bang& bang) { heard = bang.loudness; });

    kitloft::Commands commands;
    commands.spawn_then([ship](World& in, Entity turret) { EXPECT_TRUE(in.set_parent(turret, ship)); }, Health{2});
    commands.remove<Coin, Velocity>(ship);
    commands.clone(ship);
    commands.set_enabled(ship, false);
    commands.remove_all<Stunned>();
    commands.relate<Bang>(ship, ship);
    commands.unrelate_all<Bang>(ship);
    commands.trigger(Bang{3});
    commands.apply(world);

    EXPECT_EQ(world.get<Health>(world.first_child(ship)).points, 2);
    EXPECT_EQ((world.query<Health>().without<Coin, Stunned>().count()), 2U);
    EXPECT_EQ(world.size(), 4U);
    EXPECT_TRUE(world.targets<Bang>(ship).empty());
    EXPECT_EQ(heard, 3);
}

}  // namespace
}  // namespace ecs_test
