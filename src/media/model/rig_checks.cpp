#include "media/model/rig_checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/model/keyframes.hpp"

namespace kitloft::detail {
namespace {

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool all_finite(const glm::vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

constexpr const char* not_finite = "a number is not finite";

const char* skeleton_fault(const RigData& rig) {
    if (rig.rest.nodes.size() != rig.nodes.size()) return "the rest pose has not one entry for each node";
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
        const RigNode& node = rig.nodes[i];
        if (node.parent < -1 || std::cmp_greater_equal(node.parent, i)) return "a node does not come after its parent";
        if (std::uint64_t{node.first_weight} + node.weight_count > rig.rest.weights.size()) {
            return "a node has weights that the rest pose lacks";
        }
        const auto& [position, rotation, scale] = rig.rest.nodes[i];
        if (!all_finite(position) || !all_finite(scale)) return not_finite;
        if (!(std::abs(glm::dot(rotation, rotation) - 1) < 0.01F)) return "a rotation is not of length 1";
    }
    for (const RigJoint& joint : rig.joints) {
        if (joint.node >= rig.nodes.size()) return "a joint's node does not exist";
        for (int column = 0; column < 4; ++column) {
            if (!all_finite(glm::vec3{joint.inverse_bind[column]})) return not_finite;
        }
    }
    return all_finite(rig.rest.weights) ? nullptr : not_finite;
}

const char* triangles_fault(const ModelMesh& mesh) {
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= mesh.vertices.size(); })) {
        return "an index is past the last vertex";
    }
    constexpr const char* askew = "a mesh's parts do not cover its triangles in order";
    std::uint64_t covered = 0;
    for (const MeshPart& part : mesh.parts) {
        if (part.first_index != covered || part.index_count % 3 != 0) return askew;
        covered += part.index_count;
    }
    if (covered != mesh.indices.size()) return askew;
    const auto is_placed = [](const ModelVertex& vertex) { return all_finite(vertex.position); };
    return std::ranges::all_of(mesh.vertices, is_placed) ? nullptr : not_finite;
}

/// Sets `last_joint` to the highest that the mesh names.
const char* rig_mesh_fault(const RigMesh& rigged, std::uint32_t& last_joint) {
    if (!rigged.mesh) return "a mesh is null";
    if (const char* fault = triangles_fault(*rigged.mesh)) return fault;
    const std::size_t vertices = rigged.mesh->vertices.size();
    if (rigged.joint_weights.size() != std::uint64_t{rigged.joints_per_vertex} * vertices) {
        return "a mesh has not joints_per_vertex weights for each vertex";
    }
    for (const auto& [joint, weight] : rigged.joint_weights) {
        if (!std::isfinite(weight)) return not_finite;
        last_joint = std::max(last_joint, joint);
    }
    for (const std::vector<MorphDelta>& target : rigged.targets) {
        for (const MorphDelta& delta : target) {
            if (delta.vertex >= vertices) return "a morph target moves a vertex that does not exist";
            if (!all_finite(delta.position) || !all_finite(delta.normal)) return not_finite;
        }
    }
    return nullptr;
}

const char* channel_fault(const ClipChannel& channel, const RigData& rig) {
    if (channel.node >= rig.nodes.size()) return "a channel's node does not exist";
    if (channel.times.empty()) return "a channel has no keyframes";
    if (!all_finite(channel.times) || !all_finite(channel.values)) return not_finite;
    if (!std::ranges::is_sorted(channel.times)) return "a channel's times are out of order";
    const std::uint64_t width = channel.property == ClipProperty::weights
                                    ? std::max<std::size_t>(value_width(channel), 1)
                                : channel.property == ClipProperty::rotation ? 4
                                                                             : 3;
    const std::uint64_t values = channel.interpolation == ClipInterpolation::cubic_spline ? 3 : 1;
    return channel.values.size() == channel.times.size() * width * values ? nullptr
                                                                          : "a channel has not one value for each time";
}

}  // namespace

const char* rig_fault(const RigData& rig) {
    if (const char* fault = skeleton_fault(rig)) return fault;
    std::vector<std::uint32_t> last_joints(rig.meshes.size());
    for (std::size_t i = 0; i < rig.meshes.size(); ++i) {
        if (const char* fault = rig_mesh_fault(rig.meshes[i], last_joints[i])) return fault;
    }
    for (const auto& [mesh, node, first_joint] : rig.placements) {
        if (mesh >= rig.meshes.size() || node >= rig.nodes.size()) return "a placement's mesh or node does not exist";
        if (std::uint64_t{first_joint} + last_joints[mesh] >= rig.joints.size()) {
            return "a vertex follows a joint that does not exist";
        }
        if (rig.meshes[mesh].targets.size() > rig.nodes[node].weight_count) {
            return "a mesh has more morph targets than its node has weights";
        }
    }
    for (const ModelClip& clip : rig.clips) {
        for (const ClipChannel& channel : clip.channels) {
            if (const char* fault = channel_fault(channel, rig)) return fault;
        }
    }
    return nullptr;
}

}  // namespace kitloft::detail
