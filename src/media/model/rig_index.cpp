#include "media/model/rig_index.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <glm/geometric.hpp>

#include "media/mesh_tools.hpp"
#include "media/model/keyframes.hpp"

namespace kitloft::detail {
namespace {

/// What one mesh gives to each of its placements.
struct MeshSpread {
    std::map<std::uint32_t, BoundsBuilder> by_joint;
    std::vector<float> morph_distances;
};

MeshSpread spread_of(const RigMesh& rigged) {
    MeshSpread spread;
    const std::vector<ModelVertex>& vertices = rigged.mesh->vertices;
    for (std::size_t i = 0; i < rigged.joint_weights.size(); ++i) {
        const auto& [joint, weight] = rigged.joint_weights[i];
        if (weight != 0) spread.by_joint[joint].add(vertices[i / rigged.joints_per_vertex].position);
    }
    if (rigged.joints_per_vertex == 0 && !vertices.empty()) {
        BoundsBuilder& box = spread.by_joint[0];
        for (const ModelVertex& vertex : vertices) box.add(vertex.position);
    }
    for (const std::vector<MorphDelta>& target : rigged.targets) {
        float& distance = spread.morph_distances.emplace_back();
        for (const MorphDelta& delta : target) distance = std::max(distance, glm::length(delta.position));
    }
    return spread;
}

/// Half the size of the box that holds a box of that half size after the transform.
glm::vec3 turned_half(const glm::mat4& transform, const glm::vec3& half) noexcept {
    return glm::abs(glm::vec3{transform[0]}) * half.x + glm::abs(glm::vec3{transform[1]}) * half.y +
           glm::abs(glm::vec3{transform[2]}) * half.z;
}

}  // namespace

RigIndex::RigIndex(const RigData& rig) : node_names(rig.nodes), morph_distances(rig.rest.weights.size()) {
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
        const glm::vec3 scale = glm::abs(rig.rest.nodes[i].scale);
        extents.push_back({glm::length(rig.rest.nodes[i].position), std::max({scale.x, scale.y, scale.z})});
    }
    for (const float weight : rig.rest.weights) largest_weight = std::max(largest_weight, std::abs(weight));
    for (std::size_t i = 0; i < rig.clips.size(); ++i) {
        clips_by_name.emplace(rig.clips[i].name, i);
        for (const ClipChannel& channel : rig.clips[i].channels) {
            if (channel.property == ClipProperty::rotation) continue;
            float& most = channel.property == ClipProperty::position ? extents[channel.node].distance
                          : channel.property == ClipProperty::scale  ? extents[channel.node].scale
                                                                     : largest_weight;
            most = std::max(most, largest_value(channel));
        }
    }

    std::vector<MeshSpread> spreads;
    spreads.reserve(rig.meshes.size());
    for (const RigMesh& mesh : rig.meshes) spreads.push_back(spread_of(mesh));
    std::map<std::uint32_t, BoundsBuilder> by_joint;
    for (const RigPlacement& placement : rig.placements) {
        const MeshSpread& spread = spreads[placement.mesh];
        for (const auto& [joint, box] : spread.by_joint) {
            BoundsBuilder& all = by_joint[placement.first_joint + joint];
            all.add(box.bounds().min);
            all.add(box.bounds().max);
        }
        for (std::size_t i = 0; i < spread.morph_distances.size(); ++i) {
            float& distance = morph_distances[rig.nodes[placement.node].first_weight + i];
            distance = std::max(distance, spread.morph_distances[i]);
        }
    }
    for (const auto& [joint, box] : by_joint) {
        const auto [low, high] = box.bounds();
        boxes.push_back({joint, low / 2.F + high / 2.F, high / 2.F - low / 2.F});
    }
}

ModelBounds RigIndex::bounds(const ModelPose& pose, std::span<const glm::mat4> joint_matrices) const noexcept {
    float morphed = 0;
    for (std::size_t i = 0; i < morph_distances.size(); ++i) morphed += std::abs(pose.weights[i]) * morph_distances[i];
    // A skinned vertex is a weighted mean of where each of its joints puts it.
    BoundsBuilder all;
    for (const JointBox& box : boxes) {
        const glm::mat4& matrix = joint_matrices[box.joint];
        const glm::vec3 middle{matrix * glm::vec4{box.middle, 1}};
        const glm::vec3 half = turned_half(matrix, box.half + morphed);
        all.add(middle - half);
        all.add(middle + half);
    }
    return all.bounds();
}

float pose_reach(const ModelRig& rig, const ModelRig& source) {
    const RigData& data = rig.data();
    const RigIndex& own = RigIndex::of(rig);
    const RigIndex& other = RigIndex::of(source);
    std::vector<RigIndex::Extent> extents = own.extents;
    for (std::uint32_t i = 0; &source != &rig && i < other.extents.size(); ++i) {
        const int node = own.node_names.match(other.node_names, i);
        if (node < 0) continue;
        extents[node] = {std::max(extents[node].distance, other.extents[i].distance),
                         std::max(extents[node].scale, other.extents[i].scale)};
    }

    const float morphed = std::max(own.largest_weight, other.largest_weight) *
                          std::accumulate(own.morph_distances.begin(), own.morph_distances.end(), 0.F);
    std::vector<float> radii(data.nodes.size(), -1);  // In each node's own coordinates; negative with nothing to hold.
    for (const RigIndex::JointBox& box : own.boxes) {
        const auto& [node, inverse_bind] = data.joints[box.joint];
        const glm::vec3 middle{inverse_bind * glm::vec4{box.middle, 1}};
        radii[node] =
            std::max(radii[node], glm::length(glm::abs(middle) + turned_half(inverse_bind, box.half + morphed)));
    }
    float reach = 0;
    for (std::size_t i = data.nodes.size(); i-- > 0;) {
        if (radii[i] < 0) continue;
        float& above = data.nodes[i].parent < 0 ? reach : radii[data.nodes[i].parent];
        above = std::max(above, extents[i].distance + extents[i].scale * radii[i]);
    }
    return reach;
}

bool moves_any_node(const ModelRig& rig, const ModelRig& source, const ModelClip& clip) noexcept {
    return std::ranges::any_of(clip.channels, [&](const ClipChannel& channel) {
        return RigIndex::of(rig).node_names.match(RigIndex::of(source).node_names, channel.node) >= 0;
    });
}

std::size_t rig_bytes(const RigData& rig) noexcept {
    constexpr std::size_t map_entry = 48;
    std::size_t total = rig.joints.size() * (sizeof(RigJoint) + sizeof(RigIndex::JointBox)) +
                        std::span{rig.placements}.size_bytes() + 2 * std::span{rig.rest.weights}.size_bytes();
    for (const RigNode& node : rig.nodes) {
        total += sizeof(RigNode) + node.name.size() + sizeof(NodePose) + sizeof(RigIndex::Extent) +
                 sizeof(NodeNames::Lineage) + map_entry;
    }
    for (const RigMesh& mesh : rig.meshes) {
        total += sizeof(RigMesh) + std::span{mesh.joint_weights}.size_bytes() + std::span{mesh.targets}.size_bytes();
        for (const std::vector<MorphDelta>& target : mesh.targets) total += std::span{target}.size_bytes();
    }
    for (const ModelClip& clip : rig.clips) {
        total += sizeof(ModelClip) + clip.name.size() + map_entry + std::span{clip.channels}.size_bytes();
        for (const ClipChannel& channel : clip.channels)
            total += (channel.times.size() + channel.values.size()) * sizeof(float);
    }
    return total;
}

}  // namespace kitloft::detail
