// A frame's cost should follow the tiles in sight, not the size of the map.

#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "rows.hpp"
#include "support/compare.hpp"

using namespace kitloft;

namespace {

constexpr int frames = 200;

Handle<TileMap> square_map(Assets& assets, int side) {
    TileMap map{.width = side, .height = side, .tile_width = 16, .tile_height = 16};
    const Handle<Image> tiles = assets.insert("tiles", Image::filled(128, 128, {}));
    map.tilesets.push_back({.tile_width = 16, .tile_height = 16, .tile_count = 64, .columns = 8, .image = tiles});
    std::vector<TileCell> cells(static_cast<std::size_t>(side) * side);
    for (std::size_t at = 0; at < cells.size(); ++at) cells[at].raw = static_cast<std::uint32_t>(at % 61 + 1);
    map.layers.push_back({.cells = TileGrid{side, side, std::move(cells)}});
    return assets.insert("map " + std::to_string(side), std::move(map));
}

bench::Sample scroll_over(const Handle<TileMap>& map) {
    World world;
    spawn_level(world, map);
    const Entity camera = world.spawn(Transform{.position = glm::vec2{map->bounds().width / 2}}, Camera{});
    Renderer renderer = make_null_renderer();
    Painter painter;
    DrawList list;
    bench::Sample sample;
    sample.cost = bench::seconds([&] {
        for (int frame = 0; frame < frames; ++frame) {
            world.get<Transform>(camera).position += 1.0F;
            list.reset();
            painter.paint(world, list, {.pixels = {1280, 720}});
            renderer.render(list, {1280, 720});
            sample.checksum += renderer.stats().quads;
        }
    });
    return sample;
}

}  // namespace

void bench::large_map_row() {
    Assets assets;
    const Handle<TileMap> large = square_map(assets, 4096);
    const Handle<TileMap> little = square_map(assets, 128);
    bench::compare(
        {.title = "a 1280 x 720 view of a 4,096 x 4,096 tile map, to batched quads",
         .unit = "us a frame",
         .scale = 1e6 / frames},
        {{"Kitloft", [&] { return scroll_over(large); }}, {"a 128 x 128 map", [&] { return scroll_over(little); }}});
}
