// Neighbouring levels, near the origin and a million pixels from it, through every renderer.

#include <algorithm>
#include <random>
#include <vector>

#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>

#include "draw/renderer_suite.hpp"
#include "draw_sdl/any_renderer.hpp"

namespace drawing_test {
namespace {

class FarPicture : public AnyRenderer, protected Pictures {
protected:
    FarPicture() {
        constexpr int side = 12;
        TileMap map{.width = side, .height = side, .tile_width = 4, .tile_height = 4};
        map.tilesets.push_back({.tile_width = 4, .tile_height = 4, .tile_count = 2, .columns = 2, .image = tiles});
        std::vector<TileCell> cells(std::size_t{side} * side);
        for (std::uint32_t at = 0; at < cells.size(); ++at) cells[at] = {1 + at % 5 % 2};
        map.layers.push_back({.cells = TileGrid{side, side, cells}});
        region = assets->insert("region", map);
    }

    /// Four levels that meet at `place`, and a camera near there.
    void build(World& world, float place, glm::vec2 camera_offset, const Camera& camera) const {
        for (const glm::vec2 corner : {glm::vec2{0, 0}, {-48, 0}, {0, -48}, {-48, -48}})
            world.spawn(Transform{place + corner}, Level{region});
        world.spawn(Transform{place + camera_offset}, camera);
    }

    Image drawn(World& world, float fraction = 1) {
        DrawList list;
        painter.paint(world, list, {.pixels = {48, 48}}, fraction);
        return *renderer->capture(list, {48, 48});
    }

    Handle<Image> tiles = add("rgrgbyby grrgybby rggrbyyb ggrryybb");
    Handle<TileMap> region;
    Painter painter;
};

INSTANTIATE_TEST_SUITE_P(, FarPicture, testing::Values("gl", "opengl", "software"));

TEST_P(FarPicture, IsTheOneAtTheOriginAlsoBetweenSteps) {
    std::mt19937 random{3};
    const auto sixteenths = [&] { return glm::vec2{random() % 96, random() % 96} / 16.F - 3.F; };
    for (const float zoom : {0.625F, 1.F, 1.375F, 3.F, 7.25F, 20.F}) {
        for (const bool snaps : {false, true}) {
            const glm::vec2 offset = sixteenths();
            const glm::vec2 motion = sixteenths();
            const glm::vec2 sprite = sixteenths();
            const auto picture_at = [&](float place) {
                World world;
                build(world, place, offset, {.zoom = zoom, .snap_to_pixels = snaps});
                const Entity walker =
                    world.spawn(Transform{place + sprite}, Sprite{.image = tiles, .size = {3.3F, 1.7F}});
                world.spawn(Transform{place - sprite}, Text{.text = "l"});
                end_step(world, 0);
                begin_step(world);
                world.get<Transform>(main_camera(world)).position += motion;
                world.get<Transform>(walker).position -= motion;
                return drawn(world, 0.296875F);
            };
            const std::string at_origin = text_of(picture_at(0));
            EXPECT_EQ(text_of(picture_at(1e6F)), at_origin) << zoom << ' ' << snaps;
            EXPECT_EQ(text_of(picture_at(-1e6F)), at_origin) << zoom << ' ' << snaps;
        }
    }
}

TEST_P(FarPicture, HasNoCrackAndKeepsSpritesOnTheirTiles) {
    std::mt19937 random{4};
    const auto any = [&](float least, float most) {
        return least + (most - least) * static_cast<float>(random() % 10'000) / 10'000;
    };
    for (int round = 0; round < 40; ++round) {
        const float place = round % 2 == 0 ? 1e6F : -1e6F;
        const float zoom = any(0.9F, 9);
        World world;
        build(world, place, {any(-2, 2), any(-2, 2)}, {.zoom = zoom, .snap_to_pixels = round % 4 < 2});
        const Image ground = drawn(world);
        EXPECT_EQ(std::ranges::count(ground.pixels, color('.')), 0) << "round " << round;
        // It is a copy of the tile below it.
        world.spawn(Transform{{place, place}}, Sprite{.image = tiles, .source = {0, 0, 4, 4}, .origin = {0, 0}});
        EXPECT_EQ(text_of(drawn(world)), text_of(ground)) << "round " << round;
    }
}

}  // namespace
}  // namespace drawing_test
