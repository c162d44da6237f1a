#pragma once

#include <algorithm>
#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

namespace kitloft::detail::inline drawing {

/// The part of the world that a matrix takes into clip space.
struct Frustum {
    explicit Frustum(const glm::mat4& to_clip) noexcept {
        const glm::mat4 rows = glm::transpose(to_clip);
        planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                  rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
    }

    /// For a box that reaches `half` along each of `axes` from its middle. It may be true of one just outside a corner.
    [[nodiscard]] bool touches(const glm::vec3& middle, const glm::mat3& axes, const glm::vec3& half) const noexcept {
        return std::ranges::all_of(planes, [&](const glm::vec4& plane) {
            const glm::vec3 inwards{plane};
            const float distance = glm::dot(inwards, middle) + plane.w;
            return distance >= 0 || distance + glm::dot(glm::abs(inwards * axes), half) >= 0;
        });
    }

    std::array<glm::vec4, 6> planes{};  ///< Facing inwards.
};

}  // namespace kitloft::detail::inline drawing
