#include <array>
#include <cstddef>
#include <vector>

#include "inspector/driver.hpp"
#include "inspector_panels/histories.hpp"
#include "support/memory_cap.hpp"

// Elsewhere the allocator cannot be asked what a component has taken.
#ifdef __GLIBC__

namespace kitloft {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// No schema describes it.
struct Terrain {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::vector<char> heights;
};

TEST(RewindMemory, TheCapOfAClosedInspectorHoldsForWhatComponentsAllocate) {
    const Driver driver;
    driver.inspector.set_rewind({.cap_bytes = 32 * mebibyte});
    const Entity ground = driver.app->world().spawn(Terrain{});
    driver.app->step(100);
    driver.app->world().get<Terrain>(ground).heights.resize(2 * mebibyte);
    const support::MemoryCap cap{40};
    EXPECT_NO_THROW(driver.app->step(700));
}

TEST(RewindMemory, SnapshotsOfALargeResourceAreCountedAndSpreadOverTheWholeSpan) {
    detail::Rewind rewind{{.seconds = 10, .cap_bytes = 8 * mebibyte}};
    World world;
    world.set_resource(Terrain{std::vector<char>(mebibyte / 4)});
    for (int step = 0; step < 700; ++step) rewind.stepped(world, 1.0 / 60);
    EXPECT_LE(rewind.moments().size(), 32U);
    EXPECT_GE(rewind.bytes(), rewind.moments().size() * mebibyte / 4);
    EXPECT_GE(rewind.reach(), 9);
}

TEST(RewindMemory, AValueThatGrowsALittleInEachStepIsCounted) {
    detail::Rewind rewind{{.seconds = 0.1}};
    World world;
    const Entity trail = world.spawn(Terrain{});
    for (std::size_t step = 1; step <= 1024; ++step) {
        world.get<Terrain>(trail).heights.resize(step * 256);
        rewind.stepped(world, 1.0 / 60);
    }
    EXPECT_GE(rewind.bytes(), rewind.moments().size() * mebibyte / 5);
}

TEST(RewindMemory, ValuesAreCountedInAFragmentedHeap) {
    std::vector<std::vector<char>> blocks(100'000, std::vector<char>(200));
    for (std::size_t index = 0; index < blocks.size(); index += 2) blocks[index] = std::vector<char>{};
    detail::Rewind rewind{{.seconds = 10, .cap_bytes = 16 * mebibyte}};
    World world;
    world.spawn(Terrain{std::vector<char>(mebibyte / 4)});
    for (int step = 0; step < 60; ++step) rewind.stepped(world, 1.0 / 60);
    EXPECT_GE(rewind.bytes(), rewind.moments().size() * mebibyte / 4);
}

TEST(RewindMemory, AValueOverHalfTheCapIsRefusedUntilItShrinks) {
    detail::Rewind rewind{{.seconds = 2, .cap_bytes = mebibyte}};
    World world;
    const Entity ground = world.spawn(Terrain{std::vector<char>(mebibyte)});
    rewind.stepped(world, 1);
    EXPECT_THAT(rewind.refusal(), testing::HasSubstr("One snapshot takes 1 MiB"));
    world.get<Terrain>(ground) = {};
    for (int step = 0; step < 3; ++step) rewind.stepped(world, 1);
    EXPECT_EQ(rewind.refusal(), "");
}

TEST(RewindMemory, ARewoundWorldThatLosesItsSnapshotsToAnotherTakesNewOnesAtOnce) {
    detail::Rewind rewind{RewindOptions{}};
    World world;
    for (int step = 0; step < 5; ++step) rewind.stepped(world, 1);
    ASSERT_TRUE(rewind.go_back(world, 4));
    rewind.forget_oldest();
    rewind.stepped(world, 1);
    EXPECT_EQ(rewind.moments().size(), 1U);
}

TEST(RewindMemory, SeveralWorldsShareOneCap) {
    detail::Histories histories;
    histories.set_options({.seconds = 10, .cap_bytes = 4 * mebibyte});
    std::array<World, 3> worlds;
    for (World& world : worlds) {
        world.spawn(Terrain{std::vector<char>(mebibyte / 8)});
        for (int step = 0; step < 100; ++step) histories.stepped(world, 0.125);
        EXPECT_LE(histories.bytes(), 4 * mebibyte);
    }
    for (const World& world : worlds) EXPECT_GE(histories.of(&world).rewind.bytes(), mebibyte);
}

}  // namespace
}  // namespace kitloft

#endif
