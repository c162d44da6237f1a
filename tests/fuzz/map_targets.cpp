#include <algorithm>
#include <span>

#include <kitloft/media/map_world.hpp>

#include "fuzz/library.hpp"

namespace fuzz {
namespace {

/// Asks what a renderer would, so that the sanitizers see the loaded numbers in use.
std::string map_fault(const TileMap& map) {
    const CellRange seen = map.cells_over(map.bounds());
    static_cast<void>(map.cell_at(map.to_pixels({map.cell_box(seen.left, seen.top).x, 0})));
    for (const MapLayer& layer : map.layers) {
        if (std::ssize(layer.int_grid.cells) != std::ptrdiff_t{layer.int_grid.width} * layer.int_grid.height) {
            return "an IntGrid's cells do not fill it";
        }
        for (const ExtraTile& extra : layer.extra_tiles) {
            const std::span<const ExtraTile> stack = layer.extra_tiles_at(extra.cell.x, extra.cell.y);
            if (stack.empty() || &extra < &stack.front() || &extra > &stack.back())
                return "an extra tile is not found in its cell";
        }
        for (const TileBlock& block : layer.cells.blocks()) {
            if (std::ssize(block.cells) != std::ptrdiff_t{block.range.width()} * block.range.height()) {
                return "a block's cells do not fill its range";
            }
            for (const TileCell cell : block.cells) {
                const Tileset* tileset = map.find_tileset(cell);
                if (tileset != nullptr) static_cast<void>(tileset->picture(cell.gid() - tileset->first_gid, 1.25));
            }
        }
    }
    return {};
}

Outcome tiled(std::string_view input) {
    Library library;
    library.write("input.xml", input);
    Outcome outcome = library.load<TileMap>("input.xml", map_fault);
    if (outcome.accepted || !outcome.fault.empty()) return outcome;
    return library.load<Tileset>("input.xml", [](const Tileset& tileset) {
        for (const Tile& tile : tileset.tiles) static_cast<void>(tileset.picture(tile.id, 1.25));
        return std::string{};
    });
}

std::string world_fault(const MapWorld& world) {
    for (const WorldMap& map : world.maps()) {
        if (map.size.x < 0 || map.size.y < 0) return "a map has a negative size";
        if (world.find(map.name) == nullptr) return "a map is not found by its name";
    }
    static_cast<void>(world.maps_over(world.bounds()));
    return {};
}

/// The input is a project, or else the file of a project's one level.
Outcome ldtk(std::string_view input) {
    constexpr std::size_t most_levels = 8;
    Library library;
    library.write("input.ldtk", input);
    library.write("input.ldtkl", input);
    library.write(
        "a.ldtk",
        R"({"defs": {"tilesets": [{"uid": 1, "relPath": "a.png", "tileGridSize": 16, "pxWid": 64, "pxHei": 64}]},
        "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "externalRelPath": "input.ldtkl"}]})");
    std::vector<WorldMap> levels;
    Outcome outcome = library.load<MapWorld>("input.ldtk", [&](const MapWorld& world) {
        const std::span<const WorldMap> first = world.maps().first(std::min(world.maps().size(), most_levels));
        levels.assign(first.begin(), first.end());
        return world_fault(world);
    });
    if (!outcome.accepted && outcome.fault.empty()) return library.load<TileMap>("a.ldtk#A", map_fault);
    for (const WorldMap& level : levels) {
        if (outcome.accepted && outcome.fault.empty()) outcome = library.load<TileMap>(level.path, map_fault);
    }
    return outcome;
}

Outcome tiled_world(std::string_view input) {
    Library library;
    library.write("input.world", input);
    for (const std::string& name : {std::string{"m_0_0"}, std::string{"m_-12_3"}, std::string(200, '1')})
        library.write(name + ".tmx", R"(<map width="3" height="2" tilewidth="8" tileheight="8"/>)");
    return library.load<MapWorld>("input.world", world_fault);
}

}  // namespace

std::vector<Target> map_targets() {
    return {{"ldtk", ldtk}, {"tiled", tiled}, {"world", tiled_world}};
}

}  // namespace fuzz
