#include <algorithm>

#include <kitloft/scene/level.hpp>

namespace kitloft {
namespace {

/// What the properties say of a tile, or `otherwise` if they have neither of the rules' names.
GridCell kind_from(const Properties& properties, const TileRules& rules, GridCell otherwise) noexcept {
    if (properties.boolean(rules.one_way, false)) return GridCell::one_way;
    const bool solid = properties.boolean(rules.solid, otherwise == GridCell::solid);
    if (solid) return GridCell::solid;
    const bool inherits = otherwise == GridCell::one_way && properties.boolean(rules.one_way, true);
    return inherits ? GridCell::one_way : GridCell::empty;
}

CellRange tiled_range(const TileMap& map) noexcept {
    if (!map.infinite) return {0, 0, map.width, map.height};
    CellRange all{};
    for (const MapLayer& layer : map.layers) {
        const CellRange& range = layer.cells.range();
        if (range.empty()) continue;
        all = all.empty() ? range
                          : CellRange{std::min(all.left, range.left), std::min(all.top, range.top),
                                      std::max(all.right, range.right), std::max(all.bottom, range.bottom)};
    }
    return all;
}

}  // namespace

GridCell cell_kind(const TileMap& map, int column, int row, const TileRules& rules) {
    GridCell found = GridCell::empty;
    for (const MapLayer& layer : map.layers) {
        const TileCell cell = layer.cells.at(column, row);
        if (cell.empty()) continue;
        GridCell kind = kind_from(layer.properties, rules, GridCell::empty);
        if (const Tile* tile = map.find_tile(cell)) kind = kind_from(tile->properties, rules, kind);
        if (kind == GridCell::solid) return kind;
        if (kind == GridCell::one_way && !rules.drop_through) found = kind;
    }
    return found;
}

bool overlaps_tiles(const TileMap& map, const Rect& box, const TileRules& rules) {
    const CellRange cells = intersection(map.cells_over(box), tiled_range(map));
    for (int row = cells.top; row < cells.bottom; ++row) {
        for (int column = cells.left; column < cells.right; ++column) {
            if (cell_kind(map, column, row, rules) != GridCell::empty) return true;
        }
    }
    return false;
}

GridMove move_through(const TileMap& map, const Rect& box, glm::vec2 motion, const TileRules& rules) {
    const CellRange range = tiled_range(map);
    const CellGrid grid{.cell_size = {map.tile_width, map.tile_height},
                        .columns = range.width(),
                        .rows = range.height(),
                        .first_column = range.left,
                        .first_row = range.top};
    return move_through(grid, box, motion, [&](int column, int row) { return cell_kind(map, column, row, rules); });
}

}  // namespace kitloft
