#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include <kitloft/scene/map_obstacles.hpp>

#include "scene/map_shapes.hpp"

namespace kitloft {
namespace {

int walking_cost_at(const TileMap& map, glm::vec2 pixel, std::string_view name) noexcept {
    constexpr int unset = std::numeric_limits<int>::min();
    for (auto layer = map.layers.rbegin(); layer != map.layers.rend(); ++layer) {
        if (layer->kind != LayerKind::tiles) continue;
        const glm::ivec2 size = detail::cell_size_of(map, *layer);
        const glm::vec2 in_layer = pixel - layer->look.offset;
        const glm::ivec2 at = size == glm::ivec2{map.tile_width, map.tile_height}
                                  ? map.cell_at(in_layer)
                                  : TileMap{.tile_width = size.x, .tile_height = size.y}.cell_at(in_layer);
        const TileCell cell = layer->cells.at(at.x, at.y);
        if (cell.empty()) continue;
        const int of_layer = layer->properties.integer(name, unset);
        const Tile* tile = map.find_tile(cell);
        const int cost = tile != nullptr ? tile->properties.integer(name, of_layer) : of_layer;
        if (cost != unset) return cost;
    }
    return 1;
}

}  // namespace

NavGrid map_nav_grid(const TileMap& map, const Obstacles& obstacles, const MapNavOptions& options) {
    if (map.tile_width <= 0 || map.tile_height <= 0) return {};
    const glm::dvec2 tile{map.tile_width, map.tile_height};
    const double parts = std::clamp(options.cells_per_tile, 1, 16);
    const Rect bounds = map.bounds();
    const glm::dvec2 low = glm::dvec2{bounds.x, bounds.y} * parts / tile;
    const glm::dvec2 high = glm::dvec2{bounds.right(), bounds.bottom()} * parts / tile;
    const auto fits = [](glm::dvec2 cell) {
        return std::abs(cell.x) < TileGrid::reach && std::abs(cell.y) < TileGrid::reach;
    };
    if (!fits(low) || !fits(high)) return {};

    const glm::ivec2 first{std::floor(low.x), std::floor(low.y)};
    const glm::ivec2 count = glm::ivec2{std::ceil(high.x), std::ceil(high.y)} - first;
    const auto cost_at = [&](int column, int row) {
        return walking_cost_at(map, (glm::dvec2{column, row} + 0.5) * tile / parts, options.cost);
    };
    return {
        {.cell_size = tile / parts, .columns = count.x, .rows = count.y, .first_column = first.x, .first_row = first.y},
        {options.radius, options.diagonals, cost_at, obstacles}};
}

}  // namespace kitloft
