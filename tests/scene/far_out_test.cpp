// Worlds of many levels, and cameras that are a long way from the origin.

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <set>

#include "draw/recording.hpp"
#include "scene/painted.hpp"
#include "support/rigs.hpp"

namespace scene_test {
namespace {

constexpr std::array far_places{0.F, 1e6F, -1e6F};

class FarOut : public Painted {
protected:
    /// Empties the world, and puts the top left corner of the view at (`at`, `at`).
    void start(float at) {
        world.clear();
        place = at;
        camera = world.spawn(Transform{{at, at}}, Camera{.screen_space = true});
    }

    Level& add_part(const TileMap& map, glm::vec2 position) {
        const Handle<TileMap> handle = assets.insert("part" + std::to_string(++parts), map);
        return world.get<Level>(
            world.spawn(Transform{place + position}, Level{.map = handle, .world_origin = glm::vec2{place}}));
    }

    /// One cell, with a tile of that picture, which may be larger.
    TileMap prop(std::string_view rows) {
        const Handle<Image> image = picture(rows);
        TileMap map = dots(1, 1);
        map.tilesets = {
            {.tile_width = image->width, .tile_height = image->height, .tile_count = 1, .columns = 1, .image = image}};
        add_tiles(map, {1}).name = "props";
        return map;
    }

    float place = 0;
    Entity camera;
    int parts = 0;
};

TEST_F(FarOut, TilesShareTheirEdgesToTheLastBitAcrossLevels) {
    TileMap map = dots(3, 1);
    map.tile_width = map.tilesets[0].tile_width = 24;
    map.tilesets[0].fit_to_grid = true;
    MapLayer& layer = add_tiles(map, {1, 1, 1});
    layer.look.offset = {0.3F, 0};
    layer.look.parallax = {0.7F, 1};
    for (const float at : far_places) {
        for (const float zoom : {0.77F, 1.37F, 2.9F}) {
            start(at);
            world.get<Camera>(camera) = {.zoom = zoom, .snap_to_pixels = false};
            for (const float x : {-144.F, -72.F, 0.F, 72.F}) add_part(map, {x, 0});
            list.reset();
            painter.paint(world, list, {.pixels = {1000, 10}});
            std::set<float> edges;
            for (const auto& quad : detail::DrawAccess::recording(list).primitives.all())
                edges.insert({quad.corners[0].x, quad.corners[1].x});
            EXPECT_EQ(edges.size(), 13U) << at << ' ' << zoom;
        }
    }
}

TEST_F(FarOut, OneLevelsGroundNeverCoversItsNeighboursProps) {
    TileMap left = prop("ggg");
    left.layers.insert(left.layers.begin(), MapLayer{});
    TileMap right = dots(3, 1);
    add_tiles(right, {1, 1, 1});
    for (const float at : far_places) {
        start(at);
        add_part(left, {0, 0});
        add_part(right, {1, 0});
        EXPECT_EQ(shot(4), "gggr");
    }
}

TEST_F(FarOut, TilesThatOverhangAreInTheSameOrderWhicheverLevelCameFirst) {
    const std::array<std::pair<TileMap, glm::vec2>, 3> props{
        {{prop("rr"), {0, 0}}, {prop("gg"), {1, 0}}, {prop("b/b"), {2, 1}}}};
    for (const float at : far_places) {
        for (std::array<std::size_t, 3> order{0, 1, 2}; std::ranges::next_permutation(order).found;) {
            for (const bool sorted : {false, true}) {
                start(at);
                for (const std::size_t which : order) {
                    Level& level = add_part(props[which].first, props[which].second);
                    if (sorted) level.y_sorted_layers = {"props"};
                }
                EXPECT_EQ(shot(3, 2), "rgb/..b");
            }
        }
    }
}

TEST_F(FarOut, ASpriteIsSortedAmongTheRowsOfTwoLevels) {
    for (const float at : far_places) {
        start(at);
        const Entity walker = block(blue, glm::vec2{at}, {1, 3});
        add_part(prop("g/g"), {0, 2}).y_sorted_layers = {"props"};
        add_part(prop("r"), {0, 0}).y_sorted_layers = {"props"};
        for (const auto& [depth, expected] :
             {std::pair{0.875F, "r/g/g"}, {1.F, "b/g/g"}, {2.875F, "b/g/g"}, {3.F, "b/b/b"}}) {
            world.get<Sprite>(walker).depth = at + depth;
            EXPECT_EQ(shot(1, 3), expected) << at << ' ' << depth;
        }
    }
}

TEST_F(FarOut, ParallaxLayersLineUpAsInOneMap) {
    const auto strip = [&](std::initializer_list<std::uint32_t> cells, bool scaling) {
        TileMap map = dots(static_cast<int>(cells.size()), 1);
        MapLayer& layer = add_tiles(map, cells);
        layer.look.parallax = {scaling ? 2 : 0.5F, 1};
        layer.parallax_scaling = scaling;
        map.parallax_origin = {4, 0};
        return map;
    };
    for (const bool scaling : {false, true}) {
        for (const float scroll : {-4.F, -1.F, 0.F}) {
            const auto look = [&] {
                world.get<Transform>(camera).position.x += scroll;
                return shot(12);
            };
            start(0);
            add_part(strip({1, 2, 3, 3, 2, 1, 1, 2}, scaling), {0, 0}).world_origin.reset();
            const std::string whole = look();
            EXPECT_NE(whole.find('b'), std::string::npos);
            for (const float at : far_places) {
                start(at);
                add_part(strip({1, 2, 3, 3}, scaling), {0, 0});
                add_part(strip({2, 1, 1, 2}, scaling), {4, 0});
                EXPECT_EQ(look(), whole) << at << ' ' << scaling << ' ' << scroll;
            }
        }
    }
}

TEST_F(FarOut, ARepeatingImageIsDrawnOnceWhicheverLevelsAreThere) {
    TileMap map = dots(4, 1);
    map.layers.push_back({.kind = LayerKind::image, .image = picture("rgb"), .repeat_x = true});
    map.layers[0].look.parallax = {0.5F, 1};
    for (const float at : far_places) {
        start(at);
        for (const float x : {4.F, 8.F, -4.F}) {
            // It is scrolled by half of the way from the world's origin to the middle of the view.
            add_part(map, {x, 0}).world_origin = glm::vec2{at - 600'000, at};
            EXPECT_EQ(shot(4), "brgb") << at << ' ' << x;
            EXPECT_EQ(renderer.stats().quads, 2U);
        }
    }
}

TEST_F(FarOut, CustomDrawingAndTheCameraViewStayInTheWorldsCoordinates) {
    start(1e6F);
    const auto draw = [](DrawList& into, const DrawingContext& given) {
        EXPECT_EQ(given.visible, (Rect{1e6F, 1e6F, 3, 1}));
        const glm::vec2 at = given.placement.translation;
        into.fill_rect({at.x, at.y, 1, 1}, {red});
    };
    world.spawn(Transform{{1e6F + 1, 1e6F}}, CustomDrawing{draw});
    EXPECT_EQ(shot(3), ".r.");
    EXPECT_EQ(camera_view(world, camera, {.pixels = {3, 1}}).transform.translation, glm::vec2{-1e6F});
}

TEST_F(FarOut, ASmoothedCameraReachesItsTargetAndStaysThere) {
    for (const float at : {1e6F, -1e6F}) {
        for (const float seconds : {0.05F, 0.5F}) {
            world.clear();
            const Entity hero = world.spawn(Transform{{at, at}});
            camera = world.spawn(Camera{.follow = hero, .follow_seconds = seconds});
            end_step(world, 0);
            const glm::vec2 goal = world.get<Transform>(hero).position += glm::vec2{40.3F, -7};
            float left = 41;
            for (int step = 0; step < 300; ++step) {
                begin_step(world);
                end_step(world, 1.F / 60);
                const float now = glm::distance(world.get<Transform>(camera).position, goal);
                ASSERT_TRUE(now < left || now == 0) << "it stalls " << now << " short, at step " << step;
                left = now;
            }
            EXPECT_EQ(left, 0);
        }
    }
}

TEST_F(FarOut, ModelsAndTheirShadowsLookAsAtTheOrigin) {
    const auto card = assets.insert("card", support::rigged_model(support::sliding_card()));
    const auto picture_at = [&](glm::vec3 at, float yaw, float shadow_distance) {
        world.clear();
        world.set_resource(
            Lighting{.sun_direction = {1, 0, -1}, .shadow_distance = shadow_distance, .shadow_map_size = 1024});
        Transform3d eye{.position = at + glm::vec3{0.25F, 0, 0.5F}};
        eye.set_angles(yaw);
        camera = world.spawn(eye, Camera3d{});
        world.spawn(Transform3d{.position = at, .scale = glm::vec3{0.43F}}, ModelInstance{card});
        const Entity mover =
            world.spawn(Transform3d{.position = at + glm::vec3{0, 0, 0.125F}, .scale = glm::vec3{0.1F}},
                        ModelInstance{.model = card, .tint = red}, ModelAnimator{.speed = 0});
        end_step(world, 0);
        begin_step(world);
        world.get<Transform3d>(camera).position.x += 1.F / 128;
        world.get<Transform3d>(mover).position.y += 3.F / 128;
        return capture({.pixels = {96, 96}}, 0.375F);
    };
    const auto differing = [](const Image& a, const Image& b) {
        return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0, std::plus{},
                                     std::not_equal_to{});
    };
    const glm::vec3 far_away{102'400, -102'400, 102'400};
    for (const float yaw : {0.3F, 0.41F, 0.52F}) {
        const Image plain = picture_at({0, 0, 0}, yaw, 0);
        EXPECT_EQ(differing(picture_at(far_away, yaw, 0), plain), 0) << yaw;
        // The shadow map's texels lie differently there, which shows along a shadow's edge.
        const Image shadowed = picture_at({0, 0, 0}, yaw, 1);
        EXPECT_GT(differing(shadowed, plain), 100) << yaw;
        EXPECT_LT(differing(picture_at(far_away, yaw, 1), shadowed), 60) << yaw;
    }
}

}  // namespace
}  // namespace scene_test
