#include "frame/frames.hpp"

namespace frame_test {
namespace {

using DisabledAndCloned = Frames;

TEST_F(DisabledAndCloned, ADisabledFamilyIsNotDrawnAndComesBackWithNoStreak) {
    const Entity ship = world.spawn(Sprite{.image = square(8)}, Transform{.position = {20, 20}});
    ASSERT_TRUE(world.set_parent(world.spawn(Sprite{.image = square(4)}), ship));
    ASSERT_EQ(paint().size(), 2U);

    world.set_enabled(ship, false);
    EXPECT_EQ(paint().size(), 0U);

    begin_step(world);
    world.get<Transform>(ship).position = {200, 100};
    world.set_enabled(ship, true);
    end_step(world, 0.1F);
    EXPECT_EQ(paint(0.5F).size(), 2U);
    EXPECT_EQ(world.get<const WorldTransform>(ship).between_steps(0).translation, glm::vec2(200, 100));
}

TEST_F(DisabledAndCloned, ACloneIsDrawnInItsOriginalsOrderAndAboveIt) {
    const Handle<Image> under = square(8);
    const Handle<Image> over = square(4);
    const Entity shadow = world.spawn(Sprite{.image = under});
    const Entity hero = world.spawn(Sprite{.image = over}, Transform{.position = {20, 20}});
    ASSERT_TRUE(world.set_parent(shadow, hero));

    ASSERT_TRUE(world.clone(hero));

    std::vector<Handle<Image>> drawn;
    for (const DrawnQuad& quad : paint()) drawn.push_back(quad.image);
    EXPECT_TRUE(drawn == (std::vector{under, over, under, over}));
}

}  // namespace
}  // namespace frame_test
