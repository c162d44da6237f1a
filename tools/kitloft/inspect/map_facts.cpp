#include <algorithm>
#include <array>

#include <kitloft/media.hpp>

#include "inspect/asset_facts.hpp"
#include "inspect/checksum.hpp"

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

Facts describe_map(const TileMap& map) {
    std::int64_t tiles = 0;
    std::int64_t flipped = 0;
    std::int64_t objects = 0;
    Checksum gids;
    for (const MapLayer& layer : map.layers) {
        objects += std::ssize(layer.objects);
        for (const TileBlock& block : layer.cells.blocks()) {
            gids.add(block.cells);
            tiles += std::ranges::count_if(block.cells, [](TileCell cell) { return !cell.empty(); });
            flipped += std::ranges::count_if(block.cells, [](TileCell cell) { return cell.raw != cell.gid(); });
        }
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
                {"tiles", tiles},
                {"flipped", flipped},
                {"objects", objects}};
    if (!map.infinite) facts.push_back({"gid_crc32", gids.text()});
    return facts;
}

}  // namespace

Result<Facts> tileset_facts(Assets& assets, const std::string& path) {
    return load_facts<Tileset>(assets, path, describe_tileset);
}

Result<Facts> map_facts(Assets& assets, const std::string& path) {
    return load_facts<TileMap>(assets, path, describe_map);
}

Result<Facts> world_facts(Assets& assets, const std::string& path) {
    return map_facts(assets, path);
}

}  // namespace kitloft::tool
