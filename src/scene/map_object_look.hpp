#pragma once

#include <cstddef>

#include <kitloft/scene/level.hpp>

namespace kitloft::detail {

/// Gives an entity what `spawn_level` gives an object's: its `Transform` and any tile's `Sprite`. The level's map must
/// be ready, and has its (0, 0) at `origin` in the entity's coordinates.
void add_object_look(World& world, Entity entity, const Level& level, std::size_t layer_index, const MapObject& object,
                     glm::vec2 origin);

}  // namespace kitloft::detail
