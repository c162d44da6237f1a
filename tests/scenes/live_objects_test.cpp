#include <algorithm>
#include <map>
#include <random>

#include "maps/ldtk.hpp"
#include "scenes/live_level.hpp"

namespace kitloft::scene_test {
namespace {

TEST_F(LiveLevel, AddedObjectsAppearAndRemovedOnesGoWithoutTheGamesChildren) {
    start(object(1, "Goblin", {}, 10) + object(2, "Scenery"));
    EXPECT_EQ(events, "+1");
    const Entity goblin = at(1);
    const Entity hat = part(goblin, "hat");
    const Entity feather = world.spawn(Transform{{1, 0}});
    world.set_parent(feather, hat);

    edit_map(object(3, "Tree", {}, 20, 2) + object(4, "Archer"));
    EXPECT_EQ(events, "-+3+4");
    EXPECT_FALSE(world.alive(goblin) || world.alive(hat));
    EXPECT_THAT(world.children(level), ElementsAre(feather, at(3), at(4)));
    EXPECT_EQ(world.get<Transform>(feather).position, glm::vec2(11, 8));
    EXPECT_EQ(world.get<Sprite>(at(3)).source, (Rect{8, 0, 8, 8}));
    EXPECT_THAT(targets_of<AimsAt>(at(4)), ElementsAre(part(at(4), "mark")));
    EXPECT_THAT(world.get<Level>(level).hidden_classes, ElementsAre("Tree", "Archer"));
}

TEST_F(LiveLevel, AnEditReachesWhatItChangedUnlessTheGameHasChangedThat) {
    start(object(1, "Goblin", number("points", 3) + number("most", 7)) + object(2, "Goblin", number("points", 3)) +
          object(3, "Tree"));
    health(at(2)).points = 1;
    world.get<Transform>(at(2)).position.x = 99;
    health(at(1)).armour.weight = 4;
    const Entity hero = world.get<Link>(at(1)).target = world.spawn();
    edit_map(object(1, "Goblin", number("points", 4) + number("hat/layer", 2), 10) +
             object(2, "Goblin", number("points", 4) + number("most", 9), 10) + object(3, "Tree"));
    EXPECT_EQ(events, "~1~2");
    EXPECT_THAT(health(at(1)), testing::FieldsAre(4, 5, testing::FieldsAre(4, 0)));
    EXPECT_EQ(world.get<Sprite>(part(at(1), "hat")).layer, 2);
    EXPECT_EQ(x_of(1), 10);
    EXPECT_EQ(world.get<Link>(at(1)).target, hero);
    EXPECT_THAT(health(at(2)), testing::FieldsAre(1, 9, testing::_));
    EXPECT_EQ(x_of(2), 99);
}

TEST_F(LiveLevel, APropertyOverridesThePrefabOnlyWhileItIsThere) {
    start(object(1, "Goblin", number("most", 5)) + object(2, "Goblin"));
    edit_map(object(1, "Goblin") + object(2, "Goblin", number("most", 5)));
    edit("prefabs/goblin", R"("components": {"Health": {"most": 8}})");
    EXPECT_EQ(health(at(1)).most, 8);
    EXPECT_EQ(health(at(2)).most, 5);

    write("prefabs/goblin", R"("components": {"Health": {"most": 2}})");
    edit_map(object(1, "Goblin", number("most", 6)) + object(2, "Goblin", number("most", 7)));
    EXPECT_EQ(health(at(1)).most, 6);
    EXPECT_EQ(health(at(2)).most, 7);
}

TEST_F(LiveLevel, ComponentsAndBeingEnabledComeAndGoWithProperties) {
    const std::string noted = property("Note.words", "string", "hi") + property("kitloft.enabled", "bool", "false");
    start(object(1, "Goblin") + object(2, "Goblin", noted) + object(3, "Goblin", noted));
    world.remove<Note, Link>(at(3));
    world.set_enabled(at(3), true);
    edit_map(object(1, "Goblin", noted) + object(2, "Goblin") + object(3, "Goblin", noted, 1));
    EXPECT_EQ(world.get<Note>(at(1)).words, "hi");
    EXPECT_FALSE(world.enabled_self(at(1)));
    EXPECT_FALSE(world.has<Note>(at(2)));
    EXPECT_TRUE(world.enabled_self(at(2)));
    EXPECT_FALSE((world.has_any<Note, Link>(at(3))));
    EXPECT_TRUE(world.enabled_self(at(3)));
}

TEST_F(LiveLevel, ATileCanBeSwappedOrTakenAwayAlsoWhileItIsAnimated) {
    start(object(1, "Tree", {}, 0, 3) + object(2, "Tree", {}, 0, 1) + object(3, "Tree", {}, 0, 1));
    end_step(world, 0.15F);
    ASSERT_EQ(world.get<Sprite>(at(1)).source.x, 24);
    edit_map(object(1, "Tree", {}, 0, 2) + object(2, "Tree", {}, 0, 3) + object(3, "Tree"));
    EXPECT_EQ(world.get<Sprite>(at(1)).source.x, 8);
    EXPECT_FALSE(world.has<AnimatedTile>(at(1)));
    EXPECT_TRUE(world.has<AnimatedTile>(at(2)));
    EXPECT_FALSE(world.has<Sprite>(at(3)));
}

TEST_F(LiveLevel, WhatTheGameDespawnedStaysGoneThroughEditsAndUndoingThem) {
    start(object(1, "Goblin") + object(2, "Goblin"));
    world.despawn(at(1));
    world.despawn(part(at(2), "hat"));
    for (const std::string& first :
         {object(1, "Goblin", {}, 5), object(1, "Tree"), std::string{}, object(1, "Goblin")}) {
        edit_map(first + object(2, "Goblin", number("hat/layer", 2)));
        EXPECT_THAT(world.children(level), ElementsAre(at(2)));
        EXPECT_THAT(world.children(at(2)), IsEmpty());
    }
}

TEST_F(LiveLevel, ReferencesFollowTheirTargets) {
    const auto pointing = [](int id) {
        return object(1, "Goblin", target("Link.target", id) + target("Owes", id) + number("Owes.coins", id));
    };
    const auto expect_at = [this](int id) {
        EXPECT_EQ(world.get<Link>(at(1)).target, at(id));
        EXPECT_THAT(targets_of<Owes>(at(1)), ElementsAre(at(id)));
        EXPECT_EQ(world.find_relation<Owes>(at(1), at(id))->coins, id);
    };
    start(pointing(2) + object(2, "Tree"));
    expect_at(2);
    edit_map(pointing(3) + object(2, "Tree") + object(3, "Tree"));
    expect_at(3);
    edit_map(pointing(3) + object(3, "Goblin"));
    EXPECT_TRUE(world.has<Health>(at(3)));
    expect_at(3);
    // The editor leaves the reference when its target is deleted.
    edit_map(pointing(3));
    EXPECT_EQ(world.get<Link>(at(1)).target, Entity{});
    EXPECT_THAT(targets_of<Owes>(at(1)), IsEmpty());
    edit_map(pointing(3) + object(3, "Tree"));
    expect_at(3);
    world.despawn(at(3));
    save_and_load();
    edit_map(pointing(4) + object(3, "Tree") + object(4, "Tree"));
    expect_at(4);
}

TEST_F(LiveLevel, ARelationThatTheGameEndedOrChoseIsLeftAndThePrefabsComesBack) {
    const std::string trees = object(8, "Tree") + object(9, "Tree");
    start(object(1, "Archer", target("AimsAt", 8)) + object(2, "Archer") + object(3, "Archer", target("Owes", 8)) +
          trees);
    EXPECT_THAT(targets_of<AimsAt>(at(1)), ElementsAre(at(8)));
    world.unrelate<Owes>(at(3), at(8));
    world.relate<AimsAt>(at(3), at(1));
    edit_map(object(1, "Archer") + object(2, "Archer", target("AimsAt", 9)) +
             object(3, "Archer", target("Owes", 8) + target("AimsAt", 9)) + trees);
    EXPECT_THAT(targets_of<AimsAt>(at(1)), ElementsAre(part(at(1), "mark")));
    EXPECT_THAT(targets_of<AimsAt>(at(2)), ElementsAre(at(9)));
    EXPECT_THAT(targets_of<AimsAt>(at(3)), ElementsAre(at(1)));
    EXPECT_THAT(targets_of<Owes>(at(3)), IsEmpty());
}

TEST_F(LiveLevel, APropertyThatDoesNotFitIsLoggedOnceAndChangesNothing) {
    start(object(1, "Goblin"));
    edit_map(object(2, "Goblin", property("points", "string", "many")));
    reload();
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(StartsWith(R"(m.tmx: object 2 (Goblin), property "points")")));
    EXPECT_THAT(world.children(level), ElementsAre(at(1)));
    const std::size_t entities = world.size();
    EXPECT_FALSE(spawn_live_level(world, world.get<Level>(level), assets.load_folder<Scene>("prefabs")));
    EXPECT_EQ(world.size(), entities);
    edit_map(object(2, "Goblin"));
    EXPECT_THAT(world.children(level), ElementsAre(at(2)));
}

TEST_F(LiveLevel, ASnapshotOrACloneFollowsOnItsOwn) {
    start(object(1, "Goblin") + object(2, "Goblin"));
    world.despawn(at(2));
    const Snapshot before = *world.snapshot();
    const std::string edited = object(1, "Goblin", {}, 5) + object(2, "Goblin") + object(3, "Tree");
    edit_map(edited);
    world.restore(before);
    const Entity twin = *world.clone(level);
    world.despawn(at(1));
    update_scenes(world);
    EXPECT_THAT(world.children(level), ElementsAre(at(3)));
    level = twin;
    EXPECT_THAT(world.children(twin), ElementsAre(at(1), at(3)));
    EXPECT_EQ(x_of(1), 5);
}

TEST_F(LiveLevel, LoadingASaveOfAnUnchangedMapChangesNothing) {
    start(object(1, "Goblin", target("Link.target", 2) + target("Owes", 3), 0, 3) + object(2, "Tree", {}, 0, 3) +
          object(3, "Archer"));
    world.despawn(at(2));
    world.get<Level>(level).tint = {1, 2, 3, 4};
    end_step(world, 0.15F);
    save_and_load();
    const std::string loaded = *encode_world(world, schema);
    reload();
    EXPECT_EQ(events, "");
    EXPECT_EQ(*encode_world(world, schema), loaded);
}

TEST_F(LiveLevel, APatchReachesASaveMadeBeforeAFieldWasRenamed) {
    write_map(object(1, "Goblin", number("hp", 3)));
    write("prefabs/goblin", R"("components": {"Health": {}})");
    Schema earlier;
    earlier.component<Health>("Health").field("hp", &Health::points);
    add_scene_loader(assets, earlier);
    const AssetGroup goblin = assets.load_all<Scene>({"prefabs/goblin.scene.json"});
    const Handle<TileMap> map = assets.load<TileMap>("m.tmx");
    assets.wait();
    ASSERT_TRUE(spawn_live_level(world, {.map = map}, goblin));
    const std::string saved = *encode_world(world, earlier);

    assets.remove_loaders<Scene>();
    add_scene_loader(assets, schema);
    ASSERT_TRUE(decode_world(world, schema, assets, saved));
    level = world.query<LiveObjects>().first();
    edit_map(object(1, "Goblin", number("points", 4)));
    EXPECT_EQ(health(at(1)).points, 4);
}

TEST_F(LiveLevel, AnotherMapSharesNothingWithTheFirst) {
    start(object(1, "Goblin") + object(2, "Goblin"));
    world.despawn(at(2));
    files->write("n.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>)" +
                              object(1, "Goblin") + object(2, "Goblin") + "</objectgroup></map>");
    world.get<Level>(level).map = assets.load<TileMap>("n.tmx");
    reload();
    EXPECT_EQ(events, "-+1+2");
}

TEST_F(LiveLevel, ASceneCanHoldOneAndIsWrittenWithoutItsObjects) {
    write_map(object(1, "Goblin"));
    write("stage",
          R"("children": [{"id": "map", "components": {"Level": {"map": "m.tmx"},
          "LiveObjects": {"prefabs": ["prefabs/goblin.scene.json"]}}}])");
    const Entity stage = spawn("stage");
    update_scenes(world);
    level = part(stage, "map");
    EXPECT_EQ(health(at(1)).most, 5);
    const Result<std::string> text = encode_scene(world, schema, level, "copy.scene.json");
    ASSERT_TRUE(text) << text.error().message;
    EXPECT_THAT(*text, AllOf(HasSubstr("LiveObjects"), testing::Not(HasSubstr("children"))));

    const Entity sword = world.spawn();
    world.set_parent(sword, at(1));
    EXPECT_THAT(encode_scene(world, schema, level, "copy.scene.json").error().message,
                HasSubstr("it would lose entity"));
    edit("stage", "");
    EXPECT_THAT(world.children(stage), ElementsAre(sword));
    EXPECT_EQ(world.size(), 2U);
}

TEST_F(LiveLevel, AnObserverMayDespawnTheLevel) {
    start(object(1, "Goblin") + object(2, "Goblin"));
    world.on_event<MapObjectEvent>([this](const MapObjectEvent& event) { world.despawn(event.level); });
    edit_map(object(3, "Goblin"));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(LiveLevel, LdtkEntitiesAreMatchedByIidAndCanReferToOtherLevels) {
    using namespace test::ldtk;
    const auto write_project = [this](const std::string& entities) {
        files->write("w.ldtk",
                     project(test::ldtk::level("Cave", entity_layer(entities)) + "," + test::ldtk::level("Hall")));
    };
    struct Exit {
        std::string map;
        std::string iid;
    };
    schema.component<Exit>("Exit").field("map", &Exit::map).field("iid", &Exit::iid);
    write("prefabs/door", R"("components": {"Note": {}, "Link": {}})");
    const std::string door = entity(
        "Door", "d", 0,
        field("words", "EntityRef", reference("x", "Hall")) + "," + field("Exit", "EntityRef", reference("x", "Hall")) +
            "," + field("others", "Array<EntityRef>", '[' + reference("b") + ',' + reference("x", "Hall") + ']'));
    write_project(entity("Goblin", "a") + "," + entity("Goblin", "b", 1, field("points", "Int", "2")) + "," + door);
    start_at("w.ldtk#Cave");
    const Entity second = find_live_object(world, level, "b");
    write_project(entity("Goblin", "b", 7, field("points", "Int", "null")) + "," + door);
    reload();
    EXPECT_EQ(events, "-~1");
    EXPECT_EQ(world.get<Transform>(second).position, glm::vec2(7, 16));
    EXPECT_EQ(health(second).points, 10);
    const Entity entrance = find_live_object(world, level, "d");
    EXPECT_EQ(world.get<Note>(entrance).words, "x");
    EXPECT_THAT(world.get<Exit>(entrance), testing::FieldsAre("w.ldtk#Hall", "x"));
    EXPECT_THAT(world.get<Link>(entrance).others, ElementsAre(second, Entity{}));
}

TEST_F(LiveLevel, RandomEditsPlayAndSavesEndAsAModelDoes) {
    struct Goblin {
        int x = 0;
        int points = 0;  // 0 leaves it to the prefab.
        int linked = 0;
    };
    std::map<int, Goblin> in_map;
    std::map<int, int> wounded;
    std::vector<int> slain;
    std::mt19937 random{9};
    const auto below = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most)); };
    start("");
    for (int round = 0; round < 200; ++round) {
        const int id = 1 + below(6 + round / 10);
        const int choice = below(8);
        if (choice < 4) in_map[id] = {below(3), below(3), below(8)};
        if (choice == 4) {
            in_map.erase(id);
            wounded.erase(id);
        }
        if (choice == 5 && at(id)) health(at(id)).points = wounded[id] = 100 + round;
        if (choice == 6 && world.despawn(at(id))) slain.push_back(id);
        if (choice == 7) save_and_load();
        std::string objects;
        for (const auto& [key, goblin] : in_map)
            objects += object(
                key, "Goblin",
                target("Link.target", goblin.linked) + (goblin.points != 0 ? number("points", goblin.points) : ""),
                goblin.x);
        edit_map(objects);

        std::size_t living = 0;
        for (const auto& [key, goblin] : in_map) {
            ASSERT_EQ(!at(key), std::ranges::count(slain, key) != 0) << round;
            if (!at(key)) continue;
            ++living;
            const Entity linked = world.get<Link>(at(key)).target;
            ASSERT_EQ(world.alive(linked) ? linked : Entity{}, at(goblin.linked)) << round;
            ASSERT_EQ(x_of(key), static_cast<float>(goblin.x)) << round;
            ASSERT_EQ(health(at(key)).points, wounded.contains(key) ? wounded[key]
                                              : goblin.points != 0  ? goblin.points
                                                                    : 10)
                << round;
        }
        ASSERT_EQ(world.size(), 1 + 2 * living) << round;
    }
}

}  // namespace
}  // namespace kitloft::scene_test
