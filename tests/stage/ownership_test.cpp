// The stage despawns only what it was given or made.

#include <optional>

#include <gmock/gmock.h>

#include "actors.hpp"

namespace stage_test {
namespace {

using Ownership = StageFixture;

TEST_F(Ownership, AFailedCreateSparesTheEntitiesThatItsStartAdopted) {
    const Entity sea = world.spawn();
    world.despawn(world.spawn());
    const World::Loop loop{world};
    const Entity player = world.spawn(Position{1});
    const Entity hat = world.spawn();
    ASSERT_TRUE(world.set_parent(hat, player));
    Entity seat;
    const auto start = [&](Actor& raft) -> Result<void> {
        seat = create("seat").entity();
        EXPECT_TRUE(world.set_parent(raft.entity(), sea) && world.set_parent(seat, raft.entity()));
        EXPECT_TRUE(world.set_parent(world.spawn(), seat) && world.set_parent(player, seat));
        return Error{"it leaks."};
    };
    EXPECT_FALSE(stage.create<Actor>(diary, "raft", Actor::Script{.start = start}));
    EXPECT_FALSE(world.alive(seat));
    EXPECT_EQ(world.parent(player), sea);
    EXPECT_EQ(world.parent(hat), player);
    EXPECT_EQ(world.size(), 3U);
}

struct Aboard {
    static constexpr auto when_target_goes = WhenTargetGoes::despawn;
};

TEST_F(Ownership, AFailedCreateSparesTheOlderEntitiesThatItsStartRelatedToIt) {
    const Entity player = world.spawn();
    const Entity dog = world.spawn();
    const auto start = [&](Actor& raft) -> Result<void> {
        const Entity seat = world.spawn();
        EXPECT_TRUE(world.set_parent(seat, raft.entity()));
        world.relate<Aboard>(player, raft.entity());
        world.relate<Aboard>(dog, seat);
        world.relate<Aboard>(world.spawn(), raft.entity());
        return Error{"it leaks."};
    };
    EXPECT_FALSE(stage.create<Actor>(diary, "raft", Actor::Script{.start = start}));
    EXPECT_TRUE(world.alive(player) && world.alive(dog));
    EXPECT_EQ(world.size(), 2U);
}

TEST_F(Ownership, ClearSparesAnEntityFromElsewhereWithTheIdOfOneThatItCreated) {
    World other;
    const Entity player = other.spawn(Position{1});
    ASSERT_EQ(create("menu").entity(), player);
    world.restore(*other.snapshot());
    stage.clear();
    EXPECT_TRUE(world.alive(player));
}

TEST_F(Ownership, ClearSparesAnEntityThatHadTheIdBeforeARollback) {
    const Stage skipping{world, {.snapshots_skip_behaviours = true}};
    const Snapshot empty = *world.snapshot();
    const Entity player = world.spawn(Position{1});
    const Snapshot with_player = *world.snapshot();
    world.restore(empty);
    ASSERT_EQ(create("bullet").entity(), player);
    world.restore(with_player);
    EXPECT_EQ(diary.take(), "stop:bullet");
    stage.clear();
    EXPECT_TRUE(world.alive(player));
}

TEST_F(Ownership, ClearStillDespawnsWhatItCreatedBeforeTheSnapshot) {
    Actor& actor = create("a");
    const Entity entity = actor.entity();
    actor.detach();
    world.restore(*world.snapshot());
    stage.clear();
    EXPECT_FALSE(world.alive(entity));
}

TEST_F(Ownership, RestoreUndoesAMarkMadeAfterTheSnapshotButNotOneMadeBefore) {
    const Stage skipping{world, {.snapshots_skip_behaviours = true}};
    const Entity hero = create("hero").entity();
    const Entity coin = create("coin").entity();
    stage.destroy(coin);
    const Snapshot before = *world.snapshot();
    stage.destroy(hero);
    world.restore(before);
    stage.refresh();
    EXPECT_TRUE(world.alive(hero));
    EXPECT_FALSE(world.alive(coin));
    EXPECT_EQ(stage.size(), 0U);
}

TEST_F(Ownership, AnEarlierRestoreHookThatRefreshesSparesAnEntityWithAReissuedId) {
    std::optional<Stage> later;
    Entity rebuilt;
    world.on_restore([&](World&) {
        rebuilt = world.spawn();
        later->refresh();
    });
    later.emplace(world);
    const Snapshot before = *world.snapshot();
    later->destroy(world.spawn());
    world.restore(before);
    EXPECT_TRUE(world.alive(rebuilt));
}

}  // namespace
}  // namespace stage_test
