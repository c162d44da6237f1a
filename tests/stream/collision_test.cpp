#include <filesystem>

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

}  // namespace
}  // namespace land
