// Which regions are awake, and when.

#include <algorithm>
#include <limits>

#include "land.hpp"

namespace land {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string many_coins(int count) {
    std::string objects;
    for (int id = 1; id <= count; ++id) objects += object(id, "Coin", id % 100, id / 100);
    return objects;
}

void write_cave(Files& files) {
    files.write("cave.tmx", map_of(object(1, "Crate", 1, 1)));
    files.write("cave.world", R"({"maps": [{"fileName": "cave.tmx", "x": 0, "y": 0, "width": 100, "height": 100}]})");
}

TEST(StreamLoading, WakesTheRegionsWithinTheRadiusWithTheirObjectsInWorldCoordinates) {
    Files files;
    Game game{files};
    game.go_to({290, 50});
    EXPECT_EQ(game.states(), "..AA....");
    EXPECT_EQ(game.count<Coin>(), 2);
    EXPECT_EQ(game.count<Level>(), 2);
    const Entity guard = game.find(3, "3");
    EXPECT_EQ(game.position(guard), glm::vec2(350, 60));
    EXPECT_FALSE(game.world.parent(guard));
    EXPECT_EQ(region_of(game.world, guard), "r3_0.tmx");

    const Entity lamp = find_streamed(game.world, guard, "lamp");
    EXPECT_EQ(lamp, game.find(3, "3/lamp"));
    EXPECT_EQ(game.world.get<Guard>(guard).watches, lamp);
    EXPECT_EQ(game.world.get<WorldTransform>(lamp).position(), glm::vec2(353, 60));
    EXPECT_EQ(region_of(game.world, lamp), "r3_0.tmx");
    EXPECT_EQ(region_at(game.world, glm::vec2{750, 1}), "r7_0.tmx");
    EXPECT_EQ(region_at(game.world, glm::vec2{750, -1}), "");
    EXPECT_THAT(game.log, IsEmpty());
}

TEST(StreamLoading, TheNearestWakesFirst) {
    Files files;
    Game game{files, {.stream = {.entities_per_step = 1}, .radius = 200}};
    game.move_to({340, 50});
    game.step(50);
    EXPECT_THAT(game.events,
                ElementsAre("awake r3_0.tmx", "awake r2_0.tmx", "awake r4_0.tmx", "awake r1_0.tmx", "awake r5_0.tmx"));
}

TEST(StreamLoading, LoadsFurtherAheadThanBehind) {
    Files files;
    Game game{files, {.radius = 120}};
    game.go_to({350, 50});
    EXPECT_EQ(game.states(), "..AAA...");
    game.go_to({351, 50});
    EXPECT_EQ(game.states(), "..AAAA..");
}

TEST(StreamLoading, PacingOnABorderReloadsNothing) {
    Files files;
    Game game{files, {.radius = 100}};
    const auto pace = [&] {
        for (const int x : {392, 396, 400, 404, 408, 404, 400, 396}) {
            game.move_to({x, 50});
            game.step(3);
        }
    };
    pace();
    pace();
    game.events.clear();
    for (int turn = 0; turn < 5; ++turn) pace();
    EXPECT_THAT(game.events, IsEmpty());
}

TEST(StreamLoading, ARegionSleepsALittleBeyondWhereItCame) {
    Files files;
    Game game{files};
    game.go_to({90, 50});
    game.go_to({134, 50});
    EXPECT_EQ(game.states(), "AA......");
    game.go_to({136, 50});
    EXPECT_EQ(game.states(), ".A......");
}

TEST(StreamLoading, EachAnchorKeepsItsOwnRegionsAndNoneKeepsThemAll) {
    Files files;
    Game game{files};
    const Entity scout = game.world.spawn(Transform{{650, 50}}, StreamAnchor{.radius = 60});
    game.visit(0);
    EXPECT_EQ(game.states(), "A....AAA");
    game.world.set_enabled(scout, false);
    game.visit(0);
    EXPECT_EQ(game.states(), "A.......");
    game.world.despawn(game.player);
    game.step(5);
    EXPECT_EQ(game.states(), "A.......");
}

TEST(StreamLoading, NoSystemSeesPartOfARegionThoughItTakesManySteps) {
    Files files{3};
    files.write(map_name(1), map_of(many_coins(300)));
    files.write(map_name(0), map_of(""));
    Game game{files, {.stream = {.entities_per_step = 20}}};
    game.visit(0);
    std::size_t added = 0;
    std::size_t removed = 0;
    game.world.on_add<Coin>([&](Entity) { ++added; });
    game.world.on_remove<Coin>([&](Entity entity) { removed += is_asleep(game.world, entity) ? 1 : 0; });

    for (const float x : {90.0F, 50.0F}) {
        game.move_to({x, 50});
        for (int step = 0; step < 60; ++step) {
            const std::size_t before = added + removed;
            game.step();
            EXPECT_LE(added + removed - before, 6 * 20);
            EXPECT_THAT(game.count<Coin>(), testing::AnyOf(0, 300));
        }
    }
    EXPECT_EQ(added, 300);
    EXPECT_EQ(removed, 300);
}

TEST(StreamLoading, ATeleportShowsProgressAtOnceAndCatchesUp) {
    Files files;
    files.write(map_name(6), map_of(many_coins(320)));
    Game game{files, {.stream = {.entities_per_step = 10}, .radius = 60}};
    EXPECT_FALSE(stream_progress(game.world, game.player).done());
    game.visit(0);
    EXPECT_TRUE(stream_progress(game.world, game.player).done());

    game.move_to({650, 50});
    EXPECT_EQ(stream_progress(game.world, game.player).total, 3);
    EXPECT_EQ(stream_progress(game.world, game.player).ready, 0);
    EXPECT_FALSE(stream_progress(game.world, glm::vec2{650, 50}).done());
    game.step(6);
    EXPECT_EQ(stream_progress(game.world, game.player).ready, 3);
    EXPECT_TRUE(stream_progress(game.world, glm::vec2{650, 50}).done());
}

TEST(StreamLoading, WhatNeighboursShareIsReadOnceAndWhatNoRegionNeedsIsFreed) {
    Files files;
    files.write("prefabs/dragon.scene.json", R"({"kitloft_scene": 1})");
    files.write(map_name(0), map_of(Files::usual_objects() + object(9, "Dragon", 5, 5)));
    Game game{files};
    std::map<std::string, int> loads;
    const AssetHook counting = game.assets.subscribe([&](const AssetEvent& event) {
        if (event.kind == AssetEventKind::loaded) ++loads[std::string{event.path}];
    });
    for (int x = 50; x < 800; x += 10) {
        game.go_to(glm::vec2(x, 50));
        game.assets.free_unused();
    }
    EXPECT_EQ(loads["prefabs/coin.scene.json"], 1);
    EXPECT_EQ(loads["prefabs/dragon.scene.json"], 1);
    std::vector<std::string> left;
    for (const AssetInfo& asset : game.assets.list()) left.push_back(asset.path);
    EXPECT_THAT(left, testing::Contains("r7_0.tmx"));
    EXPECT_THAT(left, testing::Not(testing::Contains(testing::AnyOf("r0_0.tmx", "prefabs/dragon.scene.json"))));
}

TEST(StreamLoading, AWalkThatChangesNothingLeavesNothingBehind) {
    Files files;
    const std::string torch = R"(<object id="8" type="Crate" gid="2" x="5" y="100" width="10" height="10"/>)";
    const std::string overhang = object(9, "Coin", 130, 20);
    const std::string map = map_of(Files::usual_objects() + torch + overhang);
    for (int column = 0; column < 8; ++column) files.write(map_name(column), map);
    Game game{files};
    game.visit(0);
    const std::size_t entities = game.world.size();
    for (int x = 50; x <= 750; x += 4) {
        game.move_to(glm::vec2(x, 50));
        game.step();
    }
    game.step(5);
    EXPECT_EQ(game.world.size(), entities);
    for (const RegionInfo& region : list_regions(game.world).regions) EXPECT_EQ(region.remembered_bytes, 0);
}

TEST(StreamLoading, SpritesOfASortedLayerHaveTheirWorldYAsTheirDepth) {
    Files files{1, 2};
    files.write(map_name(0, 1), map_of(object(1, "Coin", 10, 20) +
                                       R"(<object id="2" type="Crate" gid="1" x="5" y="30" width="10" height="10"/>)"));
    Game game{files, {.stream = {.level = {.y_sorted_layers = {"things"}}}}};
    game.go_to({50, 150});
    EXPECT_EQ(game.world.get<Sprite>(find_streamed(game.world, map_name(0, 1), "1")).depth, 120);
    EXPECT_EQ(game.world.get<Sprite>(find_streamed(game.world, map_name(0, 1), "2")).depth, 130);
}

TEST(StreamLoading, AnimatedTilesKeepTimeAcrossRegions) {
    Files files;
    Game game{files};
    game.visit(0);
    game.step(30);
    game.go_to({95, 50});
    EXPECT_NEAR(game.world.get<Level>(game.find(1, ".")).seconds, 0.5, 1e-4);
}

TEST(StreamLoading, AnAnchorThatComesStraightBackFindsTheSameEntities) {
    Files files{3};
    files.write(map_name(0), map_of(many_coins(200)));
    Game game{files, {.stream = {.entities_per_step = 1}}};
    game.visit(0);
    const Entity coin = game.find(0, "7");
    game.move_to({250, 50});
    game.step(2);
    EXPECT_TRUE(is_asleep(game.world, coin));
    game.move_to({50, 50});
    game.step();
    EXPECT_TRUE(game.world.enabled(coin));
    EXPECT_EQ(game.region(0).state, RegionState::awake);
}

TEST(StreamLoading, SpawnersAddComponentsAndChildrenThatAreRememberedLikeAPrefabs) {
    Files files;
    files.write(map_name(0), map_of(object(1, "Well", 10, 10, property("depth", "int", "7"))));
    const auto dig = [](World& world, Entity well, const MapObject& placed) {
        world.add(well, Crate{.weight = placed.properties.integer("depth")});
        for (int coin = 0; coin < 2; ++coin) world.set_parent(world.spawn(Coin{coin}), well);
    };
    Game game{files, {.stream = {.spawners = {{"Well", dig}}}}};
    game.visit(0);
    game.world.despawn(game.world.first_child(game.find(0, "1")));
    game.visit(5);
    game.visit(0);
    EXPECT_EQ(game.world.get<Crate>(game.find(0, "1")).weight, 7);
    const std::vector<Entity> coins = game.world.children(game.find(0, "1"));
    ASSERT_EQ(coins.size(), 1);
    EXPECT_EQ(game.world.get<Coin>(coins[0]).worth, 1);
}

TEST(StreamLoading, AnotherWorldTakesThePlaceOfTheFirstWhichIsRemembered) {
    Files files;
    write_cave(files);
    Game game{files};
    game.visit(0);
    game.world.despawn(game.find(0, "1"));
    game.world.get<Transform>(game.find(0, "2")).position = {77, 77};
    stream_world(game.world, game.assets, game.schema, "cave.world");
    game.visit(0);
    EXPECT_EQ(game.count<Guard>(), 0);
    EXPECT_EQ(game.count<Crate>(), 1);
    stream_world(game.world, game.assets, game.schema, "row.world");
    game.visit(0);
    EXPECT_EQ(game.count<Coin>(), 0);
    EXPECT_EQ(game.count<Crate>(), 1);
    EXPECT_EQ(game.position(game.find(0, "2")), glm::vec2(77, 77));
}

TEST(StreamLoading, ASavedGameGoesOnInTheWorldThatItWasIn) {
    Files files;
    write_cave(files);
    Game before{files, {.path = "cave.world"}};
    before.visit(0);
    const Entity crate = find_streamed(before.world, "cave.tmx", "1");
    Game game{files};
    game.visit(0);
    game.load(before.save());
    game.visit(0);
    EXPECT_EQ(list_regions(game.world).path, "cave.world");
    EXPECT_TRUE(game.world.enabled(crate));
    EXPECT_EQ(game.count<Guard>(), 0);
}

TEST(StreamLoading, TheWorldThatIsLeftSleepsWithWhatWasJustDroppedThereEvenIfTheNextFails) {
    for (const char* next : {"cave.world", "nowhere.world"}) {
        Files files;
        write_cave(files);
        Game game{files};
        game.visit(0);
        game.world.spawn(Transform{{5, 5}}, Coin{}, Streamed{});
        stream_world(game.world, game.assets, game.schema, next);
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), 0) << next;
        stream_world(game.world, game.assets, game.schema, "row.world");
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), 2) << next;
    }
}

TEST(StreamLoading, ANewcomersMistakesAreEachNamedOnce) {
    Files files;
    files.write(map_name(0), map_of(object(1, "Crat", 1, 1) + object(2, "Crat", 2, 2) + object(3, "Zone", 3, 3)));
    Game misspelt{files};
    misspelt.step(200);
    EXPECT_THAT(misspelt.log, ElementsAre(testing::HasSubstr(R"("Crat". Did you mean "crate"?)")));

    Game misplaced{files, {.stream = {.prefab_folder = "things"}}};
    misplaced.visit(0);
    EXPECT_THAT(misplaced.log, ElementsAre(testing::HasSubstr(R"("things" has no scenes)")));

    Game adrift{files};
    adrift.world.remove<Transform>(adrift.player);
    adrift.step(300);
    EXPECT_THAT(adrift.log, ElementsAre(testing::HasSubstr("a StreamAnchor and a Transform")));
}

TEST(StreamLoading, ClearingTheWorldAtAnyMomentStartsANewGame) {
    Files files{3};
    for (int moment = 0; moment < 12; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.visit(0);
        game.world.despawn(game.find(0, "1"));
        game.move_to({250, 50});
        game.step(moment);
        game.world.clear();
        game.player = game.world.spawn(Transform{}, StreamAnchor{.radius = 20});
        game.visit(0);
        EXPECT_EQ(game.states(), "A..");
        EXPECT_EQ(game.count<Coin>(), 1);
    }
}

TEST(StreamLoading, AnAnchorWithNonsenseForNumbersDoesNoHarm) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Files files;
    Game game{files, {.radius = nan}};
    game.visit(2);
    EXPECT_EQ(game.states(), "..A.....");
    game.go_to({nan, 1e38F});
    EXPECT_EQ(game.states(), "........");
    game.world.get<StreamAnchor>(game.player).radius = std::numeric_limits<float>::infinity();
    game.visit(0);
    EXPECT_EQ(game.states(), "AAAAAAAA");
}

TEST(StreamLoadingDeathTest, ASchemaWithoutStreamingStopsWithAdvice) {
    Assets assets{{.workers = 0}};
    World world;
    EXPECT_DEATH(stream_world(world, assets, Schema{}, "row.world"), "describe_streaming");
}

TEST(StreamLoading, AnAnchorThatIsAChildShowsProgressAsSoonAsItsParentHasJumped) {
    Files files;
    Game game{files};
    game.world.remove<StreamAnchor>(game.player);
    game.world.get<Transform>(game.player).scale = {2, 2};
    const Entity camera = game.world.spawn(Transform{{50, 0}}, StreamAnchor{.radius = 20});
    game.world.set_parent(camera, game.player);
    game.visit(0);
    EXPECT_EQ(game.states(), ".A......");
    game.move_to({550, 50});
    EXPECT_FALSE(stream_progress(game.world, camera).done());
    wait_for_regions(game.world);
    EXPECT_EQ(game.states(), "......A.");
}

}  // namespace
}  // namespace land
