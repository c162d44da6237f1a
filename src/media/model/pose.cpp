#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/model_pose.hpp>

#include "media/model/rotations.hpp"

namespace kitloft {
namespace {

/// The part of `axis` at right angles to the unit vector `other`, with length 1. Any such direction if there is none.
glm::dvec3 unit_across(const glm::dvec3& axis, const glm::dvec3& other) noexcept {
    const glm::dvec3 across = axis - other * glm::dot(axis, other);
    if (glm::length(across) > 1e-9 * glm::length(axis)) return glm::normalize(across);
    return glm::normalize(glm::cross(other, std::abs(other.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0}));
}

}  // namespace

NodePose NodePose::from_matrix(const glm::mat4& matrix) noexcept {
    glm::dmat3 axes{glm::mat3{matrix}};
    glm::dvec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
        scale.x = -scale.x;
    }
    // A flattened axis has no direction, so the longest two decide.
    int first = 0;
    for (const int axis : {1, 2}) first = std::abs(scale[axis]) > std::abs(scale[first]) ? axis : first;
    if (!std::isnormal(scale[first])) return {.position = matrix[3], .scale = glm::vec3{0}};
    const int second =
        std::abs(scale[(first + 1) % 3]) >= std::abs(scale[(first + 2) % 3]) ? (first + 1) % 3 : (first + 2) % 3;
    const int third = 3 - first - second;
    axes[first] = glm::normalize(axes[first]);
    axes[second] = unit_across(axes[second], axes[first]);
    axes[third] = glm::cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
    return {matrix[3], glm::quat{glm::quat_cast(axes)}, scale};
}

glm::mat4 NodePose::matrix() const noexcept {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {glm::vec4{axes[0] * scale.x, 0}, glm::vec4{axes[1] * scale.y, 0}, glm::vec4{axes[2] * scale.z, 0},
            glm::vec4{position, 1}};
}

void ModelPose::blend(const ModelPose& other, float share) {
    if (other.nodes.size() != nodes.size() || other.weights.size() != weights.size()) {
        detail::stop({"ModelPose::blend: the poses are of different rigs. Start both from one rest pose."});
    }
    if (!(share > 0)) return;
    share = std::min(share, 1.F);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        NodePose& node = nodes[i];
        const NodePose& to = other.nodes[i];
        node.position += (to.position - node.position) * share;
        node.scale += (to.scale - node.scale) * share;
        node.rotation = detail::slerp_parts(detail::parts_of(node.rotation), detail::parts_of(to.rotation), share);
    }
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += (other.weights[i] - weights[i]) * share;
}

}  // namespace kitloft
