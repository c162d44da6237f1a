// `World::clone` of prefab instances.

#include <kitloft/reflect/copies.hpp>

#include "scenes/workshop.hpp"

namespace kitloft::scene_test {
namespace {

class ClonedInstance : public Workshop {
protected:
    ClonedInstance() {
        format = 2;
        write("cart", R"("relations": {"AimsAt": "wheel"},
                         "children": [{"id": "wheel", "components": {"Health": {"most": 1}}}, {"id": "lamp"}])");
    }

    void edit_cart() {
        edit("cart", R"("relations": {"AimsAt": "horn"},
                        "children": [{"id": "wheel", "components": {"Health": {"most": 2}}}, {"id": "horn"}])");
    }
};

TEST_F(ClonedInstance, IsAnInstanceOfItsOwnBeforeAnyObserverRuns) {
    const Entity original = spawn("cart");
    Entity seen;
    world.on_add<Health>([&](Entity wheel) { seen = part(world.parent(wheel), "wheel"); });
    const Entity twin = *world.clone(original);
    EXPECT_EQ(seen, world.first_child(twin));
    EXPECT_EQ(scene_of(world, twin), scene_of(world, original));

    edit_cart();
    EXPECT_EQ(world.size(), 6U);
    for (const Entity root : {original, twin}) {
        EXPECT_THAT(world.children(root), ElementsAre(part(root, "wheel"), part(root, "horn")));
        EXPECT_EQ(health(part(root, "wheel")).most, 2);
        EXPECT_THAT(targets_of<AimsAt>(root), ElementsAre(part(root, "horn")));
    }
}

TEST_F(ClonedInstance, HasOnlyThePartsThatWereInTheClonedTree) {
    const Entity yard = world.spawn();
    const Entity original = spawn("cart");
    const Entity lamp = part(original, "lamp");
    world.set_parent(original, yard);
    world.set_parent(part(original, "wheel"), yard);
    world.set_parent(lamp, {});
    const std::vector<Entity> copies = world.children(*world.clone(yard));
    EXPECT_EQ(part(copies[0], "wheel"), copies[1]);
    EXPECT_FALSE(part(copies[0], "lamp"));

    world.despawn(yard);
    edit_cart();
    EXPECT_EQ(health(copies[1]).most, 2);
    EXPECT_TRUE(world.alive(lamp));
}

TEST_F(ClonedInstance, APastedOneHasOnlyThePartsThatWereCopied) {
    const Entity original = spawn("cart");
    const Entity lamp = part(original, "lamp");
    world.set_parent(lamp, {});
    const std::string copy = *encode_entities(world, schema, std::array{original});
    const Entity pasted =
        decode_entities(world, schema, assets, copy, {.outside = [](Entity same) { return same; }})->entities[0];
    EXPECT_EQ(part(pasted, "wheel"), world.first_child(pasted));
    EXPECT_FALSE(part(pasted, "lamp"));

    world.despawn(original);
    edit_cart();
    EXPECT_TRUE(world.alive(lamp));
}

TEST_F(ClonedInstance, DoesNotGainAgainWhatItsOriginalJustWroteToTheFile) {
    const Entity original = spawn("cart");
    world.set_parent(world.spawn(EntityName{"flag"}), original);
    files->write("cart.scene.json", *encode_scene(world, schema, original, "cart.scene.json"));
    const Entity twin = *world.clone(original);
    assets.reload_changed();
    assets.wait();
    update_scenes(world);
    EXPECT_EQ(world.size(), 8U);
    EXPECT_EQ(world.parent(part(twin, "flag")), twin);
}

TEST_F(ClonedInstance, OfASceneThatIsStillLoadingIsFilledLater) {
    const Entity twin = *world.clone(spawn_scene(world, assets.load<Scene>("cart.scene.json")));
    assets.wait();
    update_scenes(world);
    EXPECT_EQ(world.size(), 6U);
    EXPECT_THAT(targets_of<AimsAt>(twin), ElementsAre(world.first_child(twin)));
}

TEST_F(ClonedInstance, KeepsWhatItsSchemaLacksForTheNextSave) {
    const Entity original = spawn("cart");
    const Schema lacking;
    ASSERT_TRUE(decode_world(world, lacking, assets, *encode_world(world, schema)));
    const Entity twin = *world.clone(original);
    ASSERT_TRUE(decode_world(world, schema, assets, *encode_world(world, lacking)));
    EXPECT_EQ(health(world.first_child(twin)).most, 1);
    EXPECT_THAT(targets_of<AimsAt>(twin), ElementsAre(world.first_child(twin)));
}

}  // namespace
}  // namespace kitloft::scene_test
