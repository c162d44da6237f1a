#include <memory>

#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;
using kitloft::World;

struct Guards {
    int zeal = 0;
};

TEST(Clone, ObserversSeeTheWholeCopyAndRelationsInsideItLeadToCopies) {
    World world;
    const Entity king = world.spawn();
    const Entity squad = world.spawn(Health{9}, Stunned{2});
    const Entity soldier = world.spawn(Health{3});
    ASSERT_TRUE(world.set_parent(squad, king) && world.set_parent(soldier, squad));
    world.relate(soldier, squad, Guards{1});
    world.relate(soldier, king, Guards{2});
    world.relate(king, squad, Guards{3});
    Entities added;
    world.on_add<Health>([&](Entity entity) {
        EXPECT_EQ(world.sources<Guards>(king).size(), 2U);
        added.push_back(entity);
    });

    const Entity twin = *world.clone(squad);

    const Entity twin_soldier = world.first_child(twin);
    EXPECT_EQ(added, (Entities{twin, twin_soldier}));
    EXPECT_EQ(world.children(king), (Entities{squad, twin}));
    EXPECT_EQ(world.get<Stunned>(twin).frames, 2);
    EXPECT_EQ(world.find_relation<Guards>(twin_soldier, twin)->zeal, 1);
    EXPECT_EQ(world.find_relation<Guards>(twin_soldier, king)->zeal, 2);
    EXPECT_EQ(world.sources<Guards>(twin).size(), 1U);
}

TEST(Clone, ATypeThatCannotBeCopiedIsNamedAndNothingIsMade) {
    struct Socket {
        std::unique_ptr<int> handle;
    };
    World world;
    const Entity root = world.spawn(Name{"root"});
    ASSERT_TRUE(world.set_parent(world.spawn(Socket{}), root));
    world.snapshot_copies<Name>();

    EXPECT_NE(world.clone(root).error().message.find("Socket"), std::string::npos);
    EXPECT_EQ(world.size(), 2U);

    world.snapshot_skips<Socket>();
    const Entity twin = *world.clone(root);
    EXPECT_EQ(twin.index(), 3U);
    EXPECT_EQ(world.get<Name>(twin).text, "root");
    EXPECT_TRUE(world.component_types(world.first_child(twin)).empty());
    EXPECT_EQ(world.clone(Entity{}).error().code, kitloft::ErrorCode::not_found);
}

struct Pipe {
    static constexpr const char* snapshot_refusal = "It owns a file descriptor.";
};

TEST(Clone, ATypeThatRefusesSnapshotsIsNamedWithItsReason) {
    World world;
    const std::string message = world.clone(world.spawn(Pipe{})).error().message;
    EXPECT_NE(message.find("Pipe cannot be copied. It owns a file descriptor."), std::string::npos) << message;
}

#if KITLOFT_EXCEPTIONS
TEST(Clone, ACopyThatThrowsLeavesNothing) {
    Census census;
    World world;
    const Entity original = world.spawn(Tracked{census, 1}, SparseTracked{census, 2}, Fragile{census, 3});
    world.relate(original, original, Tracked{census, 4});
    for (int copies = 0; copies < 4; ++copies) {
        census.copies_left = copies;
        EXPECT_THROW(static_cast<void>(world.clone(original)), std::runtime_error);
        EXPECT_EQ(census.living, 4);
        EXPECT_EQ(world.size(), 1U);
    }
    EXPECT_EQ(world.get<Fragile>(*world.clone(original)).value(), 3);
    EXPECT_EQ(census.living, 8);
}
#endif

TEST(Clone, CopiesADeepChainWithoutRecursion) {
    World world;
    const Entities chain = spawn_some(world, 100'000, Health{1});
    for (std::size_t i = 1; i < chain.size(); ++i) ASSERT_TRUE(world.set_parent(chain[i], chain[i - 1]));
    world.set_enabled(chain[0], false);
    const Entity twin = *world.clone(chain[0]);
    EXPECT_TRUE(world.query<Health>().empty());
    world.set_enabled(twin, true);
    EXPECT_EQ(world.query<Health>().count(), chain.size());
}

}  // namespace
}  // namespace ecs_test
