#include "formats/model/gltf_meshes.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/reserve.hpp"
#include "formats/model/geometry.hpp"
#include "formats/model/glb.hpp"
#include "formats/model/gltf_deformation.hpp"

namespace kitloft::detail {
namespace {

constexpr std::uint32_t not_made = UINT32_MAX;

/// `to_animate` keeps the morph targets apart.
Result<std::vector<GltfPrimitive>> open_pose(const GltfDocument& document, std::span<const UvMapping> mappings,
                                             const GltfPose& pose, bool to_animate, GltfBudget& budget) {
    const tinygltf::Mesh& mesh = document.tables.meshes[pose.mesh];
    const std::vector<double>& weights = pose.weights.empty() ? mesh.weights : pose.weights;
    std::vector<GltfPrimitive> primitives;
    for (const tinygltf::Primitive& source : mesh.primitives) {
        const std::size_t own_bytes = 2 * sizeof(GltfPrimitive) + source.targets.size() * sizeof(double);
        if (const auto fits = budget.take_while_loading(1, own_bytes); !fits) return fits.error();
        if (!pose.includes(source)) continue;
        Result<GltfPrimitive> primitive = GltfPrimitive::open(document, source, mappings, weights, pose.skin != -1);
        if (!primitive) return primitive.error();
        if (to_animate) {
            Result<void> opened = budget.take_while_loading(source.targets.size(), 4 * sizeof(GltfAccessor));
            if (opened) opened = primitive->separate_targets(document, source);
            if (!opened) return opened.error();
        }
        if (const auto fits = primitive->charge(budget, to_animate ? 0 : std::max<std::size_t>(pose.placements, 1));
            !fits) {
            return fits.error();
        }
        if (primitive->triangles() > 0) primitives.push_back(std::move(*primitive));
    }
    return primitives;
}

/// Copies the vertices that triangles use, and only those.
class MeshReader {
public:
    /// With no `joints`, the mesh is not skinned. `origins`, if given, gets the elements that each primitive's vertices
    /// came from, in order.
    Result<ModelMesh> read(const std::vector<GltfPrimitive>& primitives, std::span<const PosedJoint> joints,
                           GltfVertexOrigins* origins = nullptr) {
        joints_ = joints;
        mirrored_.clear();
        ModelMesh mesh;
        std::size_t vertices = 0;
        std::size_t triangles = 0;
        for (const GltfPrimitive& primitive : primitives) {
            vertices += primitive.most_vertices();
            triangles += primitive.triangles();
        }
        reserve_to_fill(mesh.vertices, vertices);
        reserve_to_fill(mesh.indices, 3 * triangles);
        for (const GltfPrimitive& primitive : primitives) {
            origins_ = origins != nullptr ? &origins->emplace_back() : nullptr;
            if (const auto added = append(mesh, primitive); !added) return added.error();
        }
        for (const ModelVertex& vertex : mesh.vertices) {
            if (!is_finite(vertex.position)) return broken_gltf("a vertex's position is not a finite number");
        }
        mesh.vertices.shrink_to_fit();
        group_by_material(mesh);
        mesh.bounds = bounds_of(mesh.vertices);
        return mesh;
    }

    /// In any mesh so far.
    [[nodiscard]] bool met_unweighted_vertex() const noexcept { return met_unweighted_vertex_; }

private:
    Result<void> append(ModelMesh& mesh, const GltfPrimitive& primitive) {
        if (Result<void> sound = primitive.check_sparse_order(); !sound) return sound;
        const std::size_t triangles = primitive.triangles();
        const std::size_t elements = primitive.elements();
        if (primitive.has_normals() && vertex_of_.size() < elements) vertex_of_.resize(elements, not_made);
        mesh.parts.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                              static_cast<std::uint32_t>(3 * triangles), primitive.material()});

        for (std::size_t triangle = 0; triangle < triangles; ++triangle) {
            for (const std::size_t element : primitive.corners(triangle)) {
                if (element >= elements) {
                    return broken_gltf("a triangle uses vertex " + std::to_string(element) + " of only " +
                                       std::to_string(elements));
                }
                mesh.indices.push_back(vertex_for(mesh, primitive, element));
                if (joints_.empty() || mirrored_.size() == mesh.vertices.size()) continue;
                if (Result<void> moved = skin(mesh.vertices.back(), primitive, element); !moved) return moved;
            }
            if (!joints_.empty()) rewind_if_mirrored(std::span{mesh.indices}.last(3));
            fill_missing_normals(mesh);
        }
        for (const std::size_t element : used_) vertex_of_[element] = not_made;
        used_.clear();
        return {};
    }

    std::uint32_t vertex_for(ModelMesh& mesh, const GltfPrimitive& primitive, std::size_t element) {
        const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
        if (primitive.has_normals()) {
            if (vertex_of_[element] != not_made) return vertex_of_[element];
            vertex_of_[element] = next;
            used_.push_back(element);
        }
        mesh.vertices.push_back(primitive.vertex(element));
        if (origins_ != nullptr) origins_->push_back(static_cast<std::uint32_t>(element));
        return next;
    }

    /// Each new vertex of a skinned mesh comes here once, in order, with its joints and weights.
    Result<void> skin(ModelVertex& vertex, const GltfPrimitive& primitive, std::size_t element) {
        if (!primitive.influences(element, influences_)) met_unweighted_vertex_ = true;
        for (const JointWeight& influence : influences_) {
            if (influence.joint < joints_.size()) continue;
            return broken_gltf("a vertex follows joint " + std::to_string(influence.joint) + " of only " +
                               std::to_string(joints_.size()));
        }
        mirrored_.push_back(skin_vertex(vertex, influences_, joints_));
        return {};
    }

    void rewind_if_mirrored(std::span<std::uint32_t> corners) const {
        if (std::ranges::count_if(corners, [&](std::uint32_t corner) { return mirrored_[corner]; }) >= 2) {
            std::swap(corners[1], corners[2]);
        }
    }

    /// Of the last triangle.
    static void fill_missing_normals(ModelMesh& mesh) {
        const std::span<const std::uint32_t> corners = std::span{mesh.indices}.last(3);
        const auto at = [&](std::size_t corner) { return mesh.vertices[corners[corner]].position; };
        for (const std::uint32_t corner : corners) {
            glm::vec3& normal = mesh.vertices[corner].normal;
            if (normal == glm::vec3{0}) normal = triangle_normal(at(0), at(1), at(2));
        }
    }

    std::vector<std::uint32_t> vertex_of_;  ///< For each element of the primitive being read.
    std::vector<std::size_t> used_;         ///< Its entries that are set, so that clearing costs no more than filling.
    std::vector<std::uint32_t>* origins_ = nullptr;
    std::span<const PosedJoint> joints_;
    std::vector<JointWeight> influences_;
    std::vector<bool> mirrored_;  ///< For each vertex of a skinned mesh.
    bool met_unweighted_vertex_ = false;
};

}  // namespace

Result<std::vector<ModelMesh>> read_gltf_meshes(const GltfDocument& document, std::span<const UvMapping> mappings,
                                                const GltfPoses& poses, GltfBudget& budget,
                                                std::vector<Error>& warnings) {
    std::vector<std::vector<GltfPrimitive>> primitives;
    for (const GltfPose& pose : poses.all) {
        Result<std::vector<GltfPrimitive>> opened = open_pose(document, mappings, pose, false, budget);
        if (!opened) return opened.error();
        primitives.push_back(std::move(*opened));
    }

    std::vector<ModelMesh> meshes;
    MeshReader reader;
    for (const GltfPose& pose : poses.all) {
        const bool warned = reader.met_unweighted_vertex();
        std::span<const PosedJoint> joints;
        if (pose.skin != -1) {
            joints = pose.in_crowd ? poses.skins.relative_joints(pose.skin) : poses.skins.joints(pose.skin);
        }
        Result<ModelMesh> mesh = reader.read(primitives[meshes.size()], joints);
        if (!mesh) return mesh.error();
        const std::string& name = document.tables.meshes[pose.mesh].name;
        if (!warned && reader.met_unweighted_vertex()) {
            warnings.push_back(forgiven_in_gltf("a vertex of " + gltf_entry_name("mesh", pose.mesh, name) +
                                                " has no weight, and follows its first joint"));
        }
        if (pose.named) mesh->name = name;
        meshes.push_back(std::move(*mesh));
    }
    return meshes;
}

Result<RigMesh> read_gltf_bind_mesh(const GltfDocument& document, std::span<const UvMapping> mappings,
                                    const GltfPose& pose, GltfBudget& budget) {
    const Result<std::vector<GltfPrimitive>> primitives = open_pose(document, mappings, pose, true, budget);
    if (!primitives) return primitives.error();
    GltfVertexOrigins origins;
    Result<ModelMesh> mesh = MeshReader{}.read(*primitives, {}, &origins);
    if (!mesh) return mesh.error();
    RigMesh rigged{std::make_shared<const ModelMesh>(std::move(*mesh))};
    if (const Result<void> read = read_gltf_deformation(*primitives, origins, budget, rigged); !read)
        return read.error();
    return rigged;
}

}  // namespace kitloft::detail
