#pragma once

// Rounding a camera's scroll by itself makes the entity that it follows jitter, since the two reach their next pixel at
// different moments. Here the scroll takes its steps when that entity does.

#include "scene/cameras.hpp"

namespace kitloft::detail {

/// The `local_origin` of a camera that has a `WorldTransform`.
[[nodiscard]] glm::vec2 origin_for(const World& world, Entity entity, const Camera& camera, const Canvas& canvas);

/// Its shot at that fraction of the step, in which `local_visible` is not set.
[[nodiscard]] CameraShot steady_shot(const World& world, Entity entity, const Camera& camera, const Canvas& canvas,
                                     float fraction, glm::vec2 origin);

}  // namespace kitloft::detail
