#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <kitloft/media/model_rig.hpp>

#include "media/mesh_tools.hpp"

namespace kitloft {
namespace {

void morph(std::span<ModelVertex> vertices, const RigMesh& rigged, std::span<const float> weights) {
    for (std::size_t target = 0; target < rigged.targets.size(); ++target) {
        if (weights[target] == 0) continue;
        for (const MorphDelta& delta : rigged.targets[target]) {
            vertices[delta.vertex].position += delta.position * weights[target];
            vertices[delta.vertex].normal += delta.normal * weights[target];
        }
    }
}

/// Returns whether the vertex's heaviest joint mirrors it.
bool follow_joints(ModelVertex& vertex, std::span<const JointWeight> weights, std::span<const glm::mat4> joints) {
    glm::mat4 blend = weights.empty() ? joints[0] : glm::mat4{0};
    for (const auto& [joint, weight] : weights) blend += joints[joint] * weight;
    const bool mirrored = glm::determinant(glm::mat3{joints[weights.empty() ? 0 : weights[0].joint]}) < 0;
    vertex.position = blend * glm::vec4{vertex.position, 1};
    vertex.normal = detail::unit_normal(detail::cofactors_of(glm::dmat3{glm::mat3{blend}}) * glm::dvec3{vertex.normal} *
                                        (mirrored ? -1.0 : 1.0));
    return mirrored;
}

}  // namespace

ModelMesh ModelRig::posed_mesh(const ModelPose& pose) const {
    std::vector<glm::mat4> joints;
    joint_matrices(pose, joints);
    ModelMesh posed;
    std::vector<bool> mirrored;
    for (const RigPlacement& placement : data_.placements) {
        const RigMesh& rigged = data_.meshes[placement.mesh];
        const std::size_t first_index = posed.indices.size();
        const std::span<ModelVertex> vertices = detail::append_mesh(posed, *rigged.mesh);
        morph(vertices, rigged, std::span{pose.weights}.subspan(data_.nodes[placement.node].first_weight));
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const auto weights =
                std::span{rigged.joint_weights}.subspan(i * rigged.joints_per_vertex, rigged.joints_per_vertex);
            mirrored.push_back(follow_joints(vertices[i], weights, std::span{joints}.subspan(placement.first_joint)));
        }
        for (std::size_t i = first_index; i < posed.indices.size(); i += 3) {
            if (mirrored[posed.indices[i + 2]]) std::swap(posed.indices[i + 1], posed.indices[i + 2]);
        }
    }
    detail::group_by_material(posed);
    posed.bounds = detail::bounds_of(posed.vertices);
    return posed;
}

}  // namespace kitloft
