#include <algorithm>
#include <array>

#include <kitloft/media.hpp>

#include "inspect/asset_facts.hpp"
#include "inspect/checksum.hpp"
#include "load_as.hpp"

namespace kitloft::tool {
namespace {

Facts describe_tileset(const Tileset& tileset) {
    const auto animated = [](const Tile& tile) { return !tile.animation.empty(); };
    return {{"kind", "tileset"},
            {"name", tileset.name},
            {"tile_width", tileset.tile_width},
            {"tile_height", tileset.tile_height},
            {"tiles", tileset.tile_count},
            {"columns", tileset.columns},
            {"animated", std::ranges::count_if(tileset.tiles, animated)}};
}

struct MapCounts {
    std::int64_t tiles = 0;
    std::int64_t flipped = 0;
    std::int64_t objects = 0;
    std::int64_t int_cells = 0;

    void add(const TileMap& map) {
        for (const MapLayer& layer : map.layers) {
            objects += std::ssize(layer.objects);
            int_cells += std::ssize(layer.int_grid.cells) - std::ranges::count(layer.int_grid.cells, 0);
            for (const ExtraTile& extra : layer.extra_tiles) add(extra.tile);
            for (const TileBlock& block : layer.cells.blocks()) {
                for (const TileCell cell : block.cells) add(cell);
            }
        }
    }

    void add(TileCell cell) {
        tiles += cell.empty() ? 0 : 1;
        flipped += cell.raw != cell.gid() ? 1 : 0;
    }
};

Facts describe_map(const TileMap& map) {
    MapCounts counts;
    counts.add(map);
    Checksum gids;
    for (const MapLayer& layer : map.layers) {
        for (const TileBlock& block : layer.cells.blocks()) gids.add(block.cells);
    }
    constexpr std::array orientations{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    Facts facts{{"kind", "tile_map"},
                {"orientation", orientations.at(static_cast<std::size_t>(map.orientation))},
                {"infinite", map.infinite},
                {"width", map.width},
                {"height", map.height},
                {"tile_width", map.tile_width},
                {"tile_height", map.tile_height},
                {"tileset_names", names_of(map.tilesets)},
                {"layer_names", names_of(map.layers)},
                {"tile_layers", std::ranges::count(map.layers, LayerKind::tiles, &MapLayer::kind)},
                {"tiles", counts.tiles},
                {"flipped", counts.flipped},
                {"objects", counts.objects}};
    if (map.pixel_size) {
        facts.push_back({"int_cells", counts.int_cells});
    } else if (!map.infinite) {
        facts.push_back({"gid_crc32", gids.text()});
    }
    return facts;
}

Facts describe_tiled_world(const MapWorld& world) {
    const Rect all = world.bounds();
    return {{"kind", "world"},
            {"maps", std::ssize(world.maps())},
            {"min", std::array<double, 3>{all.x, all.y, 0}},
            {"max", std::array<double, 3>{double{all.x} + all.width, double{all.y} + all.height, 0}},
            {"map_names", names_of(world.maps())}};
}

/// Reads every level of these worlds.
Result<Facts> describe_ldtk(Assets& assets, const std::vector<Handle<MapWorld>>& worlds) {
    std::vector<std::string> names;
    MapCounts counts;
    for (const Handle<MapWorld>& world : worlds) {
        if (!world.ready()) return *world.error();
        for (const WorldMap& level : world->maps()) {
            const Handle<TileMap> map = assets.load_now<TileMap>(level.path);
            if (!map.ready()) return *map.error();
            counts.add(*map);
            names.push_back(level.name);
            assets.update();  // Keeps within the budget.
        }
    }
    return Facts{{"kind", "ldtk"},
                 {"version", std::string{worlds.front()->properties.text("jsonVersion")}},
                 {"world_names", worlds.front()->world_names},
                 {"levels", std::ssize(names)},
                 {"level_names", names},
                 {"entities", counts.objects},
                 {"tiles", counts.tiles},
                 {"int_cells", counts.int_cells}};
}

}  // namespace

Result<Facts> tileset_facts(Assets& assets, const std::string& path) {
    return load_facts<Tileset>(assets, path, describe_tileset);
}

Result<Facts> map_facts(Assets& assets, const std::string& path) {
    return load_facts<TileMap>(assets, path, describe_map);
}

Result<Facts> world_facts(Assets& assets, const std::string& path) {
    const WorldChoice choice = choose_in_world(assets, path);
    if (!choice.map.empty()) return map_facts(assets, choice.map);
    const Handle<MapWorld>& world = choice.world;
    if (!world.ready()) return *world.error();
    if (world->world_names.empty()) return describe_tiled_world(*world);
    return describe_ldtk(assets, choice.labelled ? std::vector{world} : load_worlds(assets, world));
}

}  // namespace kitloft::tool
