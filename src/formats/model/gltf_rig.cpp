#include "formats/model/gltf_rig.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "formats/model/geometry.hpp"
#include "formats/model/gltf_animations.hpp"
#include "formats/model/gltf_meshes.hpp"

namespace kitloft::detail {
namespace {

class GltfRigReader {
public:
    GltfRigReader(const GltfDocument& document, const GltfRestModel& rest, const FormatLimits& limits)
        : document_(&document),
          tables_(&document.tables),
          rest_(&rest),
          budget_("its skins, morph targets and animations", limits, document.file_bytes),
          node_of_(tables_->nodes.size(), -1),
          first_joints_(document.skins.size(), unread) {
        for (const tinygltf::Mesh& mesh : tables_->meshes) {
            std::size_t& count = target_counts_.emplace_back();
            for (const tinygltf::Primitive& primitive : mesh.primitives)
                count = std::max(count, primitive.targets.size());
        }
    }

    Result<ModelFile::Rig> read(std::vector<Error>& warnings) && {
        for (const auto [source, parent] : order_gltf_nodes(*tables_, rest_->scene)) {
            if (const Result<void> added = add_node(source, parent); !added) return added.error();
        }
        for (const GltfSkin& skin : document_->skins) {
            for (const int joint : skin.joints) {
                if (gltf_item(node_of_, joint, "node")) rig_.data.nodes[node_of_[joint]].in_skin = true;
            }
        }
        for (std::uint32_t node = 0; node < rest_->scene.sources.size(); ++node) {
            const GltfPoses::OfNode& poses = rest_->poses.of_nodes[node];
            for (const int pose : {poses.rigid, poses.skinned}) {
                if (pose < 0 || rest_->mesh_of_pose[pose] < 0) continue;
                if (const Result<void> placed = place(node, pose); !placed) return placed.error();
            }
        }
        Result<std::vector<ModelClip>> clips =
            read_gltf_clips(*document_, node_of_, rig_.data.nodes, budget_, warnings);
        if (!clips) return clips.error();
        rig_.data.clips = std::move(*clips);
        return std::move(rig_);
    }

private:
    static constexpr std::uint32_t unread = UINT32_MAX;

    Result<void> add_node(int source, int parent) {
        RigData& data = rig_.data;
        const tinygltf::Node& node = tables_->nodes[source];
        node_of_[source] = static_cast<int>(data.nodes.size());
        RigNode& made = data.nodes.emplace_back(RigNode{node.name, parent});
        data.rest.nodes.push_back(gltf_node_pose(node));
        if (node.mesh < 0 || node.mesh >= std::ssize(tables_->meshes)) return {};

        const std::size_t count = target_counts_[node.mesh];
        if (Result<void> fits = budget_.take(count, 2 * sizeof(float)); !fits) return fits;
        made.first_weight = static_cast<std::uint32_t>(data.rest.weights.size());
        made.weight_count = static_cast<std::uint32_t>(count);
        const std::vector<double>& weights = node.weights.empty() ? tables_->meshes[node.mesh].weights : node.weights;
        for (std::size_t i = 0; i < count; ++i)
            data.rest.weights.push_back(i < weights.size() ? narrow_to_float(weights[i]) : 0);
        return {};
    }

    Result<void> place(std::uint32_t node, int pose) {
        const bool skinned = rest_->poses.all[pose].skin != -1;
        const Result<std::uint32_t> mesh = mesh_for(pose);
        if (!mesh) return mesh.error();
        // A renderer copies the mesh for each placement.
        if (Result<void> fits = budget_.take_placed(mesh_bytes_[*mesh]); !fits) return fits;
        auto first_joint = static_cast<std::uint32_t>(rig_.data.joints.size());
        if (skinned) {
            const int skin = rest_->poses.of_nodes[node].skin;
            if (Result<void> read = first_joints_[skin] == unread ? add_skin(skin) : Result<void>{}; !read) return read;
            first_joint = first_joints_[skin];
        } else {
            rig_.data.joints.push_back({node});
        }
        rig_.data.placements.push_back({*mesh, node, first_joint});
        return {};
    }

    Result<void> add_skin(int index) {
        const GltfSkin& skin = document_->skins[index];
        if (Result<void> fits = budget_.take(skin.joints.size(), 2 * sizeof(RigJoint)); !fits) return fits;
        const auto matrices = open_gltf_inverse_binds(*document_, index, budget_);
        if (!matrices) return matrices.error();
        first_joints_[index] = static_cast<std::uint32_t>(rig_.data.joints.size());
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            rig_.data.joints.push_back({static_cast<std::uint32_t>(node_of_[skin.joints[i]]),
                                        *matrices ? (*matrices)->matrix(i) : glm::mat4{1}});
        }
        return {};
    }

    Result<std::uint32_t> mesh_for(int pose_index) {
        const GltfPose& pose = rest_->poses.all[pose_index];
        const auto [number, is_new] = meshes_.try_emplace({pose.mesh, pose.skin != -1, pose.only_rigid},
                                                          static_cast<std::uint32_t>(rig_.data.meshes.size()));
        if (!is_new) return number->second;
        // With neither skin nor targets, the model's own mesh is in the bind pose.
        const bool shared = pose.skin == -1 && target_counts_[pose.mesh] == 0;
        Result<RigMesh> mesh = shared ? RigMesh{} : read_gltf_bind_mesh(*document_, rest_->mappings, pose, budget_);
        if (!mesh) return mesh.error();
        mesh_bytes_.push_back(shared ? 0 : geometry_bytes(*mesh->mesh) + deformation_bytes(*mesh));
        rig_.shared_meshes.push_back(shared ? rest_->mesh_of_pose[pose_index] : -1);
        rig_.data.meshes.push_back(std::move(*mesh));
        return number->second;
    }

    const GltfDocument* document_;
    const tinygltf::Model* tables_;
    const GltfRestModel* rest_;
    GltfBudget budget_;
    std::vector<int> node_of_;                 ///< For each of the document's nodes.
    std::vector<std::uint32_t> first_joints_;  ///< For each skin.
    std::vector<std::size_t> target_counts_;   ///< For each of the document's meshes.
    std::vector<std::size_t> mesh_bytes_;      ///< For each of the rig's.
    std::map<std::tuple<int, bool, bool>, std::uint32_t> meshes_;
    ModelFile::Rig rig_;
};

}  // namespace

Result<ModelFile::Rig> read_gltf_rig(const GltfDocument& document, const GltfRestModel& rest,
                                     const FormatLimits& limits, std::vector<Error>& warnings) {
    return GltfRigReader{document, rest, limits}.read(warnings);
}

}  // namespace kitloft::detail
