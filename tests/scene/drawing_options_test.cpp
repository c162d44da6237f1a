#include <climits>

#include <gmock/gmock.h>

#include "scene/painted.hpp"

namespace scene_test {
namespace {

using DrawingOptions = Painted;

TEST_F(DrawingOptions, SpritesFlashInOneDrawCall) {
    const Handle<Image> image = picture("r.");
    world.spawn(Sprite{.image = image, .origin = {0, 0}, .flash = {}});
    world.spawn(Transform{{2, 0}}, Sprite{.image = image, .origin = {0, 0}});
    world.get<Sprite>(block(red, {4, 0})).flash = blue;
    EXPECT_EQ(shot(5), "w.r.b");
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(DrawingOptions, ANinePatchKeepsItsCornersAndStretchesOrRepeatsTheRest) {
    const Entity panel = world.spawn(Sprite{.image = picture("rgbw/kmmk/wbgr"), .size = {6, 4}, .origin = {0, 0}},
                                     NinePatch{1, 1, 1, 1});
    EXPECT_EQ(shot(6, 4), "rggbbw/kmmmmk/kmmmmk/wbbggr");
    world.add(panel, Tiling{});
    EXPECT_EQ(shot(6, 4), "rgbgbw/kmmmmk/kmmmmk/wbgbgr");
}

TEST_F(DrawingOptions, TilingRepeatsASourceFromAnOffsetAndFlipsWithTheSprite) {
    const Entity strip =
        world.spawn(Sprite{.image = picture("krgbk"), .source = {1, 0, 3, 1}, .size = {7, 1}, .origin = {0, 0}},
                    Tiling{.offset = {-1, 0}});
    EXPECT_EQ(shot(8), "brgbrgb.");
    world.get<Tiling>(strip) = {.scale = {2, 1}};
    world.get<Sprite>(strip).flip_x = true;
    world.get<Transform>(strip).position.x = 7;
    EXPECT_EQ(shot(8), "rbbggrr.");
}

TEST_F(DrawingOptions, AFrameThatIsStoredRotatedAnyWayIsUprightAndSoIsItsNinePatch) {
    const std::array stored{
        std::pair{"kr/mg/wb", SheetFrame{.source = {0, 0, 2, 3}, .rotated = true, .size = {3, 2}}},
        std::pair{"rwmk/rbgr", SheetFrame{.source = {1, 0, 3, 2}, .size = {3, 2}, .upside_down = true}},
        std::pair{"rr/bw/gm/rk",
                  SheetFrame{.source = {0, 1, 2, 3}, .rotated = true, .size = {3, 2}, .upside_down = true}}};
    for (const auto& [pixels, frame] : stored) {
        const auto sheet = assets.insert(pixels, SpriteSheet{.image = picture(pixels), .frames = {frame}});
        const Entity panel = world.spawn(Sprite{.origin = {0, 0}}, Animation{.sheet = sheet});
        EXPECT_EQ(shot(3, 2), "rgb/kmw") << pixels;
        world.get<Sprite>(panel).size = {5, 3};
        world.add(panel, NinePatch{.left = 1, .top = 1, .right = 1});
        EXPECT_EQ(shot(5, 3), "rgggb/kmmmw/kmmmw") << pixels;
        world.despawn(panel);
    }
}

TEST_F(DrawingOptions, ASpriteShowsATargetToEveryCameraButTheOneThatDrawsIt) {
    const RenderTarget mirror{{2, 1}};
    world.spawn(Camera{.screen_space = true, .background = blue, .target = mirror});
    block(red, {0, 0});
    world.spawn(Transform{{1, 0}}, Sprite{.origin = {0, 0}}, SpriteTarget{mirror});
    EXPECT_EQ(shot(4), "rrb.");
}

TEST_F(DrawingOptions, ACallbackSortsAmongSpritesUnderEachCamera) {
    block(red, {0, 0}, {3, 1});
    std::vector<float> lefts;
    const auto draw = [&](DrawList& into, const DrawingContext& told) {
        lefts.push_back(told.visible.x);
        into.fill_rect(told.placement.bounds({0, 0, 2, 1}), {.color = green});
        into.set_view({.transform = Affine::move({100, 100})});
    };
    world.spawn(Transform{{1, 0}}, CustomDrawing{.draw = draw});
    block(blue, {2, 0});
    world.spawn(Camera{.viewport = {0, 0, 0.5F, 1}, .screen_space = true});
    world.spawn(Transform{{1, 0}}, Camera{.viewport = {0.5F, 0, 0.5F, 1}, .screen_space = true, .order = 1});
    EXPECT_EQ(shot(6), "rgbgb.");
    EXPECT_THAT(lefts, testing::ElementsAre(0, 1));
}

TEST_F(DrawingOptions, AGroupHidesTintsAndOrdersAFamily) {
    const Entity body = block({}, {0, 0}, {2, 1});
    const Entity hat = block({}, {1, 0}, {2, 1}, 9);
    ASSERT_TRUE(world.set_parent(hat, body));
    block(blue, {2, 0}, {1, 1}, 1);
    world.add(body, DrawGroup{.tint = red, .sort_together = false});
    EXPECT_EQ(shot(3), "rrr");
    world.get<DrawGroup>(body).sort_together = true;
    EXPECT_EQ(shot(3), "rrb");
    world.get<Sprite>(body).layer = 2;
    world.get<DrawGroup>(body).flash = green;
    EXPECT_EQ(shot(3), "ggg");
    world.get<DrawGroup>(body).visible = false;
    EXPECT_EQ(shot(3), "..b");
}

TEST_F(DrawingOptions, AGroupWithNoPlaceOfItsOwnLeavesItsMembersInTheirLayers) {
    world.spawn(Transform{{500, 500}}, Camera{});
    const Entity menu = world.spawn(DrawGroup{.tint = green});
    ASSERT_TRUE(world.set_parent(block({}, {0, 0}, {1, 1}, hud_layer), menu));
    EXPECT_EQ(shot(2), "g.");
}

TEST_F(DrawingOptions, ACallbackOnAFollowedEntityDrawsInTheWorldWhileThatMoves) {
    const auto draw = [](DrawList& into, const DrawingContext& told) {
        EXPECT_TRUE(told.visible.contains(101, 0));
        EXPECT_EQ(told.placement.translation.x, 102);
        into.fill_rect({101, 0, 1, 1}, {.color = red});
    };
    const Entity hero = world.spawn(Transform{{100, 0}}, CustomDrawing{.draw = draw});
    world.spawn(Camera{.follow = hero, .follow_offset = {0, 0.5F}});
    begin_step(world);
    world.get<Transform>(hero).position.x += 2;
    end_step(world, 1);
    EXPECT_EQ(shot(4), ".r..");
}

TEST_F(DrawingOptions, TilesAndObjectsOfAYSortedLayerSortAmongSprites) {
    TileMap map = dots(1, 3);
    map.tilesets[0].tiles.push_back({.id = 1});
    map.tilesets[0].tiles[0].properties = {{{.name = "y_sort_offset", .type = PropertyType::integer, .number = 5}}};
    add_tiles(map, {1, 2, 1}).name = "walls";
    map.layers.push_back({.kind = LayerKind::objects, .name = "props"});
    for (const float y : {1.F, 3.F}) {
        map.layers[1].objects.push_back(
            {.shape = ObjectShape::tile, .position = {1, y}, .size = {1, 1}, .anchor = {0, 1}, .tile = {3}});
    }
    const Entity level = spawn_level(world, assets.insert("map", std::move(map)));
    world.get<Sprite>(block({}, {0, 0}, {2, 3})).depth = 2.5F;
    EXPECT_EQ(shot(2, 3), "ww/ww/ww");
    world.get<Level>(level).y_sorted_layers = {"walls", "props"};
    EXPECT_EQ(shot(2, 3), "ww/gw/rb");
}

TEST_F(DrawingOptions, MapLayersMultiplyAndScreen) {
    TileMap map = dots(2, 1);
    add_tiles(map, {1, 1});
    add_tiles(map, {2, 0}).blend_mode = "multiply";
    add_tiles(map, {0, 3}).blend_mode = "screen";
    spawn_level(world, assets.insert("map", std::move(map)));
    EXPECT_EQ(shot(2), "km");
}

}  // namespace
}  // namespace scene_test
