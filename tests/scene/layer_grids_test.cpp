// Drawing and colliding with what LDtk's layers add: cells of their own size, extra tiles, IntGrids and clipping.

#include "scene/painted.hpp"

namespace scene_test {
namespace {

class LayerGrids : public Painted {
protected:
    /// Of 2 x 2 cells. Its tile 1 is red, green, blue and white, and its tile 2 black.
    TileMap squares(glm::ivec2 pixels) {
        TileMap map{.width = (pixels.x + 1) / 2,
                    .height = (pixels.y + 1) / 2,
                    .tile_width = 2,
                    .tile_height = 2,
                    .pixel_size = pixels};
        map.tilesets.push_back(
            {.tile_width = 2, .tile_height = 2, .tile_count = 2, .columns = 2, .image = picture("rgkk/bwkk")});
        return map;
    }

    Level& show(const TileMap& map, const ObjectSpawners& spawners = {}) {
        world.clear();
        return world.get<Level>(spawn_level(world, assets.insert("map", map), spawners));
    }

    /// One row of cells of that size.
    static MapLayer int_layer(int cell_size, const std::vector<int>& cells) {
        return {.name = "Collisions",
                .cell_size = {cell_size, cell_size},
                .int_grid = {
                    static_cast<int>(cells.size()), 1, cells, {{1, "dirt", "Ground", red}, {2, "ledge", "", green}}}};
    }
};

TEST_F(LayerGrids, ExtraTilesAreDrawnOverTheCellsInTheirOrderAndClippedToTheLevel) {
    TileMap map = squares({5, 2});
    add_tiles(map, {2, 0, 1U | 1U << 31U}).extra_tiles = {{.cell = {0, 0}, .offset = {-1, 1}, .tile = {1}, .order = 0},
                                                          {.cell = {1, 0}, .offset = {-1, 0}, .tile = {1}, .order = 2},
                                                          {.cell = {1, 0}, .tile = {2}, .order = 1}};
    show(map);
    EXPECT_EQ(shot(6, 3), "krgkg./gbwkw./......");
    world.spawn(Transform{{1, 0}}, Camera{.screen_space = true});
    EXPECT_EQ(shot(1, 2), "r/b");
}

TEST_F(LayerGrids, ATilesOpacityIsItsOwn) {
    TileMap map = squares({6, 2});
    add_tiles(map, {2}).extra_tiles = {{.cell = {1, 0}, .tile = {2}, .opacity = 0.5F},
                                       {.cell = {2, 0}, .tile = {2}, .order = 1}};
    show(map);
    const Image drawn = capture({.pixels = {6, 1}});
    EXPECT_EQ(drawn.at(0, 0).a, 255);
    EXPECT_NEAR(drawn.at(2, 0).a, 128, 1);
    EXPECT_EQ(drawn.at(4, 0).a, 255);
}

TEST_F(LayerGrids, ALayerHasItsOwnCellSize) {
    TileMap map = squares({4, 2});
    map.tile_width = map.tile_height = 4;
    map.layers.push_back({.cells = TileGrid{2, 1, {{0}, {1}}}, .cell_size = {2, 2}});
    show(map);
    EXPECT_EQ(shot(4, 2), "..rg/..bw");
}

TEST_F(LayerGrids, AnIntGridWithNoTilesShowsOnlyAsInAnEditor) {
    TileMap map = squares({4, 1});
    map.layers.push_back(int_layer(1, {1, 1, 0, 2}));
    Level& level = show(map);
    EXPECT_EQ(shot(4), "....");
    level.objects = ShowObjects::all;
    EXPECT_EQ(shot(4), "rr.g");
}

TEST_F(LayerGrids, ABackgroundIsCroppedAndScaledOrRepeatedWithinTheLevel) {
    TileMap map = squares({5, 1});
    map.layers.push_back(
        {.kind = LayerKind::image, .image = picture("rgbw"), .image_source = {1, 0, 3, 1}, .image_scale = {2, 1}});
    show(map);
    EXPECT_EQ(shot(7), "ggbbw..");
    map.layers[0].repeat_x = map.layers[0].repeat_y = true;
    show(map);
    EXPECT_EQ(shot(7, 2), "rgbwr../.......");
}

TEST_F(LayerGrids, ParallaxCanAlsoScaleALayer) {
    TileMap map = squares({4, 2});
    MapLayer& layer = add_tiles(map, {2, 2});
    layer.look.parallax = {0.5F, 0.5F};
    layer.parallax_scaling = true;
    show(map);
    // The middle of the view, (4, 2), moves it by half of that.
    EXPECT_EQ(shot(8, 4), "......../..kk..../......../........");
}

TEST_F(LayerGrids, AnObjectsTileLooksTheSameDrawnByItsLevelOrSpawned) {
    const MapObject door{.class_name = "Door",
                         .shape = ObjectShape::tile,
                         .position = {5, 2},
                         .size = {5, 2},
                         .anchor = {1, 1},
                         .tile = {1}};
    const auto expect_both = [&](const MapObject& object, std::string_view expected) {
        TileMap map = squares({5, 2});
        map.layers.push_back({.kind = LayerKind::objects, .objects = {object}});
        show(map);
        EXPECT_EQ(shot(5, 2), expected);
        show(map, {{"Door", {}}});
        EXPECT_EQ(shot(5, 2), expected);
    };
    MapObject object = door;
    object.tile_size = {2, 2};
    expect_both(object, "...rg/...bw");
    object = door;
    object.tile_borders = glm::vec4{0};
    expect_both(object, "rgrgr/bwbwb");
    object.tile_borders = {1, 0, 0, 0};
    expect_both(object, "rgggg/bwwww");
}

TEST_F(LayerGrids, RulesNameAnIntGridsValuesGroupsOrLayer) {
    TileMap map = squares({8, 2});
    map.layers.push_back(int_layer(2, {0, 1, 2, 3}));
    const auto kinds = [&](const TileRules& rules) {
        std::string row;
        for (int column = 0; column < 4; ++column) {
            const GridCell kind = cell_kind(map, column, 0, rules);
            row += kind == GridCell::solid ? '#' : kind == GridCell::one_way ? '-' : '.';
        }
        return row;
    };
    EXPECT_EQ(kinds({}), "....");
    EXPECT_EQ(kinds({.solid = "Dirt"}), ".#..");
    EXPECT_EQ(kinds({.solid = "ledge, ground"}), ".##.");
    EXPECT_EQ(kinds({.solid = "Collisions", .one_way = "ledge"}), ".#-#");
    EXPECT_EQ(kinds({.solid = "Collisions", .one_way = "ledge", .drop_through = true}), ".#.#");
    EXPECT_EQ(kinds({.solid = "", .one_way = ","}), "....");
}

TEST_F(LayerGrids, EachLayerStopsABoxAtItsOwnCells) {
    TileMap map = squares({40, 8});
    map.layers.push_back(int_layer(8, {1, 0, 0, 0, 0}));
    map.layers.push_back(int_layer(5, {0, 0, 0, 0, 0, 0, 0, 1}));
    map.layers[1].look.offset = {-2, 0};
    const TileRules rules{.solid = "dirt"};
    const Rect box{20, 0, 1, 1};
    EXPECT_EQ(move_through(map, box, {-100, 0}, rules).box.x, 8);
    EXPECT_EQ(move_through(map, box, {100, 0}, rules).box.x, 32);
    EXPECT_TRUE(overlaps_tiles(map, {7, 7, 1, 1}, rules));
    EXPECT_FALSE(overlaps_tiles(map, {8, 0, 25, 8}, rules));
    EXPECT_EQ(cell_kind(map, 3, 3, rules), GridCell::solid);
    EXPECT_EQ(cell_kind(map, 4, 3, rules), GridCell::empty);
}

TEST_F(LayerGrids, RulesNameEnumTagsAsTheyDoValuesButTiledsPropertiesExactly) {
    TileMap map = squares({4, 2});
    map.tilesets[0].tiles = {
        {.id = 0, .properties = {{{.name = "Solid", .type = PropertyType::boolean, .number = 1}}}},
        {.id = 1, .properties = {{{.name = "Ledge", .type = PropertyType::boolean, .number = 1}}}}};
    add_tiles(map, {1, 2});
    const TileRules lists{.solid = "dirt,Solid,Ledge", .one_way = "rope,ledge"};
    EXPECT_EQ(cell_kind(map, 0, 0), GridCell::solid);
    EXPECT_EQ(cell_kind(map, 1, 0), GridCell::empty);
    EXPECT_EQ(cell_kind(map, 0, 0, lists), GridCell::solid);
    EXPECT_EQ(cell_kind(map, 1, 0, lists), GridCell::one_way);
    map.pixel_size.reset();
    EXPECT_EQ(cell_kind(map, 0, 0), GridCell::empty);
    EXPECT_EQ(cell_kind(map, 1, 0, lists), GridCell::empty);
}

TEST_F(LayerGrids, AnyTileOfAStackCanMakeItsCellSolid) {
    TileMap map = squares({6, 2});
    map.tilesets[0].tiles.push_back(
        {.id = 1, .properties = {{{.name = "solid", .type = PropertyType::boolean, .number = 1}}}});
    add_tiles(map, {1, 1, 1}).extra_tiles = {{.cell = {2, 0}, .tile = {1}}, {.cell = {2, 0}, .tile = {2}, .order = 1}};
    EXPECT_EQ(move_through(map, {0, 0, 1, 1}, {10, 0}).box.x, 3);
}

}  // namespace
}  // namespace scene_test
