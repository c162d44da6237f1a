#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace kitloft::detail {

/// An axis-aligned box that includes its faces. In 2D, z is 0.
struct RegionBounds {
    glm::vec3 low{0};
    glm::vec3 high{0};

    [[nodiscard]] bool contains(glm::vec3 point) const noexcept {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y && point.z >= low.z &&
               point.z <= high.z;
    }
    [[nodiscard]] float distance_to(glm::vec3 point) const noexcept {
        return glm::length(point - glm::clamp(point, low, high));
    }
};

}  // namespace kitloft::detail
