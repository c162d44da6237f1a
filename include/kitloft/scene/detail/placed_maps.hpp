#pragma once

#include <span>

#include <kitloft/scene/level.hpp>

// Several maps as one world. To sort among the tiles of a `Level`'s `y_sorted_layers`, a sprite's depth is the world y
// of its base: the depth that `spawn_level` gives it, plus the y of the level's position. To be drawn as one map,
// the levels all need the same `Level::world_origin`.

namespace kitloft::detail {

struct PlacedMap {
    const TileMap* map = nullptr;  ///< Not null.
    glm::vec2 position{0, 0};      ///< Of the map's pixel (0, 0) in the world.
};

/// `move_through` for one map that has the tiles of all `maps`, with `box` and `walls` in the world. The maps may
/// overlap, and need not share a tile size or a grid. The cost is linear in their number and that of `walls`.
///
/// `walls` are solid. A box that starts in one has `started_inside` set and is not pushed out of anything. It can move
/// only towards the sides on which it already sticks out of that wall, so one that is wholly inside stays where it is.
[[nodiscard]] GridMove move_through_maps(std::span<const PlacedMap> maps, std::span<const Rect> walls, Rect box,
                                         glm::vec2 motion, const TileRules& rules = {});

/// Whether a box overlaps one of `walls`, or a tile of one of `maps` as for `overlaps_tiles`.
[[nodiscard]] bool overlaps_maps(std::span<const PlacedMap> maps, std::span<const Rect> walls, Rect box,
                                 const TileRules& rules = {});

}  // namespace kitloft::detail
