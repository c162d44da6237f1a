#pragma once

// How rigs and poses are laid out for a vertex shader. A pose is a run of texels of four floats: its morph weights,
// four to a texel, and then three rows of each joint's matrix.

#include <array>
#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail::inline drawing {

struct DeformedVertex {
    std::array<std::uint32_t, 4> joints{};  ///< The first texel of each, within a pose. The heaviest is first.
    glm::vec4 weights{0};
    std::uint32_t first_extra = 0;   ///< Of `MeshDeformation::extras`.
    std::uint32_t extra_joints = 0;  ///< One texel each: a joint as above, and its weight.
    std::uint32_t morphs = 0;        ///< Then two each: a position with the number of its weight, and a normal.
};

struct MeshDeformation {
    std::vector<DeformedVertex> vertices;
    std::vector<glm::vec4> extras;
};

/// All of a rig's placements as one mesh, with one part for each material.
struct RiggedMesh {
    ModelMesh mesh;
    MeshDeformation deformation;
};

[[nodiscard]] RiggedMesh merge_rig(const RigData& rig);

/// Where a pose is in a list of texels, and what culling needs to know of it.
struct PackedPose {
    std::size_t first_texel = 0;
    std::size_t texel_count = 0;
    ModelBounds bounds{};
    bool mirrors = false;  ///< Some joint does.
};

/// Appends the pose to `texels`. `matrices` is only for its memory.
PackedPose pack_pose(const ModelRig& rig, const ModelPose& pose, std::vector<glm::vec4>& texels,
                     std::vector<glm::mat4>& matrices);

}  // namespace kitloft::detail::inline drawing
