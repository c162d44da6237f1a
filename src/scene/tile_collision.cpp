#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include <glm/common.hpp>

#include <kitloft/scene/detail/placed_maps.hpp>
#include <kitloft/scene/level.hpp>

#include "collide/many_grids.hpp"
#include "scene/map_shapes.hpp"
#include "scene/tile_kinds.hpp"

namespace kitloft {
namespace {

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

/// Finds what stops a box in a cell, over all layers and stacked tiles.
struct CellSearch {
    const TileMap& map;
    const TileRules& rules;
    const glm::vec2* offset = nullptr;  ///< If set, only what is moved by just this counts.

    /// `cell_on` gives a layer's cell, or nothing to pass that layer over.
    template <class CellOn>
    [[nodiscard]] GridCell over_layers(const CellOn& cell_on) const {
        GridCell found = GridCell::empty;
        for (const MapLayer& layer : map.layers) {
            const std::optional<glm::ivec2> cell = layer.kind == LayerKind::tiles ? cell_on(layer) : std::nullopt;
            if (!cell) continue;
            if (const TileCell tile = layer.cells.at(cell->x, cell->y); !tile.empty())
                found = firmer(found, of_tile(layer, tile));
            if (!layer.int_grid.cells.empty() || !layer.extra_tiles.empty())
                found = firmer(found, beyond_cells(layer, *cell));
            if (found == GridCell::solid) return found;
        }
        return rules.drop_through ? GridCell::empty : found;
    }

    [[nodiscard]] GridCell over_layers(glm::ivec2 cell) const {
        return over_layers([cell](const MapLayer&) { return std::optional{cell}; });
    }

    static GridCell firmer(GridCell a, GridCell b) { return a == GridCell::solid || b == GridCell::empty ? a : b; }

    [[nodiscard]] GridCell beyond_cells(const MapLayer& layer, glm::ivec2 cell) const {
        GridCell found = GridCell::empty;
        if (offset == nullptr || layer.look.offset == *offset)
            found = detail::kind_of_value(layer, layer.int_grid.at(cell.x, cell.y), rules);
        for (const ExtraTile& extra : layer.extra_tiles_at(cell.x, cell.y)) {
            if (!extra.tile.empty()) found = firmer(found, of_tile(layer, extra.tile));
        }
        return found;
    }

    [[nodiscard]] GridCell of_tile(const MapLayer& layer, TileCell cell) const {
        if (offset != nullptr) {
            const Tileset* tileset = map.find_tileset(cell);
            if (layer.look.offset + (tileset != nullptr ? detail::solid_offset(map, *tileset) : glm::vec2{0, 0}) !=
                *offset)
                return GridCell::empty;
        }
        const bool has_properties = !layer.properties.items.empty();
        const GridCell of_layer =
            has_properties ? detail::kind_from(layer.properties, rules, GridCell::empty) : GridCell::empty;
        const Tile* tile = map.find_tile(cell);
        if (tile == nullptr) return of_layer;
        const GridCell kind = detail::kind_from(tile->properties, rules, of_layer);
        return map.pixel_size ? detail::kind_of_tags(tile->properties, rules, kind) : kind;
    }
};

/// A map's tiles as grids, one for each offset and cell size that they may have. Grid 0 has the map's own cells and no
/// offset; most maps have no other.
class TileGrids {
public:
    TileGrids(const TileMap& map, const TileRules& rules)
        : map_(map), rules_(rules), own_{{0, 0}, {map.tile_width, map.tile_height}}, range_(tiled_range(map)) {
        std::vector<glm::vec2> of_tilesets;
        for (const Tileset& tileset : map.tilesets) {
            const glm::vec2 offset = detail::solid_offset(map, tileset);
            if (offset != glm::vec2{0, 0} && std::ranges::find(of_tilesets, offset) == of_tilesets.end())
                of_tilesets.push_back(offset);
        }
        for (const MapLayer& layer : map.layers) {
            if (layer.cells.range().empty() && layer.extra_tiles.empty() && layer.int_grid.cells.empty()) continue;
            const glm::ivec2 cell_size = detail::cell_size_of(map, layer);
            add_new({layer.look.offset, cell_size});
            for (const glm::vec2 offset : of_tilesets) add_new({layer.look.offset + offset, cell_size});
        }
    }

    [[nodiscard]] std::size_t size() const { return others_.size() + 1; }

    [[nodiscard]] bool overlap(std::size_t grid, const Rect& box) const {
        const Placement& placement = placement_of(grid);
        const CellRange cells = intersection(cells_under(placement, box), range_of(placement));
        for (int row = cells.top; row < cells.bottom; ++row) {
            for (int column = cells.left; column < cells.right; ++column) {
                if (kind_at(placement, column, row) != GridCell::empty) return true;
            }
        }
        return false;
    }

    /// With the map at `position`. The result refers to this object.
    [[nodiscard]] detail::FilledGrid filled(std::size_t grid, glm::vec2 position = {0, 0}) const {
        const Placement& placement = placement_of(grid);
        const CellRange range = range_of(placement);
        return {{.cell_size = placement.cell_size,
                 .columns = range.width(),
                 .rows = range.height(),
                 .origin = position + placement.offset,
                 .first_column = range.left,
                 .first_row = range.top},
                [this, &placement](int column, int row) { return kind_at(placement, column, row); }};
    }

    [[nodiscard]] GridMove move(std::size_t grid, const Rect& box, glm::vec2 motion) const {
        const detail::FilledGrid cells = filled(grid);
        return move_through(cells.grid, box, motion, cells.cell_at);
    }

private:
    struct Placement {
        glm::vec2 offset;
        glm::ivec2 cell_size;

        bool operator==(const Placement&) const = default;
    };

    void add_new(const Placement& placement) {
        if (placement != own_ && std::ranges::find(others_, placement) == others_.end()) others_.push_back(placement);
    }

    [[nodiscard]] const Placement& placement_of(std::size_t grid) const { return grid == 0 ? own_ : others_[grid - 1]; }

    [[nodiscard]] CellRange cells_under(const Placement& placement, const Rect& box) const {
        return detail::cells_over(map_, placement.cell_size,
                                  {box.x - placement.offset.x, box.y - placement.offset.y, box.width, box.height});
    }

    /// The layers of an LDtk level each have as many cells as cover it.
    [[nodiscard]] CellRange range_of(const Placement& placement) const {
        const bool is_own = placement == own_ || (placement.cell_size == own_.cell_size && !map_.pixel_size);
        return is_own ? range_ : cells_under(placement, map_.bounds());
    }

    [[nodiscard]] GridCell kind_at(const Placement& placement, int column, int row) const {
        const glm::ivec2 cell{column, row};
        if (others_.empty()) return CellSearch{map_, rules_}.over_layers(cell);
        return CellSearch{map_, rules_, &placement.offset}.over_layers([&](const MapLayer& layer) {
            return detail::cell_size_of(map_, layer) == placement.cell_size ? std::optional{cell} : std::nullopt;
        });
    }

    const TileMap& map_;
    const TileRules& rules_;
    Placement own_;
    CellRange range_;
    std::vector<Placement> others_;
};

/// Where a straight move is first stopped, in any grid.
struct TileStop {
    double time = 0;  // As a share of the motion.
    int axis = 0;
    float position = 0;  // Along that axis.
};

std::optional<TileStop> first_stop(const TileGrids& grids, const Rect& box, glm::vec2 motion) {
    std::optional<TileStop> first;
    const glm::dvec2 start{box.x, box.y};
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        const GridMove moved = grids.move(grid, box, motion);
        for (const int axis : {0, 1}) {
            if (!(axis == 0 ? moved.hit_left || moved.hit_right : moved.hit_top || moved.hit_bottom)) continue;
            const float position = axis == 0 ? moved.box.x : moved.box.y;
            const double time = std::clamp((position - start[axis]) / motion[axis], 0.0, 1.0);
            // Sideways first on a tie, as within one grid.
            if (!first || time < first->time || (time == first->time && axis < first->axis))
                first = {time, axis, position};
        }
    }
    return first;
}

}  // namespace

GridCell cell_kind(const TileMap& map, int column, int row, const TileRules& rules) {
    const glm::ivec2 cell{column, row};
    const CellSearch search{map, rules};
    if (std::ranges::none_of(map.layers, [](const MapLayer& layer) { return layer.cell_size.x > 0; }))
        return search.over_layers(cell);
    const glm::dvec2 middle = (glm::dvec2{cell} + 0.5) * glm::dvec2{map.tile_width, map.tile_height};
    return search.over_layers([&](const MapLayer& layer) -> std::optional<glm::ivec2> {
        const glm::dvec2 size = glm::max(detail::cell_size_of(map, layer), 1);
        return glm::clamp<2, double>(glm::floor(middle / size), -TileGrid::reach, TileGrid::reach);
    });
}

bool overlaps_tiles(const TileMap& map, const Rect& box, const TileRules& rules) {
    const TileGrids grids{map, rules};
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        if (grids.overlap(grid, box)) return true;
    }
    return false;
}

GridMove move_through(const TileMap& map, const Rect& box, glm::vec2 motion, const TileRules& rules) {
    const TileGrids grids{map, rules};
    if (grids.size() == 1) return grids.move(0, box, motion);

    GridMove result{box};
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        const GridMove freed = grids.move(grid, result.box, {0, 0});
        result.box = freed.box;
        result.started_inside = result.started_inside || freed.started_inside;
    }
    // Straight to the first stop, and then along the other axis to the second. `move_through_grids` rounds otherwise,
    // which recordings would notice.
    constexpr float largest = std::numeric_limits<float>::max();
    for (const int axis : {0, 1})
        motion[axis] = std::isnan(motion[axis]) ? 0 : std::clamp(motion[axis], -largest, largest);
    while (const std::optional<TileStop> stop = first_stop(grids, result.box, motion)) {
        const int other = 1 - stop->axis;
        glm::vec2 position{result.box.x, result.box.y};
        position[stop->axis] = stop->position;
        const auto travelled = static_cast<float>(motion[other] * stop->time);
        position[other] += travelled;
        result.box.x = position.x;
        result.box.y = position.y;
        const bool forwards = motion[stop->axis] > 0;
        if (stop->axis == 0) {
            (forwards ? result.hit_right : result.hit_left) = true;
        } else {
            (forwards ? result.hit_bottom : result.hit_top) = true;
        }
        motion[stop->axis] = 0;
        motion[other] -= travelled;
    }
    result.box.x += motion.x;
    result.box.y += motion.y;
    return result;
}

GridMove detail::move_through_maps(std::span<const PlacedMap> maps, std::span<const Rect> walls, Rect box,
                                   glm::vec2 motion, const TileRules& rules) {
    std::vector<TileGrids> tiles;
    std::vector<FilledGrid> grids;
    tiles.reserve(maps.size());
    grids.reserve(maps.size());
    for (const auto& [map, position] : maps) {
        const TileGrids& of_map = tiles.emplace_back(*map, rules);
        for (std::size_t grid = 0; grid < of_map.size(); ++grid) grids.push_back(of_map.filled(grid, position));
    }
    return move_through_grids(grids, walls, box, motion);
}

bool detail::overlaps_maps(std::span<const PlacedMap> maps, std::span<const Rect> walls, Rect box,
                           const TileRules& rules) {
    const auto overlaps_wall = [&](const Rect& wall) { return !intersection(wall, box).empty(); };
    const auto overlaps_map = [&](const PlacedMap& placed) {
        const Rect in_map{box.x - placed.position.x, box.y - placed.position.y, box.width, box.height};
        return overlaps_tiles(*placed.map, in_map, rules);
    };
    return std::ranges::any_of(walls, overlaps_wall) || std::ranges::any_of(maps, overlaps_map);
}

}  // namespace kitloft
