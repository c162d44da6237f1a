#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/media/model.hpp>
#include <kitloft/media/model_pose.hpp>

namespace kitloft {

namespace detail {
struct RigIndex;
}

struct RigNode {
    std::string name{};
    int parent = -1;                 ///< An earlier node, or -1.
    std::uint32_t first_weight = 0;  ///< Where its morph weights are in `ModelPose::weights`.
    std::uint32_t weight_count = 0;
    bool in_skin = false;  ///< A skin lists it as a joint (bone).
};

/// One matrix of the palette by which vertices move.
struct RigJoint {
    std::uint32_t node = 0;
    glm::mat4 inverse_bind{1};  ///< From a mesh's coordinates into the node's. Its bottom row is ignored.
};

struct JointWeight {
    std::uint32_t joint = 0;  ///< Counted from `RigPlacement::first_joint`.
    float weight = 0;
};

/// What a morph target (blend shape) adds to one vertex, at a weight of 1.
struct MorphDelta {
    std::uint32_t vertex = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

/// A mesh in its bind pose, with no morph target applied.
struct RigMesh {
    std::shared_ptr<const ModelMesh> mesh{};  ///< Its parts name the materials of the `Model`.
    /// 0 for a rigid mesh, which follows its placement's first joint alone.
    std::uint32_t joints_per_vertex = 0;
    /// That many for each vertex, the heaviest first. They sum to 1.
    std::vector<JointWeight> joint_weights{};
    std::vector<std::vector<MorphDelta>> targets{};  ///< Each lists only the vertices that it changes.
};

/// One use of a mesh.
struct RigPlacement {
    std::uint32_t mesh = 0;
    std::uint32_t node = 0;  ///< Whose weights morph it.
    std::uint32_t first_joint = 0;
};

/// What a rig is made of: all that a renderer of your own needs to skin a model.
struct RigData {
    std::vector<RigNode> nodes{};
    ModelPose rest{};
    std::vector<RigJoint> joints{};  ///< Those of each skin in turn, and one for each rigid placement.
    std::vector<RigMesh> meshes{};
    std::vector<RigPlacement> placements{};
    std::vector<ModelClip> clips{};
};

/// A model's skeleton, skins, morph targets and clips. It never changes, so threads may share it.
///
/// A call that takes a pose stops the program if that has not as many nodes and weights as the rest pose. Posing uses
/// no trigonometry, so it gives the same bits on every system.
class ModelRig {
public:
    /// Fails if an index is out of range, a number is not finite, the lengths of two lists disagree, or nodes, parts or
    /// keyframes are out of order. It does not check materials, or that joint weights sum to 1.
    [[nodiscard]] static Result<std::shared_ptr<const ModelRig>> create(RigData data);

    ModelRig(const ModelRig&) = delete;
    ModelRig& operator=(const ModelRig&) = delete;
    ~ModelRig() = default;

    [[nodiscard]] const RigData& data() const noexcept { return data_; }
    /// The first joint of that name, or else the first other node, or -1.
    [[nodiscard]] int find_node(std::string_view name) const noexcept;
    /// The first clip of that name, or null.
    [[nodiscard]] const ModelClip* find_clip(std::string_view name) const noexcept;

    /// Sets what the clip animates to its values at `seconds`, and leaves the rest of the pose. Outside the keyframes,
    /// the nearest holds. The clip must be one of this rig's or, if that is given, of `source`: then nodes are matched
    /// by name, those that share one by their parents' names, and a channel that matches none is skipped.
    /// Any other clip stops the program, even a copy of one of those.
    void apply(const ModelClip& clip, double seconds, ModelPose& pose, const ModelRig* source = nullptr) const;

    /// Fills `into` with each node's transform into the model's coordinates.
    void node_transforms(const ModelPose& pose, std::vector<glm::mat4>& into) const;
    /// Fills `into` with each joint's matrix from a mesh's coordinates into the model's.
    void joint_matrices(const ModelPose& pose, std::vector<glm::mat4>& into) const;
    /// Morphs and skins every vertex on the CPU, into a mesh like that of `Model::merged_mesh`.
    [[nodiscard]] ModelMesh posed_mesh(const ModelPose& pose) const;

private:
    friend detail::RigIndex;
    ModelRig() = default;

    RigData data_;
    std::shared_ptr<const detail::RigIndex> index_;
};

}  // namespace kitloft
