#pragma once

#include "scene/world_effects.hpp"

namespace kitloft::detail {

void step_shakes(World& world, float seconds);
[[nodiscard]] CameraJolt jolt_of_shake(const World& world, Entity camera, float fraction);

}  // namespace kitloft::detail
