#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/map_obstacles.hpp>

namespace map_obstacles_test {
namespace {

using namespace kitloft;
using Points = std::vector<glm::vec2>;

constexpr std::uint32_t flip_x = 0x80000000;
constexpr std::uint32_t flip_y = 0x40000000;
constexpr std::uint32_t flip_diagonally = 0x20000000;

Properties flag(const char* name, bool value = true) {
    return {{{.name = name, .type = PropertyType::boolean, .number = value ? 1.0 : 0.0}}};
}

/// One row of cells of 16 by 16. The tile with the GID 1 is the first of `tiles`.
TileMap row_of(const std::vector<TileCell>& cells, std::vector<Tile> tiles) {
    TileMap map{.width = static_cast<int>(cells.size()), .height = 1, .tile_width = 16, .tile_height = 16};
    for (std::uint32_t id = 0; id < tiles.size(); ++id) tiles[id].id = id;
    map.tilesets.push_back(
        {.tile_width = 16, .tile_height = 16, .tile_count = 8, .columns = 8, .tiles = std::move(tiles)});
    map.layers.push_back({.cells = TileGrid{map.width, 1, cells}});
    return map;
}

/// The corners of all parts, sorted by x and then y.
Points corners_of(const TileMap& map, const ObstacleRules& rules = {}) {
    Points all;
    for (const Obstacles::Part& part : map_obstacles(map, rules).parts({-1e4F, -1e4F, 2e4F, 2e4F}))
        all.insert(all.end(), part.points.begin(), part.points.end());
    std::ranges::sort(all, {}, [](glm::vec2 point) { return std::pair{point.x, point.y}; });
    return all;
}

bool is_solid_at(const Obstacles& obstacles, glm::vec2 point) {
    return obstacles.overlaps(CollisionCircle{point, 0.1F});
}

const MapObject wedge{.shape = ObjectShape::polygon, .position = {1, 2}, .points = {{0, 0}, {8, 0}, {0, 3}}};

TEST(MapObstacles, AShapeIsFlippedWithItsTileInAllEightWays) {
    const std::vector<std::pair<std::uint32_t, Points>> expected{
        {0, {{1, 2}, {1, 5}, {9, 2}}},
        {flip_x, {{7, 2}, {15, 2}, {15, 5}}},
        {flip_y, {{1, 11}, {1, 14}, {9, 14}}},
        {flip_x | flip_y, {{7, 14}, {15, 11}, {15, 14}}},
        {flip_diagonally, {{2, 1}, {2, 9}, {5, 1}}},
        {flip_diagonally | flip_x, {{11, 1}, {14, 1}, {14, 9}}},
        {flip_diagonally | flip_y, {{2, 7}, {2, 15}, {5, 15}}},
        {flip_diagonally | flip_x | flip_y, {{11, 15}, {14, 7}, {14, 15}}}};
    for (const auto& [flips, corners] : expected)
        EXPECT_EQ(corners_of(row_of({{1 | flips}}, {{.shapes = {wedge}}})), corners) << flips;
}

TEST(MapObstacles, ATallTileStandsOnItsCellAndIsMovedByOffsets) {
    TileMap map = row_of({{0}, {1}}, {{.shapes = {wedge}}});
    map.tilesets[0].tile_height = 48;
    map.tilesets[0].offset = {100, 0};
    map.layers[0].look.offset = {0, 1000};
    EXPECT_EQ(corners_of(map), (Points{{117, 970}, {117, 973}, {125, 970}}));
    map.layers[0].cells.set(1, 0, {1 | flip_diagonally});
    EXPECT_EQ(corners_of(map), (Points{{118, 1001}, {118, 1009}, {121, 1001}}));
}

TEST(MapObstacles, EveryKindOfShapeCountsAsTheEditorShowsIt) {
    const MapObject notched{.shape = ObjectShape::polygon, .points = {{0, 0}, {8, 12}, {16, 0}, {16, 16}, {0, 16}}};
    const Obstacles obstacles =
        map_obstacles(row_of({{1}, {2}, {3}, {4}, {5}},
                             {{.shapes = {{.position = {8, 0}, .size = {11, 11}, .rotation_degrees = 45}}},
                              {.shapes = {{.shape = ObjectShape::ellipse, .size = {16, 16}}}},
                              {.shapes = {notched}},
                              {.shapes = {{.shape = ObjectShape::polyline, .points = {{2, 2}, {2, 14}, {14, 14}}}}},
                              {.shapes = {{.shape = ObjectShape::point, .position = {8, 8}}}}}));
    for (const glm::vec2 point : Points{{8, 1}, {1, 8}, {24, 1}, {33, 4}, {40, 13}, {50, 8}})
        EXPECT_TRUE(is_solid_at(obstacles, point)) << point.x;
    for (const glm::vec2 point : Points{{2, 2}, {14, 2}, {17, 1}, {40, 10}, {54, 10}, {56, 8}, {72, 8}})
        EXPECT_FALSE(is_solid_at(obstacles, point)) << point.x;
}

TEST(MapObstacles, AShapesPropertiesOverrideItsTilesWhichOverrideItsLayers) {
    const MapObject whole{.size = {16, 16}};
    TileMap map = row_of({{1}, {2}, {3}, {4}, {5}}, {{.shapes = {whole}},
                                                     {.shapes = {whole}, .properties = flag("solid", false)},
                                                     {.shapes = {{.size = {16, 16}, .properties = flag("one_way")}}},
                                                     {.properties = flag("solid")},
                                                     {}});
    // A character for each cell: '#' solid, '-' one-way.
    const auto kinds = [&](const ObstacleRules& rules) {
        const Obstacles obstacles = map_obstacles(map, rules);
        std::string text;
        for (const float x : {8.F, 24.F, 40.F, 56.F, 72.F}) {
            const bool stops = obstacles.move(CollisionCircle{{x, -9}, 2}, {0, 9}).hit_bottom;
            text += is_solid_at(obstacles, {x, 8}) ? '#' : stops ? '-' : '.';
        }
        return text;
    };
    EXPECT_EQ(kinds({}), "#.-#.");
    EXPECT_EQ(kinds({.shapes_are_solid = false}), "..-#.");
    map.layers[0].properties = flag("solid");
    EXPECT_EQ(kinds({}), "#.-##");
    map.layers[0].properties = flag("solid", false);
    EXPECT_EQ(kinds({}), "..-#.");
}

TEST(MapObstacles, ATileObjectsShapesAreScaledFlippedAndRotatedWithIt) {
    TileMap map = row_of({{0}}, {{.shapes = {wedge}}, {}});
    const MapObject tree{.class_name = "tree",
                         .shape = ObjectShape::tile,
                         .position = {100, 200},
                         .size = {32, 16},
                         .anchor = {0, 1},
                         .rotation_degrees = 90,
                         .tile = {1 | flip_x}};
    map.layers.push_back({.kind = LayerKind::objects, .look = {.offset = {1000, 0}}, .objects = {tree}});
    EXPECT_EQ(corners_of(map), (Points{{1111, 230}, {1114, 214}, {1114, 230}}));
    EXPECT_EQ(corners_of(map, {.ignored_classes = {"tree"}}), Points{});

    map.layers[1].objects[0].tile = {2};
    map.layers[1].objects.push_back({.position = {0, 0}, .size = {4, 2}});
    EXPECT_EQ(corners_of(map), Points{});
    map.layers[1].properties = flag("solid");
    EXPECT_EQ(corners_of(map),
              (Points{{1000, 0}, {1000, 2}, {1004, 0}, {1004, 2}, {1100, 200}, {1100, 232}, {1116, 200}, {1116, 232}}));
}

TEST(MapObstacles, ASolidTileWithNoShapesIsItsCellInEveryOrientation) {
    std::mt19937 random{1};
    for (const MapOrientation orientation :
         {MapOrientation::orthogonal, MapOrientation::isometric, MapOrientation::staggered, MapOrientation::hexagonal,
          MapOrientation::oblique}) {
        TileMap map = row_of({{0}, {1}, {0}}, {{.properties = flag("solid")}});
        map.orientation = orientation;
        map.tile_width = 32;
        map.hex_side_length = 6;
        map.skew = {5, 3};
        const Obstacles obstacles = map_obstacles(map);
        for (int i = 0; i < 500; ++i) {
            const glm::vec2 point{static_cast<float>(random() % 9000) / 97, static_cast<float>(random() % 3000) / 97};
            const bool in_cell = map.cell_at(point) == glm::ivec2{1, 0};
            const auto hit = obstacles.cast_segment(point, point);
            const bool on_an_edge = hit && hit->normal != glm::vec2{0, 0};
            ASSERT_TRUE(on_an_edge || hit.has_value() == in_cell) << static_cast<int>(orientation) << " " << i;
        }
    }
}

TEST(MapObstacles, WholeCellsStopAFallWhereMoveThroughDoes) {
    TileMap map = row_of({{1}, {0}, {2}, {0}}, {{.properties = flag("solid")}, {.properties = flag("one_way")}});
    map.pixel_size = {64, 16};
    map.tilesets[0].offset = {2, 3};
    map.layers.push_back(
        {.look = {.offset = {0, -1}},
         .cell_size = {8, 8},
         .int_grid = {.width = 8, .height = 1, .cells = {0, 0, 0, 0, 0, 0, 0, 1}, .values = {{1, "Solid"}}}});
    const Obstacles obstacles = map_obstacles(map);
    for (int x = -8; x < 70; ++x) {
        const Rect box{static_cast<float>(x), -20, 4, 4};
        ASSERT_EQ(obstacles.move(box, {0, 50}).box, move_through(map, box, {0, 50}).box) << x;
    }
}

TEST(MapCollider, FollowsItsMapAsItChanges) {
    Assets assets;
    const Handle<TileMap> map = assets.insert("map", row_of({{1}, {0}}, {{.properties = flag("solid")}}));
    MapCollider collider{map};
    EXPECT_TRUE(is_solid_at(collider.obstacles(), {8, 8}));
    EXPECT_FALSE(collider.update() || MapCollider{}.update());
    map->layers[0].cells.set(0, 0, {});
    assets.mark_changed(map);
    EXPECT_TRUE(collider.update());
    EXPECT_FALSE(is_solid_at(collider.obstacles(), {8, 8}));
}

TEST(MapCollider, AsAResourceItOutlivesARestore) {
    Assets assets;
    World world;
    world.set_resource(MapCollider{assets.insert("map", row_of({{1}}, {{.properties = flag("solid")}}))});
    const Result<Snapshot> snapshot = world.snapshot();
    ASSERT_TRUE(snapshot);
    world.restore(*snapshot);
    EXPECT_TRUE(is_solid_at(world.get_resource<MapCollider>().obstacles(), {8, 8}));
}

TEST(MapNavGrid, HasTheTilesCostsAndIsClosedWhereTheAgentDoesNotFit) {
    const Properties mud{{{.name = "cost", .type = PropertyType::integer, .number = 5}}};
    const TileMap map = row_of({{0}, {1}, {2}}, {{.properties = mud}, {.shapes = {{.size = {4, 16}}}}});
    const Obstacles obstacles = map_obstacles(map);
    const NavGrid nav = map_nav_grid(map, obstacles, {.radius = 4});
    EXPECT_TRUE(nav.cost({0, 0}) == 1 && nav.cost({1, 0}) == 5);
    EXPECT_TRUE(nav.can_step({0, 0}, {1, 0}) && nav.is_open({2, 0}));
    EXPECT_FALSE(nav.can_step({1, 0}, {2, 0}));

    const NavGrid fine = map_nav_grid(map, obstacles, {.radius = 5, .cells_per_tile = 2});
    EXPECT_TRUE(fine.grid().columns == 6 && fine.grid().rows == 2 && fine.cost({2, 1}) == 5);
    EXPECT_TRUE(fine.is_open({2, 1}) && !fine.is_open({3, 1}) && fine.is_open({5, 1}));
}

}  // namespace
}  // namespace map_obstacles_test
