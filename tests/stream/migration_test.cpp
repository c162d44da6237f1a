// Entities that cross borders, and references to those that sleep.

#include "land.hpp"

namespace land {
namespace {

std::size_t count_crates_of(const Game& game, int weight) {
    std::size_t found = 0;
    game.world.each([&](const Crate& crate) { found += crate.weight == weight ? 1 : 0; });
    return found;
}

TEST(StreamMigration, AnEntityBelongsToTheRegionThatItWalksInto) {
    Files files;
    Game game{files};
    game.go_to({100, 50});
    const Entity crate = game.find(0, "2");
    game.world.get<Crate>(crate).weight = 7;
    game.world.get<Transform>(crate).position = {160, 40};
    game.visit(1);
    EXPECT_EQ(game.states(), ".A......");
    EXPECT_TRUE(game.world.enabled(crate));
    EXPECT_EQ(region_of(game.world, crate), "r1_0.tmx");

    game.visit(0);
    EXPECT_EQ(game.count<Crate>(), 0);
    game.visit(1);
    EXPECT_EQ(game.count<Crate>(), 2);
    EXPECT_EQ(game.position(game.find(0, "2")), glm::vec2(160, 40));

    game.world.get<Transform>(game.find(0, "2")).position = {20, 20};
    game.go_to({100, 50});
    game.visit(5);
    game.go_to({100, 50});
    EXPECT_EQ(game.count<Crate>(), 2);
    EXPECT_EQ(count_crates_of(game, 7), 1);
    EXPECT_EQ(region_of(game.world, game.find(0, "2")), "r0_0.tmx");
}

TEST(StreamMigration, OneThatWalksOffTheLoadedEdgeSleepsWhereItIs) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity guard = game.find(0, "3");
    game.world.get<Transform>(guard).position = {101, 60};
    game.step();
    EXPECT_FALSE(game.world.enabled(guard));
    game.step(5);
    EXPECT_FALSE(game.world.alive(guard));
    EXPECT_EQ(game.states(), "A.......");

    game.visit(1);
    EXPECT_EQ(game.count<Guard>(), 2);
    const Entity back = game.find(0, "3");
    EXPECT_EQ(game.position(back), glm::vec2(101, 60));
    EXPECT_EQ(game.world.get<Guard>(back).watches, game.world.first_child(back));
}

TEST(StreamMigration, OneThatArrivesAtAnyMomentOfARegionsLifeIsThereOnce) {
    Files files{3};
    for (int moment = 0; moment < 50; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.visit(0);
        const Entity scout = game.world.spawn(Transform{{250, 110}}, StreamAnchor{.radius = 20});
        for (int step = 0; step < 50; ++step) {
            if (step == 25) game.world.despawn(scout);
            if (step == moment) game.world.get<Transform>(game.find(0, "2")).position = {250, 50};
            game.step();
        }
        game.visit(2);
        EXPECT_EQ(game.count<Crate>(), 2) << moment;
        game.visit(0);
        EXPECT_EQ(game.world.query<const Crate>().include_disabled().count(), 0) << moment;
    }
}

TEST(StreamMigration, OneOutsideEveryRegionSleepsWithItsLast) {
    Files files;
    Game game{files};
    game.visit(0);
    game.world.get<Transform>(game.find(0, "2")).position = {50, -500};
    game.world.spawn(Transform{{60, -500}}, Crate{.weight = 7}, Streamed{});
    game.step();
    game.visit(5);
    EXPECT_EQ(game.count<Crate>(), 1);
    game.visit(0);
    EXPECT_EQ(game.position(game.find(0, "2")), glm::vec2(50, -500));
    EXPECT_EQ(count_crates_of(game, 7), 1);
}

TEST(StreamMigration, ATreeWithAnAnchorInItNeverSleeps) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity cart = game.find(0, "2");
    game.world.get<Transform>(game.player).position = {0, 0};
    game.world.set_parent(game.player, cart);
    game.world.get<Transform>(cart).position = {650, 50};
    game.step(10);
    EXPECT_EQ(game.states(), "......A.");
    EXPECT_TRUE(game.world.enabled(game.player));
    EXPECT_EQ(region_of(game.world, cart), "r6_0.tmx");
}

TEST(StreamReferences, AnEntityInAFieldResourceOrRelationTellsThatItSleepsAndWorksAgain) {
    Files files;
    Game game{files};
    World& world = game.world;
    game.visit(0);
    const Entity coin = game.find(0, "1");
    const Entity crate = game.find(0, "2");
    const Entity guard = game.find(0, "3");
    const Entity lamp = game.find(0, "3/lamp");
    world.add(game.player, Guard{.watches = lamp});
    world.set_resource(Quest{{coin}});
    world.relate(game.player, crate, Owes{3});
    world.relate(crate, game.player, Owes{4});

    game.visit(5);
    game.load(game.save());
    EXPECT_FALSE(world.alive(guard));
    for (const Entity kept : {coin, crate, lamp}) {
        EXPECT_TRUE(is_asleep(world, kept));
        EXPECT_FALSE(world.has<Transform>(kept));
        EXPECT_EQ(region_of(world, kept), "r0_0.tmx");
    }
    EXPECT_EQ(last_position(world, lamp), glm::vec3(53, 60, 0));
    EXPECT_EQ(last_position(world, game.player), glm::vec3(550, 50, 0));
    EXPECT_FALSE(last_position(world, guard));
    EXPECT_EQ(game.find(0, "1"), coin);
    EXPECT_FALSE(game.find(0, "3"));

    game.visit(0);
    EXPECT_FALSE(is_asleep(world, coin));
    EXPECT_TRUE(world.enabled(coin) && world.has<Coin>(coin));
    EXPECT_TRUE(world.has<Lit>(lamp));
    EXPECT_EQ(world.parent(lamp), game.find(0, "3"));
    EXPECT_EQ(world.target<Owes>(game.player), crate);
    EXPECT_EQ(world.target<Owes>(crate), game.player);
}

TEST(StreamReferences, KeepsIdKeepsOneThatOnlyTheGameKnows) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity crate = game.find(0, "2");
    game.world.add<KeepsId>(crate);
    game.visit(5);
    EXPECT_EQ(game.region(0).remembered_bytes, 0);
    game.world.add<Lit>(crate);
    game.visit(0);
    EXPECT_EQ(game.world.get<Crate>(crate).weight, 20);
    EXPECT_TRUE(game.world.has<Lit>(crate));
}

TEST(StreamReferences, OneBetweenTwoRegionsLastsWhicheverSleepsOrWakesFirst) {
    Files files;
    for (const int first : {0, 1}) {
        Game game{files};
        game.go_to({100, 50});
        game.world.get<Guard>(game.find(0, "3")).watches = game.find(1, "2");
        game.visit(first);
        game.visit(5);
        game.visit(0);
        const Entity watched = game.world.get<Guard>(game.find(0, "3")).watches;
        EXPECT_TRUE(is_asleep(game.world, watched));
        game.go_to({100, 50});
        EXPECT_EQ(watched, game.find(1, "2"));
        EXPECT_TRUE(game.world.has<Crate>(watched));
    }
}

TEST(StreamReferences, OneFromTheFileFollowsItsTargetIntoAnotherRegion) {
    Files files;
    files.write(map_name(0),
                map_of(object(3, "Guard", 50, 60, property("watches", "object", "2")) + object(2, "Crate", 30, 40) +
                       object(4, "Guard", 50, 60, property("watches", "object", "77"))));
    Game game{files};
    game.go_to({100, 50});
    const Entity crate = game.find(0, "2");
    EXPECT_EQ(game.world.get<Guard>(game.find(0, "3")).watches, crate);
    EXPECT_FALSE(game.world.get<Guard>(game.find(0, "4")).watches);
    game.world.get<Transform>(crate).position.x = 170;
    game.visit(5);
    game.go_to({100, 50});
    EXPECT_EQ(game.world.get<Guard>(game.find(0, "3")).watches, crate);
    EXPECT_EQ(game.position(crate).x, 170);
}

TEST(StreamReferences, OneThatIsDespawnedInItsSleepStaysGoneWithItsDescendants) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity guard = game.find(0, "3");
    const Entity summoner = game.world.spawn();
    game.world.relate<Summoned>(guard, summoner);
    game.visit(5);
    game.world.despawn(summoner);
    EXPECT_FALSE(game.world.alive(guard));
    for (int visit = 0; visit < 2; ++visit) {
        game.visit(0);
        EXPECT_EQ(game.count<Guard>(), 0);
        EXPECT_EQ(game.count<Lit>(), 0);
        game.visit(5);
    }
}

TEST(StreamReferences, ARelationThatDespawnsItsSourceDoesNotWhenTheTargetOnlySleeps) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity familiar = game.world.spawn();
    const Entity coin = game.find(0, "1");
    const Entity guard = game.find(0, "3");
    game.world.relate<Summoned>(familiar, coin);
    game.world.relate<Summoned>(coin, guard);
    game.world.relate<Summoned>(game.find(0, "2"), guard);
    game.visit(5);
    game.visit(0);
    EXPECT_TRUE(game.world.alive(familiar));
    EXPECT_EQ(game.count<Crate>(), 1);
    game.world.despawn(game.find(0, "3"));
    EXPECT_FALSE(game.world.alive(familiar));
    EXPECT_EQ(game.count<Crate>(), 0);
}

TEST(StreamReferences, OneThatTheGameTakesOrDespawnsWhileItsRegionIsRecordedIsNotDoubled) {
    Files files;
    for (int moment = 1;; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.visit(0);
        const Entity coin = game.find(0, "1");
        const Entity crate = game.find(0, "2");
        game.world.add<KeepsId>(crate);
        game.move_to({50, 5000});
        game.step(moment);
        if (!game.world.alive(coin)) {
            EXPECT_GT(moment, 3);
            break;
        }
        ASSERT_TRUE(game.world.set_parent(coin, game.player));
        ASSERT_TRUE(game.world.despawn(crate));
        wait_for_regions(game.world);
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), 1);
        EXPECT_EQ(game.count<Crate>(), 0);
    }
}

TEST(StreamMigration, OneThatIsTakenWhileItsRegionIsClearedAndThenPutBackIsThere) {
    Files files;
    for (int moment = 1;; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.visit(0);
        const Entity coin = game.find(0, "1");
        game.move_to({50, 5000});
        game.step(moment);
        if (!game.world.set_parent(coin, game.player)) break;
        wait_for_regions(game.world);
        game.world.set_parent(coin, {});
        wait_for_regions(game.world);
        game.visit(0);
        EXPECT_EQ(game.count<Coin>(), 1) << moment;
    }
}

TEST(StreamMigration, OneThatArrivesAfterItsRegionHasBeenMovedStaysWhereItArrived) {
    Files files;
    Game game{files};
    game.visit(1);
    game.world.despawn(game.find(1, "1"));
    game.visit(0);
    files.write_world(8, 1, {0, 20});
    game.reload();
    game.world.get<Transform>(game.find(0, "2")).position = {150, 50};
    game.visit(0);
    game.visit(1);
    EXPECT_EQ(game.position(game.find(0, "2")), glm::vec2(150, 50));
}

TEST(StreamMigration, NoneCrossesIntoTheNextWorld) {
    Files files;
    files.write("cave.tmx", map_of(""));
    files.write("cave.world", R"({"maps": [{"fileName": "cave.tmx", "width": 100, "height": 100, "x": 0, "y": 100}]})");
    Game game{files};
    game.visit(0);
    game.world.get<Transform>(game.find(0, "2")).position = {50, 150};
    game.step();
    stream_world(game.world, game.assets, game.schema, "cave.world");
    game.go_to({50, 150});
    EXPECT_EQ(game.count<Crate>(), 0);
    stream_world(game.world, game.assets, game.schema, "row.world");
    game.visit(0);
    EXPECT_EQ(game.count<Crate>(), 1);
}

TEST(StreamReferences, APrefabOrASceneCanAskToKeepItsId) {
    Files files;
    files.write("prefabs/crate.scene.json", R"({"kitloft_scene": 1, "components": {"Crate": {}, "KeepsId": {}}})");
    files.write("one.world.json", R"({"kitloft_world": 1,
        "regions": [{"scene": "prefabs/crate.scene.json", "position": [0, 0], "size": [100, 100]}]})");
    for (const char* path : {"row.world", "one.world.json"}) {
        Game game{files, {.path = path}};
        game.visit(0);
        Entity crate;
        game.world.each([&](Entity entity, const Crate&) { crate = entity; });
        game.visit(5);
        EXPECT_TRUE(is_asleep(game.world, crate)) << path;
        game.visit(0);
        EXPECT_TRUE(game.world.has<Crate>(crate)) << path;
    }
}

TEST(StreamReferences, KeysOfMapsAndSetsLastWhetherTheyAreInsideOutsideOrDead) {
    Files files;
    Game game{files};
    World& world = game.world;
    game.go_to({100, 50});
    const Entity first = world.spawn();
    const Entity second = world.spawn();
    const Entity inside = game.find(0, "1");
    const Entity outside = game.find(1, "1");
    world.add(game.find(0, "3"),
              Grudges{{{first, 1}, {second, 2}, {inside, 3}, {outside, 4}}, {first, second, inside}});
    world.despawn(first);
    world.despawn(second);
    game.visit(5);
    game.visit(0);
    ASSERT_EQ(game.states(), "A.......") << game.region(0).error;
    const Grudges& grudges = world.get<const Grudges>(game.find(0, "3"));
    EXPECT_EQ(grudges.against.at(game.find(0, "1")), 3);
    EXPECT_EQ(grudges.against.at(outside), 4);
    EXPECT_TRUE(is_asleep(world, outside));
    EXPECT_TRUE(grudges.forgiven.contains(game.find(0, "1")));
}

TEST(StreamReferences, ARelationThatOneIsGivenInItsSleepOutranksWhatItRemembers) {
    Files files;
    Game game{files};
    World& world = game.world;
    game.visit(0);
    const Entity guard = game.find(0, "3");
    const Entity coin = game.find(0, "1");
    world.set_resource(Quest{{guard, coin}});
    world.relate<Hunts>(guard, coin);
    world.relate(guard, coin, Owes{1});
    game.visit(5);
    world.relate<Hunts>(guard, game.player);
    world.relate(guard, coin, Owes{2});
    game.visit(0);
    EXPECT_EQ(world.target<Hunts>(guard), game.player);
    EXPECT_EQ(world.find_relation<Owes>(guard, coin)->coins, 2);
}

TEST(StreamReferences, OneThatIsGivenAPlaceInItsSleepLosesNothing) {
    Files files;
    Game game{files};
    game.visit(0);
    const Entity crate = game.find(0, "2");
    game.world.add<KeepsId>(crate);
    game.visit(5);
    game.world.add(crate, Transform{{70, 70}});
    game.world.add<Streamed>(crate);
    game.visit(5);
    game.visit(0);
    EXPECT_TRUE(game.world.has<Crate>(crate));
    EXPECT_EQ(game.position(crate), glm::vec2(70, 70));
}

TEST(StreamReferences, OneThatSleepsTellsWhereItIsAtEveryMomentOfWakingAndAfterASaveThen) {
    Files files;
    bool has_woken = false;
    for (int moment = 0; !has_woken; ++moment) {
        Game game{files, {.stream = {.entities_per_step = 1}}};
        game.visit(0);
        const Entity lamp = game.find(0, "3/lamp");
        game.world.add<KeepsId>(lamp);
        game.go_to({50, 5000});
        game.move_to({50, 110});
        game.step(moment);
        has_woken = game.states().starts_with('A');
        EXPECT_EQ(last_position(game.world, lamp), glm::vec3(53, 60, 0)) << moment;
        game.load(game.save());
        game.go_to({50, 5000});
        EXPECT_EQ(last_position(game.world, lamp), glm::vec3(53, 60, 0)) << moment;
    }
}

}  // namespace
}  // namespace land
