#pragma once

#include <glm/vec2.hpp>

#include <kitloft/collide/grid.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/scene/level.hpp>

namespace kitloft {

class World;

/// As `move_through` for one map, but in world coordinates and through the `Level`s of all awake regions, as if they
/// were one map. A region that is asleep or loading is solid, so that nothing walks or falls into it. A region that has
/// failed is empty, and so is the space between regions. Nothing moves until the world's own file has loaded.
[[nodiscard]] GridMove move_through_regions(const World& world, const Rect& box, glm::vec2 motion,
                                            const TileRules& rules = {});

/// As `overlaps_tiles`, over the `Level`s of all awake regions.
[[nodiscard]] bool overlaps_region_tiles(const World& world, const Rect& box, const TileRules& rules = {});

}  // namespace kitloft
