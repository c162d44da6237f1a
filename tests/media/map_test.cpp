#include <limits>
#include <map>
#include <random>

#include <gmock/gmock.h>

#include <kitloft/media/tile_map.hpp>

namespace kitloft {
namespace {

TEST(TileGrid, ABoundedGridIsOneBlockAndRefusesCellsOutsideIt) {
    TileGrid grid{3, 2, {{1}, {2}, {3}, {4}}};
    EXPECT_EQ(grid.at(0, 1).raw, 4U);
    EXPECT_TRUE(grid.at(1, 1).empty());
    EXPECT_TRUE(grid.at(3, 0).empty());
    EXPECT_TRUE(grid.at(-1, 1).empty());
    EXPECT_FALSE(grid.set(3, 0, {9}));
    EXPECT_TRUE(grid.set(2, 1, {9}));
    ASSERT_EQ(grid.blocks().size(), 1U);
    EXPECT_EQ(grid.blocks()[0].cells.back().raw, 9U);
    EXPECT_EQ(grid.range(), (CellRange{0, 0, 3, 2}));
    static_assert(sizeof(TileCell) == 4);
}

TEST(TileGrid, TilesFarApartCostOnlyTheirOwnBlocks) {
    TileGrid grid;
    constexpr int edge = TileGrid::reach - 1;
    EXPECT_TRUE(grid.set(-edge, -edge, {1}));
    EXPECT_TRUE(grid.set(edge, edge, {2}));
    EXPECT_TRUE(grid.set(0, 0, {}));
    EXPECT_FALSE(grid.set(edge + 1, 0, {3}));
    EXPECT_EQ(grid.blocks().size(), 2U);
    EXPECT_EQ(grid.at(-edge, -edge).raw, 1U);
    EXPECT_EQ(grid.at(edge, edge).raw, 2U);
    EXPECT_TRUE(grid.at(0, 0).empty());
    EXPECT_EQ(grid.range(), (CellRange{-edge, -edge, edge + 1, edge + 1}));
}

TEST(TileGrid, AnUnboundedGridAgreesWithAPlainMap) {
    std::mt19937 random{3};
    const auto place = [&] { return static_cast<int>(random() % 400) - 200; };
    TileGrid grid;
    std::map<std::pair<int, int>, TileCell> model;
    for (int step = 0; step < 5000; ++step) {
        const std::pair at{place(), place()};
        ASSERT_EQ(grid.at(at.first, at.second), model[at]);
        model[at] = {static_cast<std::uint32_t>(random() % 4)};
        ASSERT_TRUE(grid.set(at.first, at.second, model[at]));
    }
    for (const auto& [at, cell] : model) ASSERT_EQ(grid.at(at.first, at.second), cell);
}

TEST(CellRange, RangesThatDoNotMeetHaveAnEmptyIntersection) {
    EXPECT_EQ(intersection(CellRange{0, 0, 4, 4}, {2, -1, 9, 3}), (CellRange{2, 0, 4, 3}));
    EXPECT_EQ(intersection(CellRange{0, 0, 4, 4}, {7, 0, 9, 3}).width(), 0);
}

TileMap map_of(MapOrientation orientation, StaggerAxis axis = StaggerAxis::y, bool odd = true) {
    return {.orientation = orientation,
            .width = 5,
            .height = 4,
            .tile_width = 32,
            .tile_height = 16,
            .stagger_axis = axis,
            .stagger_odd = odd,
            .hex_side_length = 8,
            .skew = {6, -4}};
}

TEST(MapGeometry, CellsAndBoundsAreWhereTiledPutsThem) {
    using enum MapOrientation;
    EXPECT_EQ(map_of(orthogonal).cell_box(2, -1), (Rect{64, -16, 32, 16}));
    EXPECT_EQ(map_of(orthogonal).bounds(), (Rect{0, 0, 160, 64}));
    EXPECT_EQ(map_of(isometric).cell_box(0, 0), (Rect{48, 0, 32, 16}));
    EXPECT_EQ(map_of(isometric).cell_box(1, 3), (Rect{16, 32, 32, 16}));
    EXPECT_EQ(map_of(isometric).bounds(), (Rect{0, 0, 144, 72}));
    EXPECT_EQ(map_of(staggered).cell_box(1, 1), (Rect{48, 8, 32, 16}));
    EXPECT_EQ(map_of(staggered).cell_box(1, -1), (Rect{48, -8, 32, 16}));
    EXPECT_EQ(map_of(staggered, StaggerAxis::y, false).cell_box(1, 1), (Rect{32, 8, 32, 16}));
    EXPECT_EQ(map_of(staggered).bounds(), (Rect{0, 0, 176, 40}));
    EXPECT_EQ(map_of(hexagonal).cell_box(0, 3), (Rect{16, 36, 32, 16}));
    EXPECT_EQ(map_of(hexagonal, StaggerAxis::x).cell_box(3, 1), (Rect{60, 24, 32, 16}));
    EXPECT_EQ(map_of(hexagonal, StaggerAxis::x, false).bounds(), (Rect{0, 0, 112, 72}));
    EXPECT_EQ(map_of(oblique).cell_box(2, 1), (Rect{76, 8, 32, 16}));
    EXPECT_EQ(map_of(oblique).bounds(), (Rect{0, -20, 184, 84}));
}

TEST(MapGeometry, ObjectsMoveOnlyOnSlantedMaps) {
    EXPECT_EQ(map_of(MapOrientation::hexagonal).to_pixels({5, 7}), glm::vec2(5, 7));
    EXPECT_EQ(map_of(MapOrientation::isometric).to_pixels({32, 16}), glm::vec2(80, 24));
    EXPECT_EQ(map_of(MapOrientation::oblique).to_pixels({32, 32}), glm::vec2(44, 28));
}

TEST(MapGeometry, AnInfiniteMapIsAsLargeAsItsTiles) {
    TileMap map = map_of(MapOrientation::orthogonal);
    map.infinite = true;
    map.layers.resize(2);
    EXPECT_TRUE(map.bounds().empty());
    map.layers[0].cells.set(-2, 1, {1});
    map.layers[1].cells.set(7, 2, {1});
    EXPECT_EQ(map.bounds(), (Rect{-64, 16, 320, 32}));
}

std::vector<TileMap> maps_of_every_shape() {
    std::vector<TileMap> maps;
    maps.reserve(20);
    for (int shape = 0; shape < 20; ++shape) {
        maps.push_back(
            map_of(static_cast<MapOrientation>(shape / 4), static_cast<StaggerAxis>(shape / 2 % 2), shape % 2 == 0));
    }
    return maps;
}

TEST(MapGeometry, CellsOverAnAreaLeaveNoneOut) {
    std::mt19937 random{11};
    const auto pixels = [&](unsigned most) { return static_cast<float>(random() % most); };
    for (const TileMap& map : maps_of_every_shape()) {
        for (int round = 0; round < 8; ++round) {
            const Rect area{pixels(160) - 80, pixels(96) - 48, 1 + pixels(70), 1 + pixels(40)};
            const CellRange range = map.cells_over(area);
            for (int cell = 0; cell < 32 * 32; ++cell) {
                const int x = cell % 32 - 16;
                const int y = cell / 32 - 16;
                const bool touched = overlaps(map.cell_box(x, y), area);
                if (!touched && map.orientation != MapOrientation::orthogonal) continue;
                ASSERT_EQ(range.contains(x, y), touched) << x << ", " << y;
            }
        }
    }
}

TEST(MapGeometry, PixelsNearACellsTipsBelongToIt) {
    for (const TileMap& map : maps_of_every_shape()) {
        for (int cell = 0; cell < 36; ++cell) {
            const glm::ivec2 at{cell % 6 - 3, cell / 6 - 3};
            const Rect box = map.cell_box(at.x, at.y);
            const bool slanted = map.orientation == MapOrientation::oblique;
            for (const glm::vec2 tip : {glm::vec2{15, 0}, {-15, 0}, {0, 7}, {0, -7}}) {
                const glm::vec2 pixel = slanted ? map.to_pixels(glm::vec2{at.x * 32 + 16, at.y * 16 + 8} + tip)
                                                : glm::vec2{box.x + 16, box.y + 8} + tip;
                ASSERT_EQ(map.cell_at(pixel), at) << static_cast<int>(map.orientation);
            }
        }
    }
}

TEST(MapGeometry, AHugeOrUndefinedAreaStaysWithinReach) {
    const TileMap map = map_of(MapOrientation::isometric);
    constexpr int reach = TileGrid::reach;
    EXPECT_EQ(map.cells_over({-1e30F, -1e30F, 2e30F, 2e30F}), (CellRange{-reach, -reach, reach, reach}));
    EXPECT_TRUE(map.cells_over({std::numeric_limits<float>::quiet_NaN(), 0, 1, 1}).empty());
    EXPECT_TRUE(TileMap{}.cells_over({0, 0, 1, 1}).empty());
}

TEST(TileMap, ACellFindsItsTilesetAndTileWhateverItsFlips) {
    const TileMap map{.tilesets = {{.first_gid = 5}, {.first_gid = 20, .tiles = {{.id = 3, .class_name = "spike"}}}}};
    EXPECT_EQ(map.find_tileset({0x80000000}), nullptr);
    EXPECT_EQ(map.find_tileset({4}), nullptr);
    EXPECT_EQ(map.find_tileset({19}), map.tilesets.data());
    EXPECT_EQ(map.find_tile({22}), nullptr);
    EXPECT_EQ(map.find_tile({0xF0000000 + 23})->class_name, "spike");
}

TEST(Properties, AMissingNameOrAnotherTypeGivesTheFallback) {
    const Properties properties{{{.name = "lives", .type = PropertyType::integer, .number = 3},
                                 {.name = "huge", .type = PropertyType::integer, .number = 1e300},
                                 {.name = "title", .text = "Cave"}}};
    EXPECT_EQ(properties.integer("lives"), 3);
    EXPECT_EQ(properties.number("lives"), 3);
    EXPECT_EQ(properties.text("lives", "none"), "none");
    EXPECT_EQ(properties.integer("huge", -1), -1);
    EXPECT_EQ(properties.text("title"), "Cave");
    EXPECT_TRUE(properties.boolean("title", true));
    EXPECT_EQ(properties.color("sky", {1, 2, 3}), (Color{1, 2, 3}));
}

}  // namespace
}  // namespace kitloft
