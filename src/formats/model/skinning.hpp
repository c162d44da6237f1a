#pragma once

// Linear blend skinning. It knows no file format.

#include <cstdint>
#include <span>

#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>

#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail {

/// A joint in one pose.
struct PosedJoint {
    /// `global` is its node's transform into the model's coordinates.
    PosedJoint(const glm::dmat4& global, const glm::dmat4& inverse_bind) noexcept;

    glm::dmat4x3 transform;  ///< From the mesh's coordinates into the model's.
    bool mirrors;
};

/// Moves a vertex into the model's coordinates. The influences must name joints that exist, and their weights must sum
/// to 1. The normal becomes zero if it was, or if the joints flatten it. Returns whether the joints mirror the vertex,
/// by most of their weight: a triangle of such vertices must be wound the other way.
bool skin_vertex(ModelVertex& vertex, std::span<const JointWeight> influences,
                 std::span<const PosedJoint> joints) noexcept;

}  // namespace kitloft::detail
