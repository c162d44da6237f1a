#pragma once

// Floats are coarse far from the world's origin, but the difference of two that are close together is exact. So a
// camera that is far out takes a point near it from every position, before any sum that rounds.

#include <cmath>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "scene/placer.hpp"

namespace kitloft::detail {

/// That point, for a camera at `position`. It is 0 along each axis on which the camera is not `far_out`.
template <glm::length_t axes>
[[nodiscard]] glm::vec<axes, float> local_origin(glm::vec<axes, float> position, float far_out) noexcept {
    const float spacing = far_out / 16;
    for (glm::length_t axis = 0; axis < axes; ++axis) {
        const bool is_far = std::isfinite(position[axis]) && std::abs(position[axis]) >= far_out;
        position[axis] = is_far ? std::round(position[axis] / spacing) * spacing : 0;
    }
    return position;
}

inline constexpr float far_in_2d = 16384;
inline constexpr float far_in_3d = 1024;

/// `between_steps`, measured from `origin`.
[[nodiscard]] inline Affine placed_from(glm::vec2 origin, const WorldTransform& placed, float fraction) noexcept {
    const auto& state = Placer2d::state(placed);
    Affine between = placed.between_steps(fraction);
    between.translation = state.now.translation - origin;
    if (state.moved && fraction < 1) {
        const glm::vec2 before = state.before.translation - origin;
        between.translation = before + (between.translation - before) * fraction;
    }
    return between;
}

}  // namespace kitloft::detail
