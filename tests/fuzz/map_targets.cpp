#include "fuzz/library.hpp"

namespace fuzz {
namespace {

/// Asks what a renderer would, so that the sanitizers see the loaded numbers in use.
std::string map_fault(const TileMap& map) {
    const CellRange seen = map.cells_over(map.bounds());
    static_cast<void>(map.cell_at(map.to_pixels({map.cell_box(seen.left, seen.top).x, 0})));
    for (const MapLayer& layer : map.layers) {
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

}  // namespace

std::vector<Target> map_targets() {
    return {{"tiled", tiled}};
}

}  // namespace fuzz
