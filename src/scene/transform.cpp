#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <kitloft/media/model_pose.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>

#include "scene/affine4.hpp"

namespace kitloft {
namespace {

bool rotates_little(glm::vec4 from, glm::vec4 to) noexcept {
    return glm::dot(from, to) >= detail::cosine_of_30_degrees * glm::length(from) * glm::length(to);
}

}  // namespace

Affine WorldTransform::interpolate(float fraction) const noexcept {
    using detail::Affine4;
    Affine between;
    interpolated(Affine4::load(state_.before), Affine4::load(state_.now), detail::Float4::all(fraction)).store(between);
    return between;
}

glm::mat4 WorldTransform3d::interpolate(float fraction) const noexcept {
    const glm::mat4& before = state_.before;
    glm::mat4 between = state_.now;
    const auto is_smooth = [&](int axis) { return rotates_little(before[axis], between[axis]); };
    const bool turned = before[0] != between[0] || before[1] != between[1] || before[2] != between[2];
    const bool smooth = turned && is_smooth(0) && is_smooth(1) && is_smooth(2);
    for (int column = smooth ? 0 : 3; column < 4; ++column) {
        between[column] = before[column] + (between[column] - before[column]) * fraction;
    }
    return between;
}

glm::mat4 Transform3d::matrix() const noexcept {
    return NodePose{position, glm::normalize(rotation), scale}.matrix();
}

void Transform3d::set_angles(float yaw, float pitch, float roll) noexcept {
    rotation = glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * glm::angleAxis(pitch, glm::vec3{1, 0, 0}) *
               glm::angleAxis(roll, glm::vec3{0, 0, 1});
}

void Transform3d::look_at(glm::vec3 target) noexcept {
    const glm::vec3 way = target - position;
    if (way == glm::vec3{0}) return;
    const float level = std::hypot(way.x, way.z);
    set_angles(level > 0 ? std::atan2(-way.x, -way.z) : 0, std::atan2(way.y, level));
}

}  // namespace kitloft
