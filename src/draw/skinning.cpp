#include "draw/skinning.hpp"

#include <utility>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "media/mesh_tools.hpp"
#include "media/model/rig_index.hpp"

namespace kitloft::detail::inline drawing {
namespace {

std::size_t weight_texels(const RigData& rig) noexcept {
    return (rig.rest.weights.size() + 3) / 4;
}

void append_deformation(const RigData& rig, const RigPlacement& placement, MeshDeformation& into) {
    const RigMesh& rigged = rig.meshes[placement.mesh];
    const std::size_t count = rigged.mesh->vertices.size();
    into.vertices.resize(into.vertices.size() + count);
    const std::span<DeformedVertex> vertices = std::span{into.vertices}.last(count);
    for (const std::vector<MorphDelta>& target : rigged.targets) {
        for (const MorphDelta& delta : target) ++vertices[delta.vertex].morphs;
    }

    const auto texel_of = [&](std::uint32_t joint) {
        return static_cast<std::uint32_t>(weight_texels(rig)) + 3 * (placement.first_joint + joint);
    };
    for (std::size_t i = 0; i < count; ++i) {
        DeformedVertex& vertex = vertices[i];
        vertex.joints.fill(texel_of(0));
        vertex.weights.x = 1;
        vertex.first_extra = static_cast<std::uint32_t>(into.extras.size());
        for (std::uint32_t nth = 0; nth < rigged.joints_per_vertex; ++nth) {
            const auto& [joint, weight] = rigged.joint_weights[i * rigged.joints_per_vertex + nth];
            if (nth < vertex.joints.size()) {
                vertex.joints[nth] = texel_of(joint);
                vertex.weights[static_cast<int>(nth)] = weight;
            } else if (weight != 0) {
                into.extras.emplace_back(texel_of(joint), weight, 0, 0);
                ++vertex.extra_joints;
            }
        }
        into.extras.resize(into.extras.size() + 2 * std::size_t{std::exchange(vertex.morphs, 0)});
    }

    for (std::uint32_t weight = rig.nodes[placement.node].first_weight; const auto& target : rigged.targets) {
        for (const MorphDelta& delta : target) {
            DeformedVertex& vertex = vertices[delta.vertex];
            const std::size_t at =
                std::size_t{vertex.first_extra} + vertex.extra_joints + 2 * std::size_t{vertex.morphs++};
            into.extras[at] = {delta.position, weight};
            into.extras[at + 1] = {delta.normal, 0};
        }
        ++weight;
    }
}

}  // namespace

RiggedMesh merge_rig(const RigData& rig) {
    RiggedMesh merged;
    for (const RigPlacement& placement : rig.placements) {
        append_mesh(merged.mesh, *rig.meshes[placement.mesh].mesh);
        append_deformation(rig, placement, merged.deformation);
    }
    group_by_material(merged.mesh);
    return merged;
}

PackedPose pack_pose(const ModelRig& rig, const ModelPose& pose, std::vector<glm::vec4>& texels,
                     std::vector<glm::mat4>& matrices) {
    rig.joint_matrices(pose, matrices);
    const std::size_t first_joint = weight_texels(rig.data());
    PackedPose packed{texels.size(), first_joint + 3 * matrices.size(), RigIndex::of(rig).bounds(pose, matrices)};
    texels.resize(texels.size() + packed.texel_count);
    const std::span<glm::vec4> own = std::span{texels}.last(packed.texel_count);
    for (std::size_t i = 0; i < pose.weights.size(); ++i) own[i / 4][static_cast<int>(i % 4)] = pose.weights[i];
    for (std::size_t at = first_joint; const glm::mat4& matrix : matrices) {
        const glm::mat4 rows = glm::transpose(matrix);
        for (int row = 0; row < 3; ++row) own[at++] = rows[row];
        packed.mirrors = packed.mirrors || glm::determinant(glm::mat3{matrix}) < 0;
    }
    return packed;
}

}  // namespace kitloft::detail::inline drawing
