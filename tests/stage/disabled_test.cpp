// Behaviours on disabled and cloned entities.

#include <gmock/gmock.h>

#include "stage/actors.hpp"

namespace stage_test {
namespace {

class DisabledAndCloned : public StageFixture {
protected:
    std::string frame() {
        stage.update(1);
        stage.send(Ping{});
        stage.draw(paper);
        return diary.take();
    }
};

TEST_F(DisabledAndCloned, PassesSkipADisabledFamilyWhichComesBackInItsPlace) {
    const Entity menu = create("menu").entity();
    ASSERT_TRUE(world.set_parent(create("button").entity(), menu));
    create("hero");

    world.set_enabled(menu, false);
    EXPECT_EQ(frame(), "hero ping:hero hero");
    world.set_enabled(menu, true);
    EXPECT_EQ(frame(), "menu button hero ping:menu ping:button ping:hero menu button hero");
}

TEST_F(DisabledAndCloned, AnEntityIsTestedAtItsTurn) {
    Entity lamp;
    const auto toggle = [&](Actor&) { world.set_enabled(lamp, !world.enabled(lamp)); };
    create("switch", {.update = toggle, .draw = toggle});
    lamp = create("lamp").entity();
    EXPECT_EQ(frame(), "switch ping:switch switch lamp");
    world.set_enabled(lamp, false);
    EXPECT_EQ(frame(), "switch lamp ping:switch ping:lamp switch");
}

TEST_F(DisabledAndCloned, ABehaviourOnADisabledEntityStartsIsFoundAndStops) {
    const Entity bullet = world.spawn();
    world.set_enabled(bullet, false);
    const auto start = [](Actor& self) -> Result<void> {
        self.note("start:");
        return {};
    };
    Actor* const pooled = attach(bullet, "bullet", {.start = start}).get();
    EXPECT_EQ(stage.find<Actor>(bullet), pooled);
    EXPECT_THAT(stage.get_all<Actor>(), testing::ElementsAre(pooled));
    EXPECT_EQ(stage.count<Actor>(), 1U);
    stage.send(bullet, Ping{});
    stage.clear();
    EXPECT_EQ(diary.take(), "start:bullet ping:bullet stop:bullet ~bullet");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(DisabledAndCloned, ACloneIsRefusedUnlessBehavioursAreSkipped) {
    const Entity original = create("a").entity();
    EXPECT_THAT(world.clone(original).error().message, testing::HasSubstr("snapshots_skip_behaviours"));
    EXPECT_EQ(world.size(), 1U);

    const Stage skipping{world, {.snapshots_skip_behaviours = true}};
    const Entity twin = *world.clone(original);
    EXPECT_EQ(stage.find<Actor>(twin), nullptr);
    attach(twin, "b");
    world.despawn(twin);
    stage.update(1);
    EXPECT_EQ(diary.take(), "stop:b a ~b");
}

}  // namespace
}  // namespace stage_test
