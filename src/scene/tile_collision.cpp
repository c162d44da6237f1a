#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include <glm/common.hpp>

#include <kitloft/scene/level.hpp>

#include "scene/map_shapes.hpp"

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

/// An offset on tiles of another size than the cells is there to line their art up with the cells.
glm::vec2 solid_offset(const TileMap& map, const Tileset& tileset) noexcept {
    if (tileset.tile_width == map.tile_width && tileset.tile_height == map.tile_height) return tileset.offset;
    if (!tileset.fit_to_grid || tileset.tile_width <= 0 || tileset.tile_height <= 0) return {0, 0};
    return tileset.offset * glm::vec2{map.tile_width, map.tile_height} /
           glm::vec2{tileset.tile_width, tileset.tile_height};
}

/// Whether `name` is among the comma-separated `names`, in any letter case.
bool is_listed(std::string_view names, std::string_view name) noexcept {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    while (!names.empty() && !name.empty()) {
        names.remove_prefix(std::min(names.find_first_not_of(", "), names.size()));
        const std::string_view first = names.substr(0, names.find_first_of(", "));
        if (std::ranges::equal(first, name, {}, lower, lower)) return true;
        names.remove_prefix(first.size());
    }
    return false;
}

GridCell kind_of_value(const MapLayer& layer, int number, const TileRules& rules) noexcept {
    if (number == 0) return GridCell::empty;
    const IntGridValue* value = layer.int_grid.find_value(number);
    const auto is_among = [&](std::string_view names) {
        return is_listed(names, layer.name) ||
               (value != nullptr && (is_listed(names, value->name) || is_listed(names, value->group)));
    };
    if (is_among(rules.one_way)) return GridCell::one_way;
    return is_among(rules.solid) ? GridCell::solid : GridCell::empty;
}

/// An LDtk tile's enum tags are named as the values of an IntGrid are.
GridCell kind_of_tags(const Properties& tags, const TileRules& rules, GridCell otherwise) noexcept {
    const auto has_one_of = [&](std::string_view names) {
        return std::ranges::any_of(tags.items, [&](const Property& tag) {
            return tag.type == PropertyType::boolean && tag.number != 0 && is_listed(names, tag.name);
        });
    };
    if (has_one_of(rules.one_way)) return GridCell::one_way;
    return has_one_of(rules.solid) ? GridCell::solid : otherwise;
}

/// What stops a box in one cell, over several tiles and layers.
class CellContents {
public:
    CellContents(const TileMap& map, const TileRules& rules) : map_(map), rules_(rules) {}

    [[nodiscard]] GridCell kind() const { return kind_; }

    /// No further layer can change this.
    [[nodiscard]] bool is_solid() const { return kind_ == GridCell::solid; }

    /// With an `offset`, counts only what is moved by just that.
    void add(const MapLayer& layer, int column, int row, const glm::vec2* offset) {
        if (const TileCell cell = layer.cells.at(column, row); !cell.empty()) add(layer, cell, offset);
        if (!layer.int_grid.cells.empty() || !layer.extra_tiles.empty()) add_beyond_cells(layer, column, row, offset);
    }

private:
    void add_beyond_cells(const MapLayer& layer, int column, int row, const glm::vec2* offset) {
        if (offset == nullptr || layer.look.offset == *offset)
            add(kind_of_value(layer, layer.int_grid.at(column, row), rules_));
        for (const ExtraTile& extra : layer.extra_tiles_at(column, row)) {
            if (!extra.tile.empty()) add(layer, extra.tile, offset);
        }
    }

    void add(const MapLayer& layer, TileCell cell, const glm::vec2* offset) {
        if (offset != nullptr) {
            const Tileset* tileset = map_.find_tileset(cell);
            if (layer.look.offset + (tileset != nullptr ? solid_offset(map_, *tileset) : glm::vec2{0, 0}) != *offset)
                return;
        }
        GridCell kind = kind_from(layer.properties, rules_, GridCell::empty);
        if (const Tile* tile = map_.find_tile(cell)) {
            kind = kind_from(tile->properties, rules_, kind);
            if (map_.pixel_size) kind = kind_of_tags(tile->properties, rules_, kind);
        }
        add(kind);
    }

    void add(GridCell kind) {
        const bool counts = kind == GridCell::solid || (kind == GridCell::one_way && !rules_.drop_through);
        if (counts && kind_ != GridCell::solid) kind_ = kind;
    }

    const TileMap& map_;
    const TileRules& rules_;
    GridCell kind_ = GridCell::empty;
};

/// A map's tiles as grids, one for each offset and cell size that they may have. Grid 0 has the map's own cells and no
/// offset; most maps have no other.
class TileGrids {
public:
    TileGrids(const TileMap& map, const TileRules& rules)
        : map_(map), rules_(rules), own_{{0, 0}, {map.tile_width, map.tile_height}}, range_(tiled_range(map)) {
        std::vector<glm::vec2> of_tilesets;
        for (const Tileset& tileset : map.tilesets) {
            const glm::vec2 offset = solid_offset(map, tileset);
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

    [[nodiscard]] GridMove move(std::size_t grid, const Rect& box, glm::vec2 motion) const {
        const Placement& placement = placement_of(grid);
        const CellRange range = range_of(placement);
        const CellGrid cells{.cell_size = placement.cell_size,
                             .columns = range.width(),
                             .rows = range.height(),
                             .origin = placement.offset,
                             .first_column = range.left,
                             .first_row = range.top};
        return move_through(cells, box, motion, [&](int column, int row) { return kind_at(placement, column, row); });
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
        const glm::vec2* const offset = others_.empty() ? nullptr : &placement.offset;
        CellContents contents{map_, rules_};
        for (const MapLayer& layer : map_.layers) {
            if (layer.kind != LayerKind::tiles) continue;
            if (offset != nullptr && detail::cell_size_of(map_, layer) != placement.cell_size) continue;
            contents.add(layer, column, row, offset);
            if (contents.is_solid()) break;
        }
        return contents.kind();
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
    const glm::ivec2 own_size{map.tile_width, map.tile_height};
    CellContents contents{map, rules};
    for (const MapLayer& layer : map.layers) {
        if (layer.kind != LayerKind::tiles) continue;
        glm::ivec2 cell{column, row};
        if (const glm::ivec2 size = layer.cell_size; size.x > 0 && size.y > 0 && size != own_size) {
            const glm::dvec2 middle = (glm::dvec2{cell} + 0.5) * glm::dvec2{own_size} / glm::dvec2{size};
            cell = glm::clamp<2, double>(glm::floor(middle), -TileGrid::reach, TileGrid::reach);
        }
        contents.add(layer, cell.x, cell.y, nullptr);
        if (contents.is_solid()) break;
    }
    return contents.kind();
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
    // Straight to the first stop, and then along the other axis to the second.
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

}  // namespace kitloft
