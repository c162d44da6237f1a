#include "scene/map_shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "collide/curves.hpp"

namespace kitloft::detail {
namespace {

constexpr Color object_color{255, 214, 64, 255};
constexpr Color collision_color{64, 230, 255, 200};

void outline(DrawList& list, const MapObject& object, const Affine& placed, Color color) {
    std::vector<glm::vec2> points = outline_of(object);
    if (is_a_point(object)) points = {{0, -4}, {4, 0}, {0, 4}, {-4, 0}};
    for (glm::vec2& point : points) point = placed * (point - object.anchor * object.size);
    // One and a half real pixels at any zoom.
    const glm::vec2 step = list.view().transform.x_axis;
    const LineStyle style{.color = color, .thickness = 1.5F / std::hypot(step.x, step.y)};
    if (object.shape == ObjectShape::polyline) {
        list.polyline(points, style);
    } else {
        list.outline_polygon(points, style);
    }
}

}  // namespace

std::vector<glm::vec2> outline_of(const MapObject& object) {
    if (object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline) return object.points;
    const glm::vec2 size = object.size;
    if (object.shape != ObjectShape::ellipse && object.shape != ObjectShape::capsule)
        return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const glm::vec2 diameters = object.shape == ObjectShape::ellipse ? size : glm::vec2{std::min(size.x, size.y)};
    const std::vector<glm::dvec2> points = rounded_outline(size, diameters / 2.0F);
    return {points.begin(), points.end()};
}

void outline_object(DrawList& list, const TileMap& map, const MapObject& object, const Affine& placed) {
    const glm::vec2 origin = map.to_pixels({0, 0});
    const Affine slant{map.to_pixels({1, 0}) - origin, map.to_pixels({0, 1}) - origin};
    outline(list, object, placed * slant, object_color);
}

void outline_tile_shapes(DrawList& list, const Tile& tile, const ImagePart& part, const Affine& placed) {
    if (part.source.empty()) return;
    const Affine to_unit =
        Affine::move({-0.5F, -0.5F}) * Affine::scale({1 / part.source.width, 1 / part.source.height});
    const Affine swap = part.mirror.diagonal ? Affine{{0, 1}, {1, 0}} : Affine{};
    const Rect& area = part.area;
    const Affine to_area{{part.mirror.horizontal ? -area.width : area.width, 0},
                         {0, part.mirror.vertical ? -area.height : area.height},
                         {area.x + area.width / 2, area.y + area.height / 2}};
    const Affine to_world = placed * to_area * swap * to_unit;
    for (const MapObject& shape : tile.shapes) {
        outline(list, shape, to_world * Affine::place(shape.position, object_radians(shape)), collision_color);
    }
}

void fill_int_grid(DrawList& list, const TileMap& map, const MapLayer& layer, const Rect& visible, const Affine& placed,
                   Color tint) {
    const IntGrid& grid = layer.int_grid;
    const glm::ivec2 cell_size = cell_size_of(map, layer);
    const CellRange range = intersection(cells_over(map, cell_size, visible), {0, 0, grid.width, grid.height});
    for (int y = range.top; y < range.bottom; ++y) {
        for (int x = range.left, end = x; x < range.right; x = end) {
            while (end < range.right && grid.at(end, y) == grid.at(x, y)) ++end;
            const IntGridValue* value = grid.find_value(grid.at(x, y));
            if (value == nullptr) continue;
            const glm::vec2 low = glm::vec2{x, y} * glm::vec2{cell_size};
            const glm::vec2 high = glm::vec2{end, y + 1} * glm::vec2{cell_size};
            const Rect run = intersection(visible, {low.x, low.y, high.x - low.x, high.y - low.y});
            const std::array corners{placed * glm::vec2{run.x, run.y}, placed * glm::vec2{run.right(), run.y},
                                     placed * glm::vec2{run.right(), run.bottom()},
                                     placed * glm::vec2{run.x, run.bottom()}};
            list.fill_polygon(corners, {value->color * tint});
        }
    }
}

}  // namespace kitloft::detail
