#pragma once

#include <span>

#include "save/scenes/live_merge.hpp"

namespace kitloft::detail {

/// If the map has added or reordered objects since `old`, gives them its order: in drawing, and among the level's
/// children unless the game has reordered those.
void follow_map_order(const LevelPairing& pairing, Entity level, std::span<const SpawnedObject> old);

}  // namespace kitloft::detail
