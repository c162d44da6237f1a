// Colliding with several maps as with one.

#include <array>
#include <random>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/scene/detail/placed_maps.hpp>

namespace placed_maps_test {
namespace {

using namespace kitloft;
using detail::move_through_maps;
using detail::overlaps_maps;
using detail::PlacedMap;

constexpr std::array places{0.F, -160.F, 1'000'000.F, -1'000'000.F};

/// Tile 1 is solid and tile 2 one-way.
template <class TileAt>
TileMap map_of(int columns, int rows, int tile_size, const TileAt& tile_at) {
    const auto flag = [](const char* name) {
        return Properties{{{.name = name, .type = PropertyType::boolean, .number = 1}}};
    };
    TileMap map{.width = columns, .height = rows, .tile_width = tile_size, .tile_height = tile_size};
    map.tilesets.push_back({.tile_width = tile_size, .tile_height = tile_size, .tile_count = 2, .columns = 2});
    map.tilesets[0].tiles = {{.id = 0, .properties = flag("solid")}, {.id = 1, .properties = flag("one_way")}};
    std::vector<TileCell> cells;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) cells.push_back({tile_at(column, row)});
    }
    map.layers.push_back({.cells = TileGrid{columns, rows, cells}});
    return map;
}

TileMap filled_with(std::uint32_t tile, int columns, int rows, int tile_size) {
    return map_of(columns, rows, tile_size, [tile](int, int) { return tile; });
}

auto fields_of(const GridMove& move) {
    return std::tuple{move.box.x,   move.box.y,      move.hit_left,      move.hit_right,
                      move.hit_top, move.hit_bottom, move.started_inside};
}

/// A random map of 18 by 18 tiles, whole and cut into nine.
struct CutMap {
    CutMap(std::mt19937& random, float place) {
        whole = map_of(18, 18, 16,
                       [&](int, int) { return std::array{1U, 1U, 2U, 0U}[std::min<std::size_t>(random() % 11, 3)]; });
        for (int piece = 0; piece < 9; ++piece) {
            const glm::ivec2 first{piece % 3 * 6, piece / 3 * 6};
            pieces.push_back(map_of(6, 6, 16, [&](int column, int row) {
                return whole.layers[0].cells.at(first.x + column, first.y + row).gid();
            }));
        }
        for (std::size_t piece = 0; piece < 9; ++piece)
            placed.push_back({&pieces[piece], place + 96.F * glm::vec2{piece % 3, piece / 3}});
        std::swap(placed[0], placed[random() % 9]);
        grid = {.cell_size = {16, 16}, .columns = 18, .rows = 18, .origin = {place, place}};
    }

    [[nodiscard]] GridMove move_through_whole(const Rect& box, glm::vec2 motion, const TileRules& rules) const {
        return move_through(grid, box, motion,
                            [&](int column, int row) { return cell_kind(whole, column, row, rules); });
    }

    TileMap whole;
    CellGrid grid;
    std::vector<TileMap> pieces;
    std::vector<PlacedMap> placed;
};

TEST(PlacedMaps, AMapCutIntoPiecesStopsABoxExactlyAsTheWholeDoes) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        std::mt19937 random{seed};
        const float place = places[seed % places.size()];
        const CutMap cut{random, place};
        // Round numbers meet corners and joints exactly; the others are rounded.
        const float unit = std::array{4.F, 1.F, 0.13F}[seed % 3];
        const auto up_to = [&](float most) {
            return unit * static_cast<float>(random() % static_cast<std::uint32_t>(most / unit + 1));
        };
        Rect box;
        for (int step = 0; step < 150; ++step) {
            if (step % 15 == 0) box = {place + up_to(280), place + up_to(280), up_to(24), up_to(24)};
            const float speed = step % 5 == 0 ? 200.F : 12.F;
            const glm::vec2 motion{up_to(2 * speed) - speed, up_to(2 * speed) - speed};
            const TileRules rules{.drop_through = step % 7 == 0};
            const GridMove expected = cut.move_through_whole(box, motion, rules);
            ASSERT_EQ(fields_of(move_through_maps(cut.placed, {}, box, motion, rules)), fields_of(expected))
                << "seed " << seed << ", step " << step;
            if (unit >= 1 && box.width > 0 && box.height > 0) {
                const Rect probe{place + up_to(280), place + up_to(280), box.width, box.height};
                ASSERT_EQ(overlaps_maps(cut.placed, {}, probe),
                          overlaps_tiles(cut.whole, {probe.x - place, probe.y - place, probe.width, probe.height}));
            }
            box = expected.box;
        }
    }
}

/// Presses a box against a surface and slides it 100 steps along that.
void expect_smooth_slide(std::span<const PlacedMap> maps, std::span<const Rect> walls, Rect box, glm::vec2 along,
                         glm::vec2 press) {
    box = move_through_maps(maps, walls, box, press * 100.F).box;
    for (int step = 0; step < 100; ++step) {
        const GridMove move = move_through_maps(maps, walls, box, along + press);
        const GridMove expected{{box.x + along.x, box.y + along.y}, false, press.x > 0, false, press.y > 0};
        ASSERT_EQ(fields_of(move), fields_of(expected)) << "step " << step << " from " << box.x << ", " << box.y;
        box = move.box;
    }
}

TEST(PlacedMaps, ABoxSlidesOverTheJointsOfUnlikeMapsAndWalls) {
    const TileMap coarse = filled_with(1, 2, 2, 16);
    const TileMap ledge = filled_with(2, 3, 1, 10);
    const TileMap fine = filled_with(1, 5, 5, 7);
    for (const float place : {0.F, 0.3F, 1'000'000.F, -1'000'000.3F}) {
        for (const float size : {10.F, 10.3F, 10.27F, 17.72F}) {
            for (const float speed : {1.F, 1.0625F, 1.13F}) {
                SCOPED_TRACE(testing::Message{} << place << " " << size << " " << speed);
                const std::array floors{PlacedMap{&fine, {place + 62, place}}, PlacedMap{&coarse, {place, place}},
                                        PlacedMap{&ledge, {place + 32, place}}};
                const std::array beyond{Rect{place + 97, place, 1e9F, 1e9F}};
                expect_smooth_slide(floors, beyond, {place, place - 30, size, size}, {speed, 0}, {0, 0.27F});
                expect_smooth_slide(floors, beyond, {place + 115, place - 30, size, size}, {-speed, 0}, {0, 0.27F});

                const std::array sides{PlacedMap{&fine, {place, place + 32}}, PlacedMap{&coarse, {place, place}}};
                const std::array below{Rect{place, place + 67, 50, 500}};
                expect_smooth_slide(sides, below, {place - 30, place, size, size}, {0, speed}, {0.27F, 0});
                expect_smooth_slide(sides, below, {place - 30, place + 115, size, size}, {0, -speed}, {0.27F, 0});
            }
        }
    }
}

TEST(PlacedMaps, AWallStopsABoxAtAnySpeed) {
    for (const float place : places) {
        const std::array walls{Rect{place, place + 100, 50, 50}};
        const GridMove move = move_through_maps({}, walls, {place, place, 10, 10}, {0, 1e9F});
        EXPECT_EQ(fields_of(move), fields_of({.box = {place, place + 90}, .hit_bottom = true}));
        EXPECT_FALSE(overlaps_maps({}, walls, move.box));
        EXPECT_TRUE(overlaps_maps({}, walls, {place, place + 91, 10, 10}));
        EXPECT_EQ(move_through_maps({}, {}, move.box, {3, 4}).box, (Rect{place + 3, place + 94, 10, 10}));
    }
}

TEST(PlacedMaps, ABoxInAWallCanOnlyComeOut) {
    for (const float place : places) {
        const std::array walls{Rect{place, place, 100, 100}, Rect{place + 100, place, 100, 100}};
        const auto moved = [&](glm::vec2 from, glm::vec2 motion) {
            const GridMove move = move_through_maps({}, walls, {place + from.x, place + from.y, 10, 10}, motion);
            EXPECT_TRUE(move.started_inside);
            return glm::vec2{move.box.x - place, move.box.y - place} - from;
        };
        EXPECT_EQ(moved({2, 2}, {-5, -5}), glm::vec2(0, 0));
        EXPECT_EQ(moved({95, 50}, {5, 5}), glm::vec2(0, 0));
        EXPECT_EQ(moved({-7, 50}, {5, 5}), glm::vec2(0, 0));
        EXPECT_EQ(moved({-7, 50}, {-5, 0}), glm::vec2(-5, 0));
        EXPECT_EQ(moved({95, -7}, {0, -5}), glm::vec2(0, -5));
        EXPECT_TRUE(move_through_maps({}, walls, {place + 20, place - 7, 10, 10}, {0, 1}).hit_bottom);
    }
}

TEST(PlacedMaps, ABoxIsNotPushedOutOfATileIntoAWall) {
    const TileMap block = filled_with(1, 1, 1, 16);
    const std::array maps{PlacedMap{&block, {0, 0}}};
    const Rect box{12, 3, 4, 4};
    EXPECT_EQ(move_through_maps(maps, {}, box, {0, 0}).box, (Rect{16, 3, 4, 4}));
    EXPECT_EQ(move_through_maps(maps, std::array{Rect{16, -50, 100, 100}}, box, {0, 0}).box, (Rect{12, -4, 4, 4}));
}

}  // namespace
}  // namespace placed_maps_test
