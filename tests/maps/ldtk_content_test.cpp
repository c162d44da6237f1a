// What is in one LDtk level.

#include "maps/ldtk.hpp"
#include "maps/maps.hpp"

namespace kitloft::test::ldtk {
namespace {

using testing::FieldsAre;

struct LdtkContent : Tiled {
    Handle<TileMap> cave(const std::string& text) {
        assets.free_unused();
        write("maps/w.ldtk", text);
        write("maps/t.png", blank_png(32, 32));
        Handle<TileMap> handle = assets.load_now<TileMap>("maps/w.ldtk#Cave");
        EXPECT_TRUE(handle.ready()) << handle.error()->message;
        return handle;
    }
};

TEST_F(LdtkContent, LayersComeFromBackToFrontWithTheirLooks) {
    const Handle<TileMap> map = cave(project(
        level(
            "Cave",
            entity_layer("", R"("__identifier": "Front", "layerDefUid": 7,)") + "," +
                tile_layer("", R"("visible": false, "__opacity": 0.5, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2,)"),
            R"("pxWid": 21, "__bgColor": "#102030", "bgRelPath": "t.png",
                 "__bgPos": {"topLeftPx": [1, 2], "scale": [2, 3], "cropRect": [4, 5, 6, 7]},)"),
        R"("layers": [{"uid": 2, "parallaxFactorX": 0.25, "parallaxFactorY": -0.5}])"));
    EXPECT_EQ(map->bounds(), (Rect{0, 0, 21, 16}));
    EXPECT_EQ(glm::ivec2(map->width, map->height), glm::ivec2(3, 2));
    EXPECT_EQ(map->background, (Color{0x10, 0x20, 0x30, 255}));
    ASSERT_EQ(map->layers.size(), 3U);
    const MapLayer& backdrop = map->layers[0];
    EXPECT_EQ(backdrop.image.path(), "maps/t.png");
    EXPECT_EQ(backdrop.image_source, (Rect{4, 5, 6, 7}));
    EXPECT_EQ(backdrop.image_scale, glm::vec2(2, 3));
    EXPECT_EQ(backdrop.look.offset, glm::vec2(1, 2));
    EXPECT_THAT(map->layers[1].look, FieldsAre(false, 0.5F, Color{}, glm::vec2(3, -2), glm::vec2(0.75F, 1.5F)));
    EXPECT_TRUE(map->layers[1].parallax_scaling);
    EXPECT_EQ(map->layers[2].name, "Front");
    EXPECT_EQ(map->layers[2].kind, LayerKind::objects);
}

TEST_F(LdtkContent, ATileIsInTheCellsOnlyIfItFillsOneAndNothingIsUnderIt) {
    const Handle<TileMap> map =
        cave(project(level("Cave", layer("AutoLayer", R"("autoLayerTiles": [)" + tile(0, 0, 1, R"("f": 1,)") + "," +
                                                          tile(0, 0, 2, R"("f": 2,)") + "," + tile(13, 0, 3) + "," +
                                                          tile(8, 0, 4) + "," + tile(0, 8, 5, R"("a": 0.5,)") + "," +
                                                          tile(8, 8, 6) + "," + tile(-8, 0, 7) + "],"))));
    const MapLayer& tiles = map->layers[0];
    EXPECT_EQ(tiles.cells.at(0, 0).raw, 0x80000002U);
    EXPECT_EQ(tiles.cells.at(1, 1).raw, 7U);
    EXPECT_TRUE(tiles.cells.at(1, 0).empty());
    EXPECT_THAT(tiles.extra_tiles, ElementsAre(FieldsAre(glm::ivec2(-1, 0), glm::vec2(0, 0), TileCell{8}, 1, 4),
                                               FieldsAre(glm::ivec2(0, 0), glm::vec2(0, 0), TileCell{0x40000003}, 1, 0),
                                               FieldsAre(glm::ivec2(1, 0), glm::vec2(0, 0), TileCell{5}, 1, 2),
                                               FieldsAre(glm::ivec2(2, 0), glm::vec2(-3, 0), TileCell{4}, 1, 1),
                                               FieldsAre(glm::ivec2(0, 1), glm::vec2(0, 0), TileCell{6}, 0.5F, 3)));
    EXPECT_EQ(tiles.extra_tiles_at(2, 0).size(), 1U);
    EXPECT_TRUE(tiles.extra_tiles_at(1, 1).empty());
}

TEST_F(LdtkContent, ASmallerTileLiesAtThePivotOfItsCellAndIsMirroredWithIt) {
    const Handle<TileMap> map =
        cave(project(level("Cave", tile_layer(tile(0, 0, 0) + "," + tile(8, 0, 0, R"("f": 3,)"))),
                     R"("layers": [{"uid": 2, "tilePivotY": 1}], "tilesets": [)" + tileset({}, 2) + "]"));
    ASSERT_EQ(map->layers[0].extra_tiles.size(), 2U);
    EXPECT_EQ(map->layers[0].extra_tiles[0].offset, glm::vec2(0, 6));
    EXPECT_EQ(map->layers[0].extra_tiles[1].offset, glm::vec2(6, 0));
}

TEST_F(LdtkContent, ALevelHasOnlyTheTilesetsThatItUsesWithTheirSpacingTagsAndData) {
    const std::string other =
        R"({"uid": 9, "identifier": "Other", "relPath": "t.png", "tileGridSize": 8, "padding": 1, "spacing": 2,
        "pxWid": 32, "pxHei": 32,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [4, 0]}, {"enumValueId": "Wet", "tileIds": [4]}],
        "customData": [{"tileId": 4, "data": "a\nb"}]})";
    const Handle<TileMap> map =
        cave(project(level("Cave", tile_layer(tile(0, 0, 4), R"("__tilesetDefUid": 9,)")),
                     R"("tilesets": [)" + tileset(R"("relPath": "unused.png",)") + "," + other + "]"));
    ASSERT_EQ(map->tilesets.size(), 1U);
    const TileCell cell = map->layers[0].cells.at(0, 0);
    EXPECT_EQ(cell.gid(), 21U);
    EXPECT_EQ(map->find_tileset(cell)->picture(4).source, (Rect{11, 11, 8, 8}));
    const Properties& notes = map->find_tile(cell)->properties;
    EXPECT_TRUE(notes.boolean("Solid") && notes.boolean("Wet"));
    EXPECT_EQ(notes.text("data"), "a\nb");
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(LdtkContent, ATileThatItsTilesetLacksIsKeptUndrawnWithAWarning) {
    const Handle<TileMap> map = cave(project(level("Cave", tile_layer(tile(0, 0, 16)))));
    const TileCell cell = map->layers[0].cells.at(0, 0);
    EXPECT_FALSE(cell.empty());
    EXPECT_EQ(map->tilesets[0].picture(cell.gid() - 1).image, nullptr);
    EXPECT_THAT(
        warnings,
        ElementsAre(HasSubstr(R"(maps/w.ldtk:3: layer "Layer" of "Cave" has tiles that its tileset does not)")));
}

TEST_F(LdtkContent, AnIntGridHasItsValuesWithTheirNamesAndItsOwnCellSize) {
    const Handle<TileMap> map = cave(project(
        level("Cave", tile_layer("") + "," + layer("IntGrid", R"("__gridSize": 4, "intGridCsv": [0, 2, 0, 0, 0, 1],)")),
        R"("layers": [{"uid": 2, "intGridValuesGroups": [{"uid": 1, "identifier": "Wet"}], "intGridValues": [
            {"value": 2, "identifier": "water", "color": "#0000FF", "groupUid": 1},
            {"value": 1, "identifier": null}]}])"));
    EXPECT_EQ(map->tile_width, 8);
    EXPECT_EQ(map->layers[0].cell_size, glm::ivec2(4, 4));
    const IntGrid& grid = map->layers[0].int_grid;
    EXPECT_THAT((std::array{grid.at(1, 0), grid.at(2, 1), grid.at(3, 0), grid.at(-1, 1)}), ElementsAre(2, 1, 0, 0));
    EXPECT_THAT(*grid.find_value(2), FieldsAre(2, "water", "Wet", Color{0, 0, 255, 255}));
    EXPECT_EQ(grid.find_value(1)->name, "");
    EXPECT_EQ(grid.find_value(0), nullptr);
}

TEST_F(LdtkContent, FieldsOfEveryTypeBecomeProperties) {
    const std::string fields = field("i", "Int", "-3") + "," + field("f", "Float", "1.5") + "," +
                               field("b", "Bool", "true") + "," + field("s", "Multilines", R"("a\nb")") + "," +
                               field("c", "Color", R"("#FF8000")") + "," + field("e", "LocalEnum.Item", R"("Key")") +
                               "," + field("file", "FilePath", R"("../a.txt")") + "," +
                               field("p", "Point", R"({"cx": 1, "cy": 2})") + "," + field("unset", "Int", "null") +
                               "," + field("t", "Tile", R"({"tilesetUid": 1, "x": 8, "y": 0, "w": 16, "h": 8})") + "," +
                               field("list", "Array<ExternEnum.Mood>", R"(["Calm", null])");
    const Handle<TileMap> map =
        cave(project(level("Cave", entity_layer(entity("Chest", "a", 0, fields), R"("__pxTotalOffsetX": 100,)"),
                           R"("fieldInstances": [)" + fields + "],")));
    for (const Properties* properties : {&std::as_const(*map).properties, &map->find_object("Chest")->properties}) {
        EXPECT_EQ(properties->integer("i"), -3);
        EXPECT_EQ(properties->number("f"), 1.5F);
        EXPECT_TRUE(properties->boolean("b"));
        EXPECT_EQ(properties->text("s"), "a\nb");
        EXPECT_EQ(properties->color("c"), (Color{255, 128, 0, 255}));
        EXPECT_EQ(properties->text("e"), "Key");
        EXPECT_EQ(properties->find("e")->custom_type, "Item");
        EXPECT_EQ(properties->text("file"), "a.txt");
        EXPECT_EQ(properties->find("p")->members.number("x"), properties == &map->properties ? 12 : 112);
        EXPECT_EQ(properties->find("p")->members.number("y"), 20);
        EXPECT_EQ(properties->find("unset"), nullptr);
        EXPECT_EQ(properties->find("t")->members.text("image"), "maps/t.png");
        EXPECT_EQ(properties->find("t")->members.find("source")->members.number("width"), 16);
        EXPECT_THAT(properties->find("list")->members.items,
                    ElementsAre(testing::Field(&Property::text, "Calm"), testing::Field(&Property::text, "")));
    }
}

TEST_F(LdtkContent, AnArrayOfAnyLengthIsReadWhole) {
    std::string numbers = "0";
    for (int number = 1; number < 5000; ++number) numbers += ',' + to_string(number);
    const Handle<TileMap> map =
        cave(project(level("Cave", entity_layer(entity("A", "a", 0, field("n", "Array<Int>", '[' + numbers + ']'))))));
    const std::vector<Property>& items = map->find_object("A")->properties.find("n")->members.items;
    ASSERT_EQ(items.size(), 5000U);
    EXPECT_EQ(items.back().number, 4999);
}

TEST_F(LdtkContent, AReferenceGivesAnIdInItsOwnLevelAndAPathToAnother) {
    const std::string fields =
        field("near", "EntityRef", reference("b")) + "," +
        field("far", "Array<EntityRef>", '[' + reference("c", "Hall") + ',' + reference("a") + ']');
    const Handle<TileMap> map =
        cave(project(level("Cave", entity_layer(entity("Lever", "a", 0, fields) + "," + entity("Door", "b"))) + "," +
                     level("Hall")));
    const MapObject& lever = *map->find_object("Lever");
    EXPECT_EQ(map->find_object(lever.properties.integer("near"))->iid, "b");
    const std::vector<Property>& others = lever.properties.find("far")->members.items;
    EXPECT_EQ(others[0].number, 0);
    EXPECT_EQ(others[0].members.text("iid"), "c");
    EXPECT_EQ(others[0].members.text("map"), "maps/w.ldtk#Hall");
    EXPECT_EQ(others[1].number, lever.id);
}

TEST_F(LdtkContent, AnEntityHasItsPivotTagsAndTileInEachRenderMode) {
    struct Mode {
        const char* name;
        Rect source;
        std::optional<glm::vec2> size{};
        std::optional<glm::vec4> borders{};
    };
    const Rect whole{8, 0, 8, 16};
    for (const Mode& mode :
         {Mode{"Stretch", whole}, Mode{"FitInside", whole, {{4, 8}}}, Mode{"Cover", {8, 12, 8, 4}},
          Mode{"FullSizeCropped", {8, 8, 8, 8}, {{8, 8}}}, Mode{"FullSizeUncropped", whole, {{8, 16}}},
          Mode{"Repeat", whole, {}, {{0, 0, 0, 0}}}, Mode{"NineSlice", whole, {}, {{4, 1, 2, 3}}}}) {
        SCOPED_TRACE(mode.name);
        const std::string door = replaced(
            entity("Door", "a", 5), R"("defUid")",
            R"("__tags": ["solid", "wood"], "__tile": {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 16}, "defUid")");
        const Handle<TileMap> map =
            cave(project(level("Cave", entity_layer(door)),
                         R"("tilesets": [)" + tileset() +
                             R"(], "entities": [{"uid": 3, "tileOpacity": 0.5, "nineSliceBorders": [1, 2, 3, 4],
                "tileRenderMode": ")" +
                             mode.name + R"("}])"));
        const MapObject& object = map->layers[0].objects.at(0);
        EXPECT_EQ(object.class_name, "Door");
        EXPECT_EQ(object.position, glm::vec2(5, 16));
        EXPECT_EQ(object.size, glm::vec2(16, 8));
        EXPECT_EQ(object.anchor, glm::vec2(0.5F, 1));
        EXPECT_EQ(object.opacity, 0.5F);
        EXPECT_THAT(object.tags, ElementsAre("solid", "wood"));
        EXPECT_EQ(map->find_tile(object.tile)->image.path(), "maps/t.png");
        EXPECT_EQ(map->find_tile(object.tile)->source, mode.source);
        EXPECT_EQ(object.tile_size, mode.size);
        EXPECT_EQ(object.tile_borders, mode.borders);
    }
}

TEST_F(LdtkContent, Version09HasNoIidsAndSpellsTilesAndNeighboursInItsOwnWay) {
    const std::string coin = replaced(entity("Coin", "", 4), R"("defUid")",
                                      R"("__tile": {"tilesetUid": 1, "srcRect": [8, 0, 8, 8]}, "defUid")");
    const Handle<TileMap> map = cave(project(
        level("Cave", entity_layer(coin), R"("iid": null, "uid": 0, "__neighbours": [{"levelUid": 5, "dir": "e"}],)") +
            "," + level("Hall", {}, R"("iid": null, "uid": 5, "worldX": 24, "worldY": -8,)"),
        R"("tilesets": [)" + tileset() + "]", R"("jsonVersion": "0.9.3",)"));
    EXPECT_EQ(map->layers[0].objects[0].iid, "Coin@4,16");
    EXPECT_EQ(map->find_tile(map->layers[0].objects[0].tile)->source, (Rect{8, 0, 8, 8}));
    EXPECT_THAT(map->neighbours, ElementsAre(FieldsAre("maps/w.ldtk#Hall", "e", glm::ivec2(24, -8))));
}

}  // namespace
}  // namespace kitloft::test::ldtk
