#include "formats/cooked/cooked_rig.hpp"

#include <utility>

#include "formats/cooked/cooked_mesh.hpp"
#include "formats/cooked/lists.hpp"
#include "formats/model/geometry.hpp"

namespace kitloft::detail {
namespace {

static_assert(sizeof(RigJoint) == 68 && sizeof(JointWeight) == 8 && sizeof(MorphDelta) == 28 &&
                  sizeof(RigPlacement) == 12,
              "Cooked files hold these as they lie in memory.");

// The fewest bytes that each takes in a cooked file.
constexpr std::size_t least_rig_node_bytes = 57;
constexpr std::size_t least_list_bytes = 4;
constexpr std::size_t least_clip_bytes = 8;
constexpr std::size_t least_channel_bytes = 14;

void put_rig_node(CookedWriter& out, const RigNode& node, const NodePose& rest) {
    out.text(node.name);
    out.value<std::int32_t>(node.parent);
    out.value(node.first_weight);
    out.value(node.weight_count);
    out.value(static_cast<std::uint8_t>(node.in_skin));
    out.value(rest.position);
    // The order of a quaternion's own members depends on glm's version.
    out.value(glm::vec4{rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w});
    out.value(rest.scale);
}

RigNode get_rig_node(CookedReader& in, NodePose& rest) {
    RigNode node{in.text(), in.value<std::int32_t>(), in.value<std::uint32_t>(), in.value<std::uint32_t>(),
                 in.choice(true)};
    rest.position = in.value<glm::vec3>();
    const auto rotation = in.value<glm::vec4>();
    rest.rotation = {rotation.w, rotation.x, rotation.y, rotation.z};
    rest.scale = in.value<glm::vec3>();
    return node;
}

void put_rig_mesh(CookedWriter& out, const RigMesh& rigged, int shared) {
    out.value<std::int32_t>(shared);
    if (shared >= 0) return;
    put_mesh(out, *rigged.mesh);
    out.value(rigged.joints_per_vertex);
    out.array<JointWeight>(rigged.joint_weights);
    put_each(out, rigged.targets, [&](const std::vector<MorphDelta>& target) { out.array<MorphDelta>(target); });
}

RigMesh get_own_rig_mesh(CookedReader& in, std::size_t material_count, std::uint64_t& allowed_bytes) {
    return {std::make_shared<const ModelMesh>(get_mesh(in, material_count, allowed_bytes)), in.value<std::uint32_t>(),
            in.array<JointWeight>(allowed_bytes),
            get_each(in, least_list_bytes, [&] { return in.array<MorphDelta>(allowed_bytes); })};
}

void put_clip(CookedWriter& out, const ModelClip& clip) {
    out.text(clip.name);
    put_each(out, clip.channels, [&](const ClipChannel& channel) {
        out.value(channel.node);
        out.value(static_cast<std::uint8_t>(channel.property));
        out.value(static_cast<std::uint8_t>(channel.interpolation));
        out.array<float>(channel.times);
        out.array<float>(channel.values);
    });
}

ModelClip get_clip(CookedReader& in, std::uint64_t& allowed_bytes) {
    return {in.text(), get_each(in, least_channel_bytes, [&] {
                return ClipChannel{in.value<std::uint32_t>(), in.choice(ClipProperty::weights),
                                   in.choice(ClipInterpolation::cubic_spline), in.array<float>(allowed_bytes),
                                   in.array<float>(allowed_bytes)};
            })};
}

/// A renderer copies a mesh for each placement.
bool placements_fit(const ModelFile::Rig& rig, const ModelFile& file, std::uint64_t allowed_bytes) {
    std::vector<std::size_t> sizes;
    for (const RigMesh& rigged : rig.data.meshes) {
        const int shared = rig.shared_meshes[sizes.size()];
        sizes.push_back(shared >= 0 ? geometry_bytes(file.meshes[shared])
                                    : geometry_bytes(*rigged.mesh) + deformation_bytes(rigged));
    }
    GeometryBudget budget{allowed_bytes};
    return std::ranges::all_of(rig.data.placements, [&](const RigPlacement& placement) {
        return placement.mesh >= sizes.size() || budget.take(1, sizes[placement.mesh]);
    });
}

}  // namespace

void put_rig(CookedWriter& out, const ModelFile::Rig& rig) {
    const RigData& data = rig.data;
    out.count(data.nodes.size());
    for (std::size_t i = 0; i < data.nodes.size(); ++i) put_rig_node(out, data.nodes[i], data.rest.nodes[i]);
    out.array<float>(data.rest.weights);
    out.array<RigJoint>(data.joints);
    out.count(data.meshes.size());
    for (std::size_t i = 0; i < data.meshes.size(); ++i) put_rig_mesh(out, data.meshes[i], rig.shared_meshes[i]);
    out.array<RigPlacement>(data.placements);
    put_each(out, data.clips, [&](const ModelClip& clip) { put_clip(out, clip); });
}

ModelFile::Rig get_rig(CookedReader& in, const ModelFile& file, std::uint64_t allowed_bytes) {
    const std::uint64_t limit_bytes = allowed_bytes;
    ModelFile::Rig rig;
    RigData& data = rig.data;
    data.nodes = get_each(in, least_rig_node_bytes, [&] { return get_rig_node(in, data.rest.nodes.emplace_back()); });
    data.rest.weights = in.array<float>(allowed_bytes);
    data.joints = in.array<RigJoint>(allowed_bytes);
    data.meshes = get_each(in, least_list_bytes, [&] {
        const int shared = rig.shared_meshes.emplace_back(get_index(in, file.meshes.size()));
        return shared >= 0 ? RigMesh{} : get_own_rig_mesh(in, file.materials.size(), allowed_bytes);
    });
    data.placements = in.array<RigPlacement>(allowed_bytes);
    data.clips = get_each(in, least_clip_bytes, [&] { return get_clip(in, allowed_bytes); });
    in.require_room(placements_fit(rig, file, limit_bytes));
    return rig;
}

}  // namespace kitloft::detail
