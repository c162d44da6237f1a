#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/media/model_rig.hpp>

#include "media/model/node_names.hpp"

namespace kitloft::detail {

/// What is worked out once from a rig's data, so that names are found, and poses bounded, without reading it all.
struct RigIndex {
    /// The data must be sound, and must stay where it is.
    explicit RigIndex(const RigData& rig);
    [[nodiscard]] static const RigIndex& of(const ModelRig& rig) noexcept { return *rig.index_; }

    /// A box around every vertex of a pose, given its `joint_matrices`. It reads no vertex, so it is not the smallest.
    [[nodiscard]] ModelBounds bounds(const ModelPose& pose, std::span<const glm::mat4> joint_matrices) const noexcept;

    /// The most that a node's clips or rest pose make of each of these.
    struct Extent {
        float distance = 0;
        float scale = 0;
    };

    /// Around the vertices that follow a joint, in their meshes' coordinates.
    struct JointBox {
        std::uint32_t joint;
        glm::vec3 middle;
        glm::vec3 half;
    };

    NodeNames node_names;
    std::unordered_map<std::string_view, std::size_t> clips_by_name;
    std::vector<JointBox> boxes;
    std::vector<float> morph_distances;  ///< For each weight, the furthest that it moves a vertex at 1.
    std::vector<Extent> extents;
    float largest_weight = 0;
};

/// The radius about the model's origin that holds every pose of the rig's own clips, those of `source`, and their
/// blends. `source` may be the rig itself.
[[nodiscard]] float pose_reach(const ModelRig& rig, const ModelRig& source);

/// Whether any channel of a clip of `source` has a node in the rig.
[[nodiscard]] bool moves_any_node(const ModelRig& rig, const ModelRig& source, const ModelClip& clip) noexcept;

/// The memory that a rig holds, but for its `ModelMesh`es.
[[nodiscard]] std::size_t rig_bytes(const RigData& rig) noexcept;

}  // namespace kitloft::detail
