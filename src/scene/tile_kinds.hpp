#pragma once

#include <kitloft/scene/level.hpp>

// What a map's properties, tags and IntGrid values say stops things.

namespace kitloft::detail {

/// What the properties say of a tile, or `otherwise` if they have neither of the rules' names.
[[nodiscard]] GridCell kind_from(const Properties& properties, const TileRules& rules, GridCell otherwise) noexcept;

[[nodiscard]] GridCell kind_of_value(const MapLayer& layer, int number, const TileRules& rules) noexcept;

/// An LDtk tile's enum tags are named as the values of an IntGrid are.
[[nodiscard]] GridCell kind_of_tags(const Properties& tags, const TileRules& rules, GridCell otherwise) noexcept;

/// How far a tileset moves its solid cells. An offset on tiles of another size than the cells does not count: it is
/// there to line their art up with the cells.
[[nodiscard]] glm::vec2 solid_offset(const TileMap& map, const Tileset& tileset) noexcept;

}  // namespace kitloft::detail
