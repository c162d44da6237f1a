// Live objects beside the rest of a world: hooks, observers, drawing order, scenes, prefabs, copies and deltas.

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>

#include <kitloft/reflect/copies.hpp>
#include <kitloft/reflect/deltas.hpp>

#include "scenes/live_level.hpp"

namespace kitloft::scene_test {
namespace {

/// Its hook has effects outside its entity, as that of a physics body would.
struct Shadowed {
    static inline int hooks_run = 0;

    Entity shadow{};

    static void on_added(World& world, Entity /*entity*/, Shadowed& shadowed) {
        ++hooks_run;
        shadowed.shadow = world.spawn();
    }
};

struct Haunted {
    using required = Requires<Shadowed>;
};

TEST_F(LiveLevel, HooksRunOnlyInTheGamesWorldAndWhatTheySetIsKept) {
    schema.component<Shadowed>("Shadowed").field("shadow", &Shadowed::shadow);
    schema.component<Haunted>("Haunted");
    write("prefabs/ghost", R"("components": {"Haunted": {}})");
    Shadowed::hooks_run = 0;
    start(object(1, "Ghost"));
    edit_map(object(1, "Ghost", {}, 5));
    EXPECT_TRUE(world.alive(world.get<Shadowed>(at(1)).shadow));
    EXPECT_EQ(Shadowed::hooks_run, 1);
}

TEST_F(LiveLevel, SiblingsAndTheirDrawingFollowTheMapsOrder) {
    const auto drawn = [this](Entity entity) { return world.get<detail::DrawOrder>(entity).number; };
    const auto tree = [](int id) { return object(id, "Tree", {}, 0, 1); };
    start(tree(1) + tree(2));
    edit_map(tree(2) + tree(3) + tree(1));
    EXPECT_THAT(world.children(level), ElementsAre(at(2), at(3), at(1)));
    EXPECT_LT(drawn(at(2)), drawn(at(3)));
    EXPECT_LT(drawn(at(3)), drawn(at(1)));

    world.set_parent(at(1), level, at(2));
    edit_map(tree(3) + tree(2) + tree(1));
    EXPECT_THAT(world.children(level), ElementsAre(at(1), at(2), at(3))) << "the game chose this order";
}

TEST_F(LiveLevel, ATileThatTheGameChoseKeepsItsFrameThroughASave) {
    start(object(1, "Tree", {}, 0, 3));
    world.get<AnimatedTile>(at(1)).tile = TileCell{2};
    world.get<Sprite>(at(1)).source.x = 8;
    save_and_load();
    reload();
    EXPECT_EQ(world.get<Sprite>(at(1)).source.x, 8);
}

TEST_F(LiveLevel, AClassThatIsNoLongerSpawnedIsDrawnByTheLevelAgain) {
    start(object(1, "Tree", {}, 0, 1) + object(2, "Goblin"));
    world.get<Level>(level).hidden_classes.emplace_back("Secret");
    world.get<LiveObjects>(level).classes.clear();
    reload();
    EXPECT_THAT(world.children(level), ElementsAre(at(2)));
    EXPECT_THAT(world.get<Level>(level).hidden_classes, ElementsAre("Goblin", "Secret"));
}

TEST_F(LiveLevel, ASceneThatDropsTheComponentEndsAsAFreshInstanceDoes) {
    write_map(object(1, "Tree", {}, 0, 1));
    const std::string live = R"("components": {"Level": {"map": "m.tmx"}, "LiveObjects": {"classes": ["Tree"]}})";
    write("stage", live);
    level = spawn("stage");
    reload();
    const Entity bird = world.spawn();
    world.set_parent(bird, at(1));
    edit("stage", R"("components": {"Level": {"map": "m.tmx"}})");
    EXPECT_THAT(world.children(level), ElementsAre(bird));
    EXPECT_THAT(world.get<Level>(level).hidden_classes, IsEmpty());
    edit("stage", live);
    EXPECT_THAT(world.children(level), ElementsAre(bird, at(1)));
}

TEST_F(LiveLevel, ASceneSavedOverItsOwnFileHasEachObjectOnce) {
    write_map(object(1, "Goblin"));
    write("stage", R"("components": {"Level": {"map": "m.tmx"},
                                     "LiveObjects": {"prefabs": ["prefabs/goblin.scene.json"]}})");
    level = spawn("stage");
    reload();
    for (const bool stays_live : {true, false}) {
        if (!stays_live) world.remove<LiveObjects>(level);
        const Result<std::string> text = encode_scene(world, schema, level, "stage.scene.json");
        ASSERT_TRUE(text) << text.error().message;
        files->write("stage.scene.json", *text);
        reload();
        EXPECT_EQ(world.size(), 3U);
        World fresh;
        spawn_scene(fresh, load("stage"));
        update_scenes(fresh);
        EXPECT_EQ(fresh.size(), 3U);
    }
}

TEST_F(LiveLevel, ADisabledLevelFollowsAndItsObjectsWakeWithIt) {
    start(object(1, "Goblin"));
    world.set_enabled(level, false);
    edit_map(object(1, "Goblin", {}, 5) + object(2, "Goblin"));
    EXPECT_EQ(world.query<Health>().count(), 0U);
    world.set_enabled(level, true);
    EXPECT_EQ(world.query<Health>().count(), 2U);
    EXPECT_EQ(x_of(1), 5);
}

TEST_F(LiveLevel, APastedCopyAndAReplicaFollowOnTheirOwn) {
    start(object(1, "Goblin", target("Link.target", 3)) + object(2, "Goblin") + object(3, "Tree"));
    world.despawn(at(2));
    World pasted;
    ASSERT_TRUE(decode_entities(pasted, schema, assets, *encode_entities(world, schema, std::array{level})));
    World replica;
    ASSERT_TRUE(Replicator{schema}.apply(replica, assets, encode_delta({}, *Replicator{schema}.capture(world))));
    edit_map(object(1, "Goblin", target("Link.target", 4)) + object(2, "Goblin") + object(4, "Tree"));
    for (World* other : {&pasted, &replica}) {
        update_scenes(*other);
        const Entity root = other->query<LiveObjects>().first();
        const Entity goblin = find_live_object(*other, root, 1);
        const Entity tree = find_live_object(*other, root, 4);
        ASSERT_THAT(other->children(root), ElementsAre(goblin, tree));
        EXPECT_EQ(other->get<Link>(goblin).target, tree);
    }
}

TEST_F(LiveLevel, AnObjectThatADeltaBringsBackIsLiveAgain) {
    start(object(1, "Goblin"));
    Replicator history{schema};
    const Capture before = *history.capture(world);
    world.despawn(at(1));
    ASSERT_TRUE(history.apply(world, assets, encode_delta(*history.capture(world), before)));
    edit_map(object(1, "Goblin", {}, 5));
    ASSERT_THAT(world.children(level), ElementsAre(at(1)));
    EXPECT_EQ(x_of(1), 5);
}

TEST_F(LiveLevel, RandomEditsOfTheMapAndItsPrefabEndAsAFreshLevelDoes) {
    std::mt19937 random{17};
    const auto below = [&](int most) { return static_cast<int>(random() % static_cast<unsigned>(most)); };
    const auto maybe = [&](const std::string& text) { return below(2) == 0 ? text : std::string{}; };
    const auto digit = [&] { return std::to_string(below(3)); };
    const auto as_text = [this](World& from) {
        const Entity root = from.query<Level>().first();
        from.remove<LiveObjects>(root);
        from.get<Level>(root).hidden_classes.clear();
        return *encode_scene(from, schema, root, "out.scene.json");
    };
    std::array<std::string, 5> objects;
    start("");
    for (int round = 0; round < 150; ++round) {
        if (below(2) == 0) {
            std::string body = R"("components": {"Link": {})";
            body += maybe(R"(, "Health": {"most": )" + digit() + "}");
            body += maybe(R"(, "Sprite": {"layer": )" + digit() + "}");
            body += maybe(R"(, "Note": {"words": "prefab"})");
            body += "}" + maybe(R"(, "relations": {"AimsAt": "hat"})");
            body += R"(, "children": [{"id": "hat")" + maybe(R"(, "enabled": false)");
            body += maybe(R"(, "components": {"Sprite": {"layer": )" + digit() + "}}");
            write("prefabs/goblin", body + "}]");
        }
        std::string properties = maybe(number("Health.most", below(3)));
        properties += maybe(property("Note.words", "string", "map"));
        properties += maybe(number("hat/Sprite.layer", below(3)));
        properties += maybe(property("hat/kitloft.enabled", "bool", below(2) == 0 ? "true" : "false"));
        properties += maybe(target("AimsAt", 9));
        const int id = below(5);
        const int x = below(3);
        const int gid = below(4);
        const int choice = below(6);
        objects.at(static_cast<std::size_t>(id)) =
            choice == 0 ? "" : object(id + 1, choice == 1 ? "Tree" : "Goblin", properties, x, gid);
        const std::string anchor = object(9, "Tree");
        std::string all = anchor;
        const bool reversed = below(4) == 0;
        for (const std::string& each : objects) all.insert(reversed ? 0 : all.size(), each);
        edit_map(all);

        World fresh;
        ASSERT_TRUE(spawn_level(fresh, {.map = world.get<Level>(level).map}, assets.load_folder<Scene>("prefabs"),
                                {{"Tree", {}}}));
        World followed;
        followed.restore(*world.snapshot());
        ASSERT_EQ(as_text(followed), as_text(fresh)) << round;
    }
}

TEST_F(LiveLevel, AfterAnObserverThrowsTheNextUpdateFinishesTheEdit) {
    int calls_left = -1;
    const auto count_down = [&calls_left] {
        if (calls_left-- == 0) throw std::runtime_error{"observer"};
    };
    world.on_add<Health>([&](Entity, Health&) { count_down(); });
    world.on_add<Note>([&](Entity, Note&) { count_down(); });
    world.on_add<Sprite>([&](Entity, Sprite&) { count_down(); });
    world.on_remove<Transform>([&](Entity, Transform&) { count_down(); });
    world.on_event<MapObjectEvent>([&](const MapObjectEvent&) { count_down(); });
    const std::string first = object(1, "Goblin") + object(2, "Tree") + object(3, "Goblin");
    bool threw = true;
    for (int calls = 0; threw; ++calls) {
        calls_left = -1;
        world.clear();
        write_map(first);
        reload();
        start(first);
        calls_left = calls;
        threw = false;
        try {
            edit_map(object(1, "Goblin", target("Link.target", 4) + property("Note.words", "string", "hi"), 5) +
                     object(2, "Goblin") + object(4, "Goblin", number("points", 4)));
        } catch (const std::runtime_error&) {
            threw = true;
        }
        calls_left = -1;
        update_scenes(world);
        ASSERT_THAT(world.children(level), testing::UnorderedElementsAre(at(1), at(2), at(4))) << calls;
        EXPECT_EQ(world.size(), 7U) << calls;
        EXPECT_EQ(x_of(1), 5) << calls;
        EXPECT_EQ(world.get<Link>(at(1)).target, at(4)) << calls;
        EXPECT_TRUE(world.has<Note>(at(1)) && world.has<Health>(at(2))) << calls;
        EXPECT_EQ(health(at(4)).points, 4) << calls;
    }
}

}  // namespace
}  // namespace kitloft::scene_test
