#pragma once

#include <vector>

#include <glm/trigonometric.hpp>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/media/tile_map.hpp>

namespace kitloft::detail {

/// An object's rectangle, from its position and before it is rotated.
[[nodiscard]] inline Rect object_box(const MapObject& object) noexcept {
    return {-object.anchor.x * object.size.x, -object.anchor.y * object.size.y, object.size.x, object.size.y};
}

/// The same for where its tile is drawn.
[[nodiscard]] inline Rect object_tile_box(const MapObject& object) noexcept {
    const glm::vec2 size = object.tile_size.value_or(object.size);
    return {-object.anchor.x * size.x, -object.anchor.y * size.y, size.x, size.y};
}

[[nodiscard]] inline glm::ivec2 cell_size_of(const TileMap& map, const MapLayer& layer) noexcept {
    return layer.cell_size.x > 0 && layer.cell_size.y > 0 ? layer.cell_size
                                                          : glm::ivec2{map.tile_width, map.tile_height};
}

/// `TileMap::cells_over`, for cells of any size.
[[nodiscard]] inline CellRange cells_over(const TileMap& map, glm::ivec2 cell_size, const Rect& pixels) noexcept {
    if (cell_size == glm::ivec2{map.tile_width, map.tile_height}) return map.cells_over(pixels);
    return TileMap{.tile_width = cell_size.x, .tile_height = cell_size.y}.cells_over(pixels);
}

[[nodiscard]] inline float object_radians(const MapObject& object) noexcept {
    return glm::radians(object.rotation_degrees);
}

/// Its order in a layer that is drawn from the top down, which goes by the screen.
[[nodiscard]] inline float object_depth(const TileMap& map, const MapObject& object) noexcept {
    return map.to_pixels(object.position).y;
}

[[nodiscard]] inline bool is_a_point(const MapObject& object) noexcept {
    if (object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline) return false;
    return object.shape == ObjectShape::point || object.size == glm::vec2{0, 0};
}

/// An object's corners, before its anchor, rotation and position are applied. Curves are cut into short lines.
[[nodiscard]] std::vector<glm::vec2> outline_of(const MapObject& object);

/// `placed` takes (0, 0) to the object's position, and has its rotation.
void outline_object(DrawList& list, const TileMap& map, const MapObject& object, const Affine& placed);

/// Draws a tile's collision shapes over its picture, which is `part` moved by `placed`.
void outline_tile_shapes(DrawList& list, const Tile& tile, const ImagePart& part, const Affine& placed);

/// Fills the cells of a layer's IntGrid with their values' colours. `visible` is in the layer's pixels.
void fill_int_grid(DrawList& list, const TileMap& map, const MapLayer& layer, const Rect& visible, const Affine& placed,
                   Color tint);

}  // namespace kitloft::detail
