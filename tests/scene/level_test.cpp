#include <gmock/gmock.h>

#include "scene/painted.hpp"

namespace scene_test {
namespace {

using Levels = Painted;

Properties flag(const char* name, bool value = true) {
    return {{{.name = name, .type = PropertyType::boolean, .number = value ? 1.0 : 0.0}}};
}

MapObject tile_object(const char* class_name, std::uint32_t raw, glm::vec2 position, glm::vec2 size = {1, 1}) {
    return {.class_name = class_name,
            .shape = ObjectShape::tile,
            .position = position,
            .size = size,
            .anchor = {0, 1},
            .tile = {raw}};
}

TEST_F(Levels, ObjectsAreSpawnedByClassAndGoWithTheirLevel) {
    TileMap map = dots(4, 1);
    map.layers.push_back({.kind = LayerKind::objects,
                          .look = {.offset = {1, 0}},
                          .objects = {tile_object("coin", 1, {0, 1}),
                                      tile_object("bush", 2, {1, 1}),
                                      {.name = "exit", .class_name = "door", .position = {7, 8}}}});
    Entity coin;
    std::vector<std::string> doors;
    const Entity level = spawn_level(world, assets.insert("map", map),
                                     {{"coin", [&](Entity entity, const MapObject&) { coin = entity; }},
                                      {"door", [&](Entity entity, const MapObject& object) {
                                           EXPECT_EQ(world.get<Transform>(entity).position, glm::vec2(8, 8));
                                           EXPECT_FALSE(world.has<Sprite>(entity));
                                           doors.push_back(object.name);
                                       }}});
    EXPECT_THAT(doors, testing::ElementsAre("exit"));
    EXPECT_EQ(world.size(), 3U);
    EXPECT_EQ(shot(4), ".rg.");
    world.despawn(coin);
    EXPECT_EQ(shot(4), "..g.");
    world.despawn(level);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Levels, ASpawnedTileObjectLooksAsTheLevelWouldHaveDrawnIt) {
    TileMap map{.width = 8, .height = 8, .tile_width = 2, .tile_height = 2};
    map.tilesets.push_back({.tile_width = 2,
                            .tile_height = 2,
                            .tile_count = 1,
                            .columns = 1,
                            .image = picture("rg/bw"),
                            .offset = {1, 0}});
    for (std::uint32_t flips = 0; flips < 4; ++flips) {
        MapObject object = tile_object("thing", 1U | flips << 30U, {3, 3}, {4, 2});
        object.rotation_degrees = flips == 3 ? 90 : 0;
        map.layers = {{.kind = LayerKind::objects, .objects = {object}}};
        const Handle<TileMap> handle = assets.insert("map", map);
        spawn_level(world, handle);
        const std::string drawn = shot(10, 10);
        EXPECT_EQ(std::count(drawn.begin(), drawn.end(), 'w'), 2);
        world.clear();
        spawn_level(world, handle, {{"thing", {}}});
        EXPECT_EQ(shot(10, 10), drawn) << flips;
        world.clear();
    }
}

TEST_F(Levels, TheTileWithTheTopBitSetIsMirroredOnALayerAndOnAnObject) {
    TileMap map{.width = 2, .height = 1, .tile_width = 2, .tile_height = 1};
    map.tilesets.push_back(
        {.first_gid = 45, .tile_width = 2, .tile_height = 1, .tile_count = 1, .columns = 1, .image = picture("rg")});
    add_tiles(map, {2147483693U});
    map.layers.push_back({.kind = LayerKind::objects, .objects = {tile_object("", 2147483693U, {2, 1}, {2, 1})}});
    spawn_level(world, assets.insert("map", map));
    EXPECT_EQ(shot(4), "grgr");
}

TEST_F(Levels, AnimatedTilesRunInLayersAndOnSpawnedObjects) {
    TileMap map = dots(2, 1);
    map.tilesets[0].tiles.push_back({.id = 0, .animation = {{1, 100}, {2, 100}}});
    add_tiles(map, {1});
    map.layers.push_back({.kind = LayerKind::objects, .objects = {tile_object("torch", 1, {1, 1})}});
    spawn_level(world, assets.insert("map", map), {{"torch", {}}});
    EXPECT_EQ(shot(2), "gg");
    end_step(world, 0.15F);
    EXPECT_EQ(shot(2), "bb");
}

TEST_F(Levels, AMapIsBehindPlainSpritesUnlessALayerAsksToBeInFront) {
    TileMap map = dots(3, 1);
    block(blue, {1, 0}, {2, 1});
    add_tiles(map, {0, 0, 2}).properties = {{{.name = "layer", .type = PropertyType::integer, .number = 1}}};
    add_tiles(map, {1, 1, 1});
    spawn_level(world, assets.insert("map", map));
    EXPECT_EQ(shot(3), "rbg");
}

TEST_F(Levels, AReloadShowsWithoutSpawningAnythingAgain) {
    TileMap map = dots(1, 1);
    add_tiles(map, {1});
    spawn_level(world, assets.insert("map", map));
    EXPECT_EQ(shot(1), "r");
    add_tiles(map, {2});
    const Handle<TileMap> again = assets.insert("map", map);
    EXPECT_EQ(shot(1), "g");
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Levels, AMapThatFailedIsAPlaceholder) {
    spawn_level(world, assets.load_now<TileMap>("gone.tmx"), {{"coin", {}}});
    EXPECT_THAT(shot(8), testing::HasSubstr("m"));
}

class Solids : public Painted {
protected:
    /// Cells of 10 pixels. Tile 1 is solid, 2 is one-way, 3 says that it is not solid, and 4 says nothing.
    Solids() {
        map.tilesets.push_back({.tile_count = 4,
                                .tiles = {{.id = 0, .properties = flag("solid")},
                                          {.id = 1, .properties = flag("one_way")},
                                          {.id = 2, .properties = flag("solid", false)}}});
    }

    TileMap map{.width = 4, .height = 2, .tile_width = 10, .tile_height = 10};
};

TEST_F(Solids, ATilesOwnPropertyWinsOverItsLayers) {
    add_tiles(map, {4, 2, 3, 0}).properties = flag("solid");
    add_tiles(map, {0, 0, 4, 0, 4, 1, 3}).properties = {};
    add_tiles(map, {0, 0, 0, 0, 0, 4, 4, 1}).properties = flag("one_way");
    std::string kinds;
    for (int cell = 0; cell < 8; ++cell) kinds += ".#-"[static_cast<int>(cell_kind(map, cell % 4, cell / 4))];
    EXPECT_EQ(kinds, "#-...#-#");
}

TEST_F(Solids, ABoxLandsOnTilesAndCanDropThroughOneWayOnes) {
    add_tiles(map, {0, 0, 0, 0, 1, 2});
    const GridMove landed = move_through(map, {1, 0, 4, 4}, {0, 500});
    EXPECT_EQ(landed.box.bottom(), 10);
    EXPECT_TRUE(landed.hit_bottom);
    EXPECT_TRUE(move_through(map, {12, 0, 4, 4}, {0, 500}).hit_bottom);
    EXPECT_FALSE(move_through(map, {12, 0, 4, 4}, {0, 500}, {.drop_through = true}).hit_bottom);
    EXPECT_FALSE(overlaps_tiles(map, landed.box));
    EXPECT_TRUE(overlaps_tiles(map, {-1e9F, 9, 2e9F, 2}));
}

TEST_F(Solids, AnInfiniteMapIsSolidLeftOfItsOrigin) {
    map.infinite = true;
    map.layers.emplace_back().cells.set(-50, -1, {1});
    EXPECT_EQ(move_through(map, {0, -8, 4, 4}, {-1000, 0}).box.x, -490);
}

TEST(Hitboxes, PlacingOneMovesItsEntity) {
    const Hitbox hitbox{{-2, -8, 4, 8}};
    Transform transform;
    hitbox.place(transform, {10, 20, 4, 8});
    EXPECT_EQ(transform.position, glm::vec2(12, 28));
    EXPECT_EQ(hitbox.at(transform), (Rect{10, 20, 4, 8}));
}

}  // namespace
}  // namespace scene_test
