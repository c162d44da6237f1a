#include <algorithm>
#include <memory>

#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::World;

struct Owes {
    int coins = 0;
};
struct AimsAt {
    static constexpr auto targets = kitloft::Targets::one;
};
struct CarriedBy {
    static constexpr auto when_target_goes = kitloft::WhenTargetGoes::despawn;
};

Entities listed(const kitloft::RelatedEntities& related) {
    return {related.begin(), related.end()};
}

TEST(Relations, AssigningKeepsThePlaceAndANewTargetReplacesTheOld) {
    World world;
    const Entities all = spawn_some(world, 3, Health{});
    world.relate(all[0], all[2], Owes{1});
    world.relate(all[0], all[0], Owes{2});
    const Owes* const first = world.find_relation<Owes>(all[0], all[2]);
    world.relate(all[0], all[2], Owes{3});
    EXPECT_EQ(first->coins, 3);
    EXPECT_EQ(listed(world.targets<Owes>(all[0])), (Entities{all[2], all[0]}));

    world.relate<AimsAt>(all[0], all[1]);
    world.relate<AimsAt>(all[0], all[2]);
    EXPECT_EQ(world.target<AimsAt>(all[0]), all[2]);
    EXPECT_TRUE(world.sources<AimsAt>(all[1]).empty());
    EXPECT_FALSE(world.relate<AimsAt>(all[0], Entity{}));
    EXPECT_EQ(world.target<AimsAt>(all[0]), all[2]);
}

void despawn_cycle_of_a_million(World& world) {
    const Entities ring = spawn_some(world, 1'000'000, Coin{});
    for (std::size_t i = 0; i < ring.size(); ++i) world.relate<CarriedBy>(ring[i], ring[(i + 1) % ring.size()]);
    EXPECT_TRUE(world.despawn(ring[7]));
    EXPECT_EQ(world.size(), 0U);
}

TEST(Relations, ACycleOfAMillionIsDespawnedWithoutRecursion) {
    World world;
    despawn_cycle_of_a_million(world);
}

TEST(Relations, ACycleOfAMillionIsDespawnedWithoutRecursionUnderObservers) {
    World world;
    int told = 0;
    world.on_unrelate<CarriedBy>([&](Entity from, Entity to) { told += world.alive(from) && world.alive(to) ? 1 : 0; });
    despawn_cycle_of_a_million(world);
    EXPECT_EQ(told, 1'000'000);
}

TEST(Relations, AnOnRemoveObserverCanSaveWhatItsEntityCarries) {
    World world;
    const Entity goblin = world.spawn(Health{});
    const Entities loot = spawn_some(world, 2, Coin{});
    for (const Entity coin : loot) world.relate<CarriedBy>(coin, goblin);
    world.on_remove<Health>([&](Entity dying) {
        world.unrelate<CarriedBy>(world.sources<CarriedBy>(dying).first(), dying);
        EXPECT_FALSE(world.relate<CarriedBy>(world.spawn(), dying));
    });
    world.despawn(goblin);
    EXPECT_TRUE(world.alive(loot[0]));
    EXPECT_FALSE(world.alive(loot[1]));
}

TEST(Relations, AWalkOutlastsTheRenumberingThatItCauses) {
    World world;
    const Entity bank = world.spawn();
    const Entities debtors = spawn_some(world, 1000, Health{});
    for (const Entity debtor : debtors) world.relate(debtor, bank, Owes{static_cast<int>(debtor.index())});
    Entities seen;
    for (const Entity debtor : world.sources<Owes>(bank)) {
        ASSERT_EQ(world.find_relation<Owes>(debtor, bank)->coins, static_cast<int>(debtor.index()));
        seen.push_back(debtor);
        if (seen.size() % 50 != 1) world.despawn(debtor);
    }
    EXPECT_EQ(seen, debtors);
    EXPECT_EQ(world.sources<Owes>(bank).size(), 20U);
}

TEST(Relations, AWalkEndsAtAClearOrARestore) {
    World world;
    const Entities all = spawn_some(world, 4, Health{});
    for (const Entity other : all) world.relate<Owes>(all[0], other);
    const kitloft::Snapshot before = *world.snapshot();
    int steps = 0;
    for ([[maybe_unused]] const Entity other : world.targets<Owes>(all[0])) world.restore(before), ++steps;
    for ([[maybe_unused]] const Entity other : world.targets<Owes>(all[0])) world.clear(), ++steps;
    EXPECT_EQ(steps, 2);
    world.each_relation<Owes>([](Entity, Entity) { ADD_FAILURE(); });
}

TEST(Relations, ClearRunsTheObservers) {
    World world;
    const Entities all = spawn_some(world, 2, Health{});
    world.relate(all[0], all[1], Owes{4});
    world.relate(all[1], all[1], Owes{5});
    int coins = 0;
    world.on_unrelate<const Owes>([&coins](Entity, Entity, const Owes& owes) { coins += owes.coins; });
    world.clear();
    EXPECT_EQ(coins, 9);
}

TEST(Relations, ChangingTargetsForEverTakesNoMoreMemory) {
    World world;
    const Entities all = spawn_some(world, 3, Health{});
    for (int frame = 0; frame < 2000; ++frame) {
        const World::Loop loop{world};
        world.relate<AimsAt>(all[0], all[1 + frame % 2]);
    }
    const kitloft::detail::Store& store = kitloft::detail::store_of(world);
    EXPECT_LT(kitloft::detail::component_of<AimsAt>(store).relation->links.size, 64U);
}

TEST(Relations, FollowTheRulesOfSnapshots) {
    using Contract = std::unique_ptr<int>;
    World world;
    const Entities all = spawn_some(world, 2, Health{});
    world.relate(all[0], all[1], std::make_unique<int>(1));
    world.relate(all[1], all[0], Owes{7});
    EXPECT_NE(world.snapshot().error().message.find("unique_ptr"), std::string::npos);

    world.snapshot_skips<Contract>();
    const kitloft::Snapshot before = *world.snapshot();
    const Entity late = world.spawn();
    world.relate(all[0], late, std::make_unique<int>(2));
    world.restore(before);
    EXPECT_EQ(world.spawn(), late);
    EXPECT_EQ(listed(world.targets<Contract>(all[0])), Entities{all[1]});

    World other;
    other.restore(before);
    EXPECT_EQ(other.find_relation<Owes>(all[1], all[0])->coins, 7);
    other.despawn(all[0]);
    EXPECT_TRUE(other.targets<Owes>(all[1]).empty());
}

TEST(Relations, DespawnInTheSameOrderWhicheverTypeAWorldMetFirst) {
    struct WornBy : CarriedBy {};
    const auto next_ids = [](bool worn_first) {
        World world;
        const Entities all = spawn_some(world, 3, Health{});
        if (worn_first) world.relate<WornBy>(all[1], all[0]);
        world.relate<CarriedBy>(all[2], all[0]);
        world.relate<WornBy>(all[1], all[0]);
        world.despawn(all[0]);
        return spawn_some(world, 3, Health{});
    };
    EXPECT_EQ(next_ids(true), next_ids(false));
}

TEST(Relations, AreReachedByTypeId) {
    World world;
    const Entities all = spawn_some(world, 3, Health{});
    world.relate(all[0], all[1], Owes{2});
    const kitloft::TypeId type = kitloft::type_id<Owes>();
    EXPECT_EQ(world.relation_types(all[1]), std::vector{type});
    EXPECT_TRUE(world.relation_types(all[2]).empty());
    EXPECT_EQ(world.sources(all[1], type).first(), all[0]);
    EXPECT_EQ(world.find_relation(all[0], all[1], type), world.find_relation<Owes>(all[0], all[1]));
    EXPECT_FALSE(world.unrelate(all[0], all[1], kitloft::type_id<AimsAt>()));
    EXPECT_TRUE(world.unrelate(all[0], all[1], type));
}

TEST(Relations, SystemsDeclareThemAndQueueTheirChanges) {
    using kitloft::Relations;
    World world;
    const Entities all = spawn_some(world, 300, Health{});
    for (std::size_t i = 1; i < all.size(); i += 2) world.relate(all[i], all[0], Owes{1});

    kitloft::Schedule schedule({.threads = 2});
    schedule.add("interest",
                 [](Relations<Owes> debts) { debts.each([](Entity, Entity, Owes& owes) { ++owes.coins; }); });
    schedule.add("collect",
                 [](const kitloft::Query<Health, kitloft::WithRelation<Owes>>& debtors, Relations<const Owes> debts) {
                     debtors.each_parallel(
                         [&](kitloft::Commands& commands, Entity debtor, Health& health) {
                             const Entity creditor = debts.target(debtor);
                             health.points = debts.find(debtor, creditor)->coins;
                             commands.unrelate<Owes>(debtor, creditor);
                             commands.relate<AimsAt>(debtor, creditor);
                         },
                         {.entities_per_task = 16});
                 });
    schedule.run(world);

    EXPECT_TRUE(world.sources<Owes>(all[0]).empty());
    EXPECT_TRUE(std::ranges::is_sorted(world.sources<AimsAt>(all[0])));
    EXPECT_EQ(world.query<>().with_relation<AimsAt>(all[0]).count(), 150U);
    for (std::size_t i = 0; i < all.size(); ++i) EXPECT_EQ(world.get<Health>(all[i]).points, i % 2 == 1 ? 2 : 0);
}

TEST(Relations, AFilterForADeadOrNullTargetMatchesNothing) {
    World world;
    const Entities all = spawn_some(world, 2, Health{});
    world.relate<Owes>(all[0], all[1]);
    const auto debtors = world.query<Health>().with_relation<Owes>(all[1]);
    EXPECT_TRUE(world.query<Health>().with_relation<Owes>(Entity{}).empty());
    world.despawn(all[1]);
    world.relate<Owes>(all[0], world.spawn());
    EXPECT_TRUE(debtors.empty());
}

#if KITLOFT_EXCEPTIONS
TEST(Relations, AnObserverThatThrowsLeavesTheRelationAndItsEntities) {
    World world;
    const Entities all = spawn_some(world, 2, Health{});
    world.relate<CarriedBy>(all[0], all[1]);
    const kitloft::ObserverId observer =
        world.on_unrelate<CarriedBy>([](Entity, Entity) { throw std::runtime_error("no"); });
    EXPECT_THROW(world.despawn(all[1]), std::runtime_error);
    EXPECT_EQ(world.target<CarriedBy>(all[0]), all[1]);
    world.cancel(observer);
    EXPECT_TRUE(world.despawn(all[1]));
    EXPECT_EQ(world.size(), 0U);
}
#endif

}  // namespace
}  // namespace ecs_test
