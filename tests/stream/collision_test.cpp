#include <filesystem>

#include <kitloft/stream/region_collider.hpp>

#include "land.hpp"

namespace land {
namespace {

TEST(StreamCollision, ABoxWalksOverEveryBorderWithoutSinkingOrCatchingAlsoAMillionPixelsOut) {
    for (const int origin : {0, 1'000'000, -1'000'000}) {
        Files files{8, 1, {origin, origin}};
        Game game{files};
        const auto corner = static_cast<float>(origin);
        Rect box{corner + 5, corner + 82, 8, 8};
        game.go_to({box.x, box.y});
        for (int step = 1; step <= 300; ++step) {
            const GridMove moved = move_through_regions(game.world, box, {2.5F, 1});
            box = moved.box;
            ASSERT_TRUE(moved.hit_bottom && !moved.hit_right && !moved.started_inside) << origin << " " << step;
            ASSERT_EQ(box.y, corner + 82);
            ASSERT_EQ(box.x, corner + 5 + 2.5F * static_cast<float>(step));
            game.move_to({box.x, box.y});
            game.step();
        }
    }
}

TEST(StreamCollision, ARegionThatIsNotAwakeIsAWallAndOneThatHasFailedIsNot) {
    Files files;
    std::filesystem::remove(files.folder.path(map_name(2)));
    Game game{files};
    const Rect box{150, 50, 8, 8};
    EXPECT_EQ(move_through_regions(game.world, box, {0, 20}).box.y, 50);
    game.visit(0);
    EXPECT_EQ(move_through_regions(game.world, box, {0, 20}).box.y, 50);

    game.visit(1);
    EXPECT_EQ(move_through_regions(game.world, box, {0, 500}).box.y, 82);
    EXPECT_EQ(move_through_regions(game.world, box, {-500, 0}).box.x, 100);
    EXPECT_EQ(move_through_regions(game.world, box, {500, 0}).box.x, 192);
    EXPECT_EQ(move_through_regions(game.world, box, {0, -500}).box.y, -450);
    game.go_to({195, 50});
    EXPECT_EQ(move_through_regions(game.world, box, {500, 0}).box.x, 292);
}

TEST(StreamCollision, ARegionOfASavedGameIsNotReadyAndIsAWallUntilItsMapHasLoaded) {
    Files files;
    Game before{files};
    before.visit(1);
    Game game{files};
    game.assets.wait();
    game.load(before.save());
    update_streaming(game.world);
    EXPECT_EQ(game.states(), ".l......");
    EXPECT_FALSE(stream_progress(game.world, game.player).done());
    EXPECT_EQ(move_through_regions(game.world, {150, 50, 8, 8}, {0, 500}).box.y, 50);
    game.step();
    EXPECT_TRUE(stream_progress(game.world, game.player).done());
    EXPECT_EQ(move_through_regions(game.world, {150, 50, 8, 8}, {0, 500}).box.y, 82);
}

TEST(StreamCollision, OverlapsCountsOnlyTheTilesOfAwakeRegions) {
    Files files;
    Game game{files};
    game.visit(1);
    EXPECT_TRUE(overlaps_region_tiles(game.world, {96, 85, 8, 8}));
    EXPECT_FALSE(overlaps_region_tiles(game.world, {96, 50, 8, 8}));
    EXPECT_FALSE(overlaps_region_tiles(game.world, {50, 85, 8, 8}));
}

TEST(StreamCollision, ACircleRollsOverEveryBorderAmongTheShapesOfRegions) {
    for (const int origin : {0, 1'000'000}) {
        Files files{8, 1, {origin, origin}};
        Game game{files};
        RegionCollider collider;
        CollisionCircle ball{static_cast<float>(origin) + glm::vec2{5, 86}, 4};
        game.go_to(ball.center);
        int changes = 0;
        for (int step = 1; step <= 150; ++step) {
            changes += collider.update(game.world) ? 1 : 0;
            const SlideResult moved = collider.obstacles().move(ball, {5, 1});
            ASSERT_TRUE(moved.hit_bottom && !moved.hit_right && !moved.started_inside) << origin << " " << step;
            ASSERT_EQ(moved.center, ball.center + glm::vec2(5, 0));
            ball.center = moved.center;
            game.move_to(ball.center);
            game.step();
        }
        EXPECT_TRUE(changes >= 8 && changes < 40) << changes;
    }
}

TEST(StreamCollision, TheShapesOfRegionsAreSealedUntilAwakeAndFollowAReload) {
    Files files;
    std::filesystem::remove(files.folder.path(map_name(2)));
    Game game{files};
    RegionCollider collider;
    const auto moved = [&](glm::vec2 motion) {
        collider.update(game.world);
        return collider.obstacles().move(CollisionCircle{{150, 50}, 4}, motion).center;
    };
    EXPECT_EQ(moved({0, 20}), glm::vec2(150, 50));
    game.visit(0);
    EXPECT_EQ(moved({0, 20}), glm::vec2(150, 50));
    game.visit(1);
    EXPECT_EQ(moved({-500, 500}), glm::vec2(104, 86));
    game.go_to({195, 50});
    EXPECT_EQ(moved({500, 0}), glm::vec2(296, 50));

    files.write(map_name(1), map_of(R"(<object id="1" x="70" y="40" width="20" height="20"><properties>)" +
                                    property("solid", "bool", "true") + "</properties><ellipse/></object>"));
    game.reload();
    EXPECT_FALSE(collider.obstacles().cast_segment({150, 50}, {190, 50}));
    EXPECT_TRUE(collider.update(game.world));
    EXPECT_NEAR(collider.obstacles().cast_segment({150, 50}, {190, 50})->time, 0.5F, 1e-6);
    EXPECT_FALSE(collider.update(game.world));
}

}  // namespace
}  // namespace land
