// What a region remembers.

#include <cmath>
#include <set>

#include <kitloft/reflect/copies.hpp>

#include "land.hpp"

namespace land {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void leave_and_return(Game& game, int column = 0) {
    game.visit(column + 4);
    game.visit(column);
}

TEST(StreamMemory, ACoinStaysTakenAndACrateStaysPushedThroughLeavingSavingAndLoading) {
    Files files;
    Game game{files};
    game.visit(0);
    game.world.despawn(game.find(0, "1"));
    game.world.get<Transform>(game.find(0, "2")).position = {33.25F, 0.1F};
    const auto expect_remembered = [](Game& in) {
        in.visit(0);
        EXPECT_EQ(in.count<Coin>(), 0);
        EXPECT_EQ(in.position(in.find(0, "2")), glm::vec2(33.25F, 0.1F));
    };
    const std::string while_awake = game.save();
    game.visit(5);
    const std::string while_asleep = game.save();
    expect_remembered(game);
    leave_and_return(game);
    expect_remembered(game);

    for (const std::string& saved : {while_awake, while_asleep}) {
        Game later{files};
        later.load(saved);
        expect_remembered(later);
        leave_and_return(later);
        expect_remembered(later);
        EXPECT_THAT(later.log, IsEmpty());
    }
}

TEST(StreamMemory, KeepsComponentsFlagsParentsAndRelationsThatTheGameChanged) {
    Files files;
    Game game{files};
    World& world = game.world;
    game.visit(0);
    world.add<Lit>(game.find(0, "1"));
    world.remove<Lit>(game.find(0, "3/lamp"));
    world.set_enabled(game.find(0, "2"), false);
    world.set_parent(game.find(0, "3/lamp"), game.find(0, "1"));
    world.relate(game.find(0, "3"), game.find(0, "2"), Owes{4});
    world.get<Sprite>(game.find(0, "1")).image = game.assets.load<Image>("tiles.png");
    world.get<Crate>(game.find(0, "2")).label = "a \"line\"\n\xff";

    leave_and_return(game);
    leave_and_return(game);
    EXPECT_TRUE(world.has<Lit>(game.find(0, "1")));
    EXPECT_FALSE(world.has<Lit>(game.find(0, "3/lamp")));
    EXPECT_FALSE(world.enabled_self(game.find(0, "2")));
    EXPECT_EQ(world.parent(game.find(0, "3/lamp")), game.find(0, "1"));
    EXPECT_EQ(world.get<Guard>(game.find(0, "3")).watches, game.find(0, "3/lamp"));
    const Owes* debt = world.find_relation<Owes>(game.find(0, "3"), game.find(0, "2"));
    ASSERT_NE(debt, nullptr);
    EXPECT_EQ(debt->coins, 4);
    EXPECT_EQ(world.get<Sprite>(game.find(0, "1")).image.path(), "tiles.png");
    EXPECT_EQ(world.get<Sprite>(game.find(0, "1")).layer, 2);
    EXPECT_EQ(world.get<Crate>(game.find(0, "2")).label, "a \"line\"\n\xff");
}

TEST(StreamMemory, KeepsWhatTheGameSpawnedIfItIsStreamed) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity dropped = spawn_scene(game.world, game.assets.load_now<Scene>("prefabs/guard.scene.json"),
                                       Transform{{80, 10}}, Streamed{});
    game.world.get<Guard>(dropped).health = 99;
    const Entity own = game.world.spawn(Transform{{80, 10}}, Crate{});
    game.visit(5);
    EXPECT_FALSE(game.world.alive(dropped));
    EXPECT_TRUE(game.world.enabled(own));

    game.visit(0);
    std::vector<Entity> found;
    game.world.each([&](Entity entity, const Guard& guard) {
        if (guard.health == 99) found.push_back(entity);
    });
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(game.position(found[0]), glm::vec2(80, 10));
    EXPECT_EQ(game.world.get<Guard>(found[0]).watches, game.world.first_child(found[0]));
    EXPECT_EQ(find_in_scene(game.world, found[0], "lamp"), game.world.first_child(found[0]));
}

TEST(StreamMemory, ACloneIsAnEntityOfItsOwn) {
    Files files;
    Game game{files};
    game.visit(0);
    const Result<Entity> twin = kitloft::clone(game.world, game.schema, game.find(0, "3"));
    ASSERT_TRUE(twin);
    game.world.get<Guard>(*twin).health = 1;
    leave_and_return(game);
    EXPECT_EQ(game.count<Guard>(), 2);
    EXPECT_EQ(game.count<Lit>(), 2);
    EXPECT_EQ(game.world.get<Guard>(game.find(0, "3")).health, 5);
}

TEST(StreamMemory, WhatThePlayerCarriesOffIsNotSpawnedAgain) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity coin = game.find(0, "1");
    const Entity crate = game.find(0, "2");
    game.world.set_parent(coin, game.player);
    game.world.remove<Streamed>(crate);
    leave_and_return(game);
    EXPECT_TRUE(game.world.enabled(coin));
    EXPECT_TRUE(game.world.enabled(crate));
    EXPECT_EQ(game.count<Coin>(), 1);
    EXPECT_EQ(game.count<Crate>(), 1);
}

TEST(StreamMemory, ObserversSeeOnlyRememberedValuesAndNothingThatWasTaken) {
    Files files;
    Game game{files};
    game.visit(0);
    game.world.despawn(game.find(0, "1"));
    game.world.get<Transform>(game.find(0, "2")).position = {7, 7};
    game.move_to({50, 5000});
    wait_for_regions(game.world);
    std::vector<std::string> seen;
    game.world.on_add<Coin>([&](Entity) { seen.emplace_back("coin"); });
    game.world.on_add<Crate>(
        [&](Entity crate) { seen.push_back(std::to_string(std::lround(game.position(crate).x))); });
    game.visit(0);
    EXPECT_THAT(seen, ElementsAre("7"));
}

TEST(StreamMemory, ATransientEntityIsForgottenAndOneFromAFileComesBack) {
    Files files;
    files.write("prefabs/guard.scene.json", R"({"kitloft_scene": 1, "components": {"Guard": {}, "Transient": {}},
        "children": [{"id": "lamp", "components": {"Lit": {}}}]})");
    Game game{files};
    game.visit(0);
    game.world.despawn(game.find(0, "3"));
    game.world.spawn(Transform{{5, 5}}, Crate{}, Streamed{}, Transient{});
    const Entity bullet = game.world.spawn(Transform{{150, 5}}, Streamed{}, Transient{});
    game.world.set_parent(game.world.spawn(Coin{}, Transient{}), game.find(0, "2"));
    game.step();
    EXPECT_FALSE(game.world.alive(bullet));
    game.visit(5);
    EXPECT_EQ(game.region(0).remembered_bytes, 0);
    game.visit(0);
    EXPECT_EQ(game.count<Guard>(), 1);
    EXPECT_EQ(game.count<Lit>(), 1);
    EXPECT_EQ(game.count<Crate>(), 1);
    EXPECT_EQ(game.count<Coin>(), 1);
}

TEST(StreamMemory, OnlyDifferencesAreKept) {
    Files files;
    std::string objects;
    for (int id = 1; id <= 500; ++id) objects += object(id, "Guard", id % 100, id / 100);
    files.write(map_name(0), map_of(objects));
    Game game{files};
    game.visit(0);
    game.world.get<Transform>(game.find(0, "250")).rotation = 1;
    game.visit(5);
    EXPECT_GT(game.region(0).remembered_bytes, 0);
    EXPECT_LT(game.region(0).remembered_bytes, 200);
}

TEST(StreamMemory, SpillsPastTheBudgetAndSavesWhatHasSpilled) {
    Files files;
    const support::TempFolder spill;
    Game game{files, {.stream = {.remembered_budget_bytes = 2500, .spill_folder = spill.text_path("new")}}};
    const auto label = [](int column) { return std::string(1000, static_cast<char>('a' + column)); };
    for (int column = 0; column < 8; ++column) {
        game.visit(column);
        game.world.get<Crate>(game.find(column, "2")).label = label(column);
    }
    std::string spilled;
    for (const RegionInfo& region : list_regions(game.world).regions) spilled += region.spilled_bytes != 0 ? 'd' : '-';
    EXPECT_EQ(spilled, "ddddd---");

    Game later{files, {.stream = {.remembered_budget_bytes = 0}}};
    later.load(game.save());
    later.step(2);
    EXPECT_EQ(later.region(6).remembered_bytes, 0);
    for (Game* each : {&game, &later}) {
        for (int column = 0; column < 8; ++column) {
            each->visit(column);
            EXPECT_EQ(each->world.get<Crate>(each->find(column, "2")).label, label(column));
        }
        EXPECT_THAT(each->log, IsEmpty());
    }
}

TEST(StreamMemory, WhatCannotSpillStaysInMemoryWithOneWarning) {
    Files files;
    Game game{files, {.stream = {.remembered_budget_bytes = 0, .spill_folder = files.folder.text_path("row.world")}}};
    for (int column = 0; column < 3; ++column) {
        game.visit(column);
        game.world.despawn(game.find(column, "1"));
    }
    game.visit(0);
    EXPECT_EQ(game.count<Coin>(), 0);
    EXPECT_THAT(game.log, ElementsAre(HasSubstr("StreamOptions::spill_folder")));
}

TEST(StreamMemory, ASnapshotRollsBackWhatRegionsRemember) {
    Files files;
    Game game{files, {.stream = {.remembered_budget_bytes = 0}}};
    game.visit(0);
    game.world.get<Crate>(game.find(0, "2")).weight = 1;
    game.visit(5);
    const Result<Snapshot> snapshot = game.world.snapshot();
    ASSERT_TRUE(snapshot) << snapshot.error().message;
    const Entity coin = game.find(5, "1");
    game.visit(0);
    game.world.get<Crate>(game.find(0, "2")).weight = 2;
    game.visit(3);

    game.world.restore(*snapshot);
    game.visit(5);
    EXPECT_TRUE(game.world.enabled(coin));
    game.visit(0);
    EXPECT_EQ(game.world.get<Crate>(game.find(0, "2")).weight, 1);
}

TEST(StreamMemory, ASaveFromAnyMomentLosesAndDoublesNothing) {
    Files files{4};
    Game game{files, {.stream = {.entities_per_step = 1}}};
    game.go_to({190, 50});
    for (const int column : {1, 2}) {
        game.world.despawn(game.find(column, "1"));
        game.world.get<Crate>(game.find(column, "2")).weight = 3;
    }
    const Entity guard = game.find(2, "3");
    game.world.set_resource(Quest{{guard}});
    game.go_to({150, 50});

    game.assets.free_unused();
    std::set<char> seen;
    game.move_to({250, 110});
    for (int step = 0; step < 45; ++step) {
        game.step();
        for (const char state : game.states()) seen.insert(state);
        Game later{files};
        later.load(game.save());
        later.go_to({200, 50});
        EXPECT_EQ(later.count<Coin>(), 0);
        EXPECT_EQ(later.count<Guard>(), 2);
        EXPECT_EQ(later.world.query<const Lit>().include_disabled().count(), 2);
        EXPECT_EQ(later.world.get<Crate>(later.find(1, "2")).weight, 3);
        EXPECT_EQ(later.world.get<Crate>(later.find(2, "2")).weight, 3);
        EXPECT_EQ(later.find(2, "3"), guard);
    }
    EXPECT_THAT(seen, ElementsAre('.', 'A', 'f', 'l', 'w'));
}

struct Undescribed {};
struct PhysicsBody {};

TEST(StreamMemory, AnUndescribedComponentGetsOneWarningAndASkippedOneNone) {
    Files files;
    GameOptions options;
    options.schema.skip<PhysicsBody>();
    Game game{files, options};
    game.world.on_add<Crate>([&](Entity crate) { game.world.add<PhysicsBody>(crate); });
    game.world.on_add<Coin>([&](Entity coin) { game.world.add<Undescribed>(coin); });
    game.visit(0);
    leave_and_return(game);
    EXPECT_EQ(game.count<PhysicsBody>(), 1);
    EXPECT_THAT(game.log, ElementsAre(HasSubstr("Undescribed, which is not described")));
}

TEST(StreamMemory, EachThatIsKeptOfWhatAFileBringsBackIsAnEntityOfItsOwn) {
    Files files;
    files.write("prefabs/coin.scene.json", R"({"kitloft_scene": 1, "components": {"Coin": {}, "Transient": {}}})");
    Game game{files};
    game.visit(0);
    for (std::size_t kept = 1; kept <= 3; ++kept) {
        ASSERT_TRUE(game.world.remove<Transient>(game.find(0, "1")));
        game.visit(5);
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), kept + 1);
    }
}

TEST(StreamMemory, ThoseThatAreCarriedOffFromAFileThatBringsThemBackAreAllRemembered) {
    Files files;
    files.write("prefabs/coin.scene.json", R"({"kitloft_scene": 1, "components": {"Coin": {}, "Transient": {}}})");
    Game game{files};
    for (int trip = 0; trip < 3; ++trip) {
        game.visit(0);
        const Entity coin = game.find(0, "1");
        game.world.remove<Transient>(coin);
        game.world.get<Transform>(coin).position = {550, 50};
        game.visit(5);
    }
    game.visit(0);
    game.visit(5);
    EXPECT_EQ(game.count<Coin>(), 4);
}

TEST(StreamMemory, APrefabThatTheGameSpawnsComesBackWithEachPartOnce) {
    Files files;
    Game game{files};
    game.visit(0);
    const Handle<Scene> prefab = game.assets.load_now<Scene>("prefabs/guard.scene.json");
    spawn_scene(game.world, prefab, Transform{{70, 70}}, Streamed{});
    for (int visit = 0; visit < 2; ++visit) {
        game.step();
        game.visit(5);
        game.visit(0);
        game.step();
        EXPECT_EQ(game.count<Guard>(), 2);
        EXPECT_EQ(game.count<Lit>(), 2);
    }
    EXPECT_THAT(game.log, testing::IsEmpty());
}

TEST(StreamMemory, AStreamedEntityIsWrittenAsAPrefabWhoseInstanceJoinsTheRegionThatItIsIn) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity crate = game.find(0, "2");
    game.world.get<Crate>(crate).weight = 77;
    const Result<std::string> text = encode_scene(game.world, game.schema, crate, "heavy.scene.json");
    ASSERT_TRUE(text) << text.error().message;
    files.write("heavy.scene.json", *text);

    game.visit(5);
    const Handle<Scene> prefab = game.assets.load_now<Scene>("heavy.scene.json");
    ASSERT_TRUE(prefab.ready());
    const Entity heavy = spawn_scene(game.world, prefab, Transform{{550, 50}});
    game.step();
    EXPECT_EQ(game.world.get<Crate>(heavy).weight, 77);
    EXPECT_EQ(region_of(game.world, heavy), map_name(5));
}

}  // namespace
}  // namespace land
