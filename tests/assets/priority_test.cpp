#include <chrono>

#include "assets/rig.hpp"

namespace kitloft::test {
namespace {

/// Each `update` runs one first step.
class Priority : public testing::Test {
protected:
    Priority() {
        for (const char* name : {"a", "b", "c", "own", "shared"}) files.write(name, "x");
        files.write("near", "need shared");
        files.write("far", "need middle;need shared");
        files.write("middle", "need own");
    }

    Rig rig{{.workers = 0, .update_allowance = std::chrono::microseconds{0}}};
    Assets& assets = rig.assets;
    MemorySource& files = *rig.files;
};

TEST_F(Priority, CanBeSetUpAndDownAndEqualsKeepTheOrderOfTheirRequests) {
    const auto a = assets.load<Note>("a", {.priority = 9});
    const auto b = assets.load<Note>("b", {.priority = 1});
    const auto c = assets.load<Note>("c", {.priority = -4});
    assets.set_priority(a, 1);
    assets.set_priority(c, 2);
    assets.set_priority({}, 3);
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("c", "a", "b"));
}

TEST_F(Priority, LowersOnlyTheDependenciesThatNoMoreUrgentLoadNeeds) {
    const auto distant = assets.load<Note>("far", {.priority = 9});
    assets.update();
    assets.update();
    const auto nearby = assets.load<Note>("near", {.priority = 10});
    assets.update();
    ASSERT_THAT(rig.decoded(), ElementsAre("far", "middle", "near"));
    const std::vector others{assets.load<Note>("a", {.priority = 6}), assets.load<Note>("b", {.priority = 3})};
    assets.set_priority(distant, 1);
    assets.set_priority(nearby, 5);
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("far", "middle", "near", "a", "shared", "b", "own"));
}

TEST_F(Priority, OfADependencyIsTheGreaterOfTheGamesAndItsDependents) {
    const auto nearby = assets.load<Note>("near", {.priority = 5});
    assets.update();
    const auto shared = assets.load<Note>("shared", {.priority = 9});
    const std::vector others{assets.load<Note>("a", {.priority = 6}), assets.load<Note>("b", {.priority = 3})};
    assets.set_priority(shared, -1);
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("near", "a", "shared", "b"));
}

TEST_F(Priority, OfADependencyFallsWhenItsUrgentDependentIsCancelled) {
    const auto shared = assets.load<Note>("shared", {.priority = 1});
    auto nearby = assets.load<Note>("near", {.priority = 9, .cancel_if_dropped = true});
    assets.update();
    const auto a = assets.load<Note>("a", {.priority = 5});
    nearby.reset();
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("near", "a", "shared"));
}

TEST_F(Priority, OfAReloadIsLeftAlone) {
    const auto a = assets.load_now<Note>("a");
    files.write("a", "y");
    assets.reload_changed();
    const auto b = assets.load<Note>("b");
    assets.set_priority(a, -1);
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("a", "a", "b"));
}

TEST_F(Priority, MayBeSetOnACycleThatHasYetToBeFound) {
    files.write("a", "need b;need a");
    files.write("b", "need a");
    const auto a = assets.load<Note>("a", {.priority = 3});
    assets.update();
    assets.set_priority(a, 7);
    assets.set_priority(a, -7);
    assets.wait();
    EXPECT_EQ(code_of(a), ErrorCode::cycle);
}

TEST_F(Priority, ADroppedLoadThatAskedForItIsCancelledWithItsOwnDependencies) {
    auto distant = assets.load<Note>("far", {.cancel_if_dropped = true});
    assets.update();
    const auto shared = assets.load<Note>("shared");
    assets.load<Note>("a", {.cancel_if_dropped = true});
    distant.reset();
    assets.wait();
    EXPECT_THAT(rig.decoded(), ElementsAre("far", "shared"));
    EXPECT_THAT(rig.listed(), ElementsAre("shared"));
    EXPECT_THAT(rig.events, ElementsAre("loaded shared"));
}

TEST_F(Priority, ADroppedLoadGoesOnIfAnyRequestDidNotAskToCancelIt) {
    assets.load<Note>("a", {.cancel_if_dropped = true});
    assets.load<Note>("a");
    assets.load<Note>("b");
    assets.load<Note>("b", {.cancel_if_dropped = true});
    assets.load_now<Note>("c", {.cancel_if_dropped = true});
    assets.wait();
    EXPECT_THAT(rig.listed(), ElementsAre("a", "b", "c"));
}

TEST_F(Priority, ALoadThatIsDroppedDuringItsFirstStepIsCancelledWhetherOrNotThatFails) {
    Handle<int> handle;
    assets.add_loader<int>([&](LoadContext& in) -> Result<int> {
        handle.reset();
        if (in.path() == "a") return 1;
        return Error{"broken"};
    });
    for (const char* name : {"a", "b"}) {
        handle = assets.load<int>(name, {.cancel_if_dropped = true});
        assets.wait();
    }
    EXPECT_THAT(rig.listed(), IsEmpty());
    EXPECT_THAT(rig.events, IsEmpty());
    EXPECT_THAT(rig.errors, IsEmpty());
}

TEST(AssetGroup, RemovingAnAssetReleasesItAndKeepsTheCountsAndTheOrder) {
    Rig rig({.workers = 0});
    for (const char* name : {"a", "c", "d"}) rig.files->write(name, "x");
    AssetGroup group = rig.assets.load_all<Note>({"a", "missing", "c", "d"});
    rig.assets.wait();
    const AnyHandle missing = group.handles()[1];
    EXPECT_TRUE(group.remove(missing));
    EXPECT_FALSE(group.remove(missing));
    EXPECT_FALSE(group.remove({}));
    EXPECT_TRUE(group.remove(group.handles()[0]));
    EXPECT_EQ(group.progress().total, 2U);
    EXPECT_EQ(group.progress().ready, 2U);
    EXPECT_EQ(group.progress().failed, 0U);
    EXPECT_EQ(group.handles()[0].path(), "c");
    rig.assets.free_unused();
    EXPECT_THAT(rig.listed(), ElementsAre("c", "d", "missing"));
    group.add(missing);
    EXPECT_EQ(group.progress().failed, 1U);
}

}  // namespace
}  // namespace kitloft::test
