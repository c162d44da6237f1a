#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace kitloft {

/// A node's transform into its parent's coordinates.
struct NodePose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};  ///< Of length 1.
    glm::vec3 scale{1};

    /// Decomposes an affine matrix. Shear is lost, and a mirroring goes to the scale's x.
    [[nodiscard]] static NodePose from_matrix(const glm::mat4& matrix) noexcept;
    /// Returns the matrix that scales, rotates, then translates.
    [[nodiscard]] glm::mat4 matrix() const noexcept;

    friend bool operator==(const NodePose&, const NodePose&) noexcept = default;
};

/// The state of a `ModelRig`. Start from its `rest` pose.
struct ModelPose {
    std::vector<NodePose> nodes{};
    std::vector<float> weights{};  ///< Of all the nodes' morph targets, end to end.

    /// Moves `share` of the way, from 0 to 1, to another pose of the same rig. Rotations take the shorter arc.
    /// A pose with another number of nodes or weights stops the program.
    void blend(const ModelPose& other, float share);

    friend bool operator==(const ModelPose&, const ModelPose&) = default;
};

enum class ClipProperty { position, rotation, scale, weights };

/// As in glTF. Linear rotations are spherical (slerp).
enum class ClipInterpolation { step, linear, cubic_spline };

/// The keyframes of one property of one node.
struct ClipChannel {
    std::uint32_t node = 0;
    ClipProperty property = ClipProperty::position;
    ClipInterpolation interpolation = ClipInterpolation::linear;
    std::vector<float> times{};  ///< In seconds. There is at least one, and none is less than the one before.
    /// For each time: x, y and z; or a quaternion's x, y, z and w; or each of the node's weights. A cubic spline has
    /// three of those: the in-tangent, the value and the out-tangent.
    std::vector<float> values{};
};

/// One animation of a model.
struct ModelClip {
    std::string name{};
    std::vector<ClipChannel> channels{};
    float seconds = 0;  ///< The time of its last keyframe. `ModelRig::create` sets it.
};

}  // namespace kitloft
