// A saved game of each released format must keep its meaning, since keys and baselines are hashes.

#include <kitloft/reflect/saved_game.hpp>

#include "land.hpp"

namespace land {
namespace {

const std::string format_1 = KITLOFT_SOURCE_DIR "/tests/stream/data/row.format1.save";

// It was saved in the sixth region. There and in the first, the player had taken the coin, labelled the crate and put
// another coin on it, turned the lamp, and made the guard owe the crate.
TEST(StreamFormat, ASavedGameOfFormat1HasItsChangesAndTakesAPatch) {
    Files files;
    for (const int column : {0, 5}) {
        files.write(map_name(column),
                    map_of(object(1, "Coin", 10, 20) + object(2, "Crate", 31, 41, property("weight", "int", "21")) +
                           object(3, "Guard", 50, 60)));
    }
    Game game{files};
    World& world = game.world;
    ASSERT_TRUE(load_world(world, game.schema, game.assets, format_1));
    EXPECT_TRUE(is_asleep(world, world.get_resource<Quest>().suspects.at(0)));
    for (const int column : {5, 0}) {
        game.visit(column);
        const Entity crate = game.find(column, "2");
        const Entity guard = game.find(column, "3");
        EXPECT_FALSE(game.find(column, "1"));
        EXPECT_EQ(game.position(crate), glm::vec2(column * 100 + 31, 41));
        EXPECT_EQ(world.get<Crate>(crate).weight, 21);
        EXPECT_EQ(world.get<Crate>(crate).label, "mine");
        EXPECT_EQ(world.get<Coin>(world.first_child(crate)).worth, 9);
        EXPECT_EQ(world.get<Sprite>(world.first_child(crate)).image.path(), "tiles.png");
        EXPECT_EQ(world.get<Transform>(world.get<Guard>(guard).watches).rotation, 1);
        EXPECT_EQ(world.target<Owes>(guard), crate);
    }
    EXPECT_EQ(world.get_resource<Quest>().suspects.at(0), game.find(0, "3"));
    // With every hash as it was, the region that was saved awake has the same differences as the other.
    game.visit(3);
    EXPECT_LE(game.region(5).remembered_bytes, game.region(0).remembered_bytes + 16);
    EXPECT_THAT(game.log, testing::IsEmpty());
}

}  // namespace
}  // namespace land
