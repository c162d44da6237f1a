#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <glm/geometric.hpp>

#include <kitloft/media/model_rig.hpp>

namespace support {

inline std::string mesh_fault(const kitloft::ModelMesh& mesh, std::size_t materials) {
    if (mesh.indices.empty()) return "a mesh has no triangles";
    std::vector<bool> used(mesh.vertices.size());
    for (const std::uint32_t index : mesh.indices) {
        if (index >= used.size()) return "an index is out of range";
        used[index] = true;
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
        const kitloft::ModelVertex& vertex = mesh.vertices[i];
        if (!used[i]) return "a vertex is not used";
        if (!(std::abs(glm::length(vertex.normal) - 1) < 0.01F)) return "a normal is not of length 1";
        if (!std::isfinite(vertex.uv.x) || !std::isfinite(vertex.uv.y)) return "a texture coordinate is not finite";
        for (int axis = 0; axis < 3; ++axis) {
            const float at = vertex.position[axis];
            if (!std::isfinite(at)) return "a position is not finite";
            if (at < mesh.bounds.min[axis] || at > mesh.bounds.max[axis]) return "a vertex is outside the bounds";
        }
    }
    std::size_t covered = 0;
    std::vector<bool> has_part(materials);
    for (const kitloft::MeshPart& part : mesh.parts) {
        if (part.first_index != covered || part.index_count == 0 || part.index_count % 3 != 0) return "a part is askew";
        if (part.material >= materials || has_part[part.material]) return "a part's material is missing or repeated";
        has_part[part.material] = true;
        covered += part.index_count;
    }
    return covered == mesh.indices.size() ? "" : "the parts do not cover the indices";
}

/// It poses the rig too, for the sanitizers to watch.
inline std::string rig_fault(const kitloft::Model& model) {
    const kitloft::RigData& rig = model.rig->data();
    for (const kitloft::RigMesh& rigged : rig.meshes) {
        if (std::string fault = mesh_fault(*rigged.mesh, model.materials.size()); !fault.empty()) return fault;
    }
    kitloft::ModelPose pose = rig.rest;
    for (const kitloft::ModelClip& clip : rig.clips) model.rig->apply(clip, clip.seconds / 3, pose);
    pose.blend(rig.rest, 0.25F);
    std::size_t indices = 0;
    for (const kitloft::RigPlacement& placement : rig.placements)
        indices += rig.meshes[placement.mesh].mesh->indices.size();
    return model.rig->posed_mesh(pose).indices.size() == indices ? "" : "posing loses triangles";
}

/// The first promise in model.hpp that a loaded model does not keep; empty if it keeps them all.
inline std::string model_fault(const kitloft::Model& model) {
    for (const auto& mesh : model.meshes) {
        if (std::string fault = mesh_fault(*mesh, model.materials.size()); !fault.empty()) return fault;
    }
    for (int i = 0; i < std::ssize(model.nodes); ++i) {
        const kitloft::ModelNode& node = model.nodes[i];
        if (node.parent < -1 || node.parent >= i) return "a node does not come after its parent";
        if (node.mesh < -1 || node.mesh >= std::ssize(model.meshes)) return "a node's mesh is out of range";
    }
    if (std::string fault = model.rig ? rig_fault(model) : ""; !fault.empty()) return fault;
    return model.merged_mesh()->indices.size() == 3 * model.triangle_count() ? "" : "merging loses triangles";
}

}  // namespace support
