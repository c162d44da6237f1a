#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/model.hpp>

#include "media/mesh_tools.hpp"

namespace kitloft {
namespace detail {

ModelBounds bounds_of(std::span<const ModelVertex> vertices) noexcept {
    BoundsBuilder box;
    for (const ModelVertex& vertex : vertices) box.add(vertex.position);
    return box.bounds();
}

glm::vec3 unit_normal(const glm::dvec3& direction) noexcept {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? glm::vec3{direction * (1 / length)} : ModelVertex{}.normal;
}

std::span<ModelVertex> append_mesh(ModelMesh& merged, const ModelMesh& mesh) {
    const auto first_vertex = static_cast<std::uint32_t>(merged.vertices.size());
    merged.vertices.insert(merged.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    for (MeshPart part : mesh.parts) {
        part.first_index += static_cast<std::uint32_t>(merged.indices.size());
        merged.parts.push_back(part);
    }
    for (const std::uint32_t index : std::span{mesh.indices}.first(mesh.indices.size() / 3 * 3)) {
        merged.indices.push_back(first_vertex + index);
    }
    return std::span{merged.vertices}.subspan(first_vertex);
}

void group_by_material(ModelMesh& mesh) {
    const auto by_material = [](const MeshPart& a, const MeshPart& b) {
        return std::pair{a.material, a.first_index} < std::pair{b.material, b.first_index};
    };
    std::vector<MeshPart> runs = std::exchange(mesh.parts, {});
    if (!std::is_sorted(runs.begin(), runs.end(), by_material)) {
        std::sort(runs.begin(), runs.end(), by_material);
        std::vector<std::uint32_t> sorted;
        sorted.reserve(mesh.indices.size());
        for (const MeshPart& run : runs) {
            const auto first = mesh.indices.begin() + run.first_index;
            sorted.insert(sorted.end(), first, first + run.index_count);
        }
        mesh.indices = std::move(sorted);
    }
    std::uint32_t next_index = 0;
    for (const MeshPart& run : runs) {
        if (run.index_count == 0) continue;
        if (mesh.parts.empty() || mesh.parts.back().material != run.material) {
            mesh.parts.push_back({.first_index = next_index, .material = run.material});
        }
        mesh.parts.back().index_count += run.index_count;
        next_index += run.index_count;
    }
}

}  // namespace detail

namespace {

glm::vec3 moved(const glm::mat4& transform, const glm::vec3& point) {
    return glm::vec3{transform * glm::vec4{point, 1}};
}

/// Whether each coordinate comes from a single one, so that a box's corners stay its corners.
bool keeps_axes(const glm::mat4& transform) {
    for (int row = 0; row < 3; ++row) {
        int sources = 0;
        for (int column = 0; column < 3; ++column) sources += transform[column][row] != 0 ? 1 : 0;
        if (sources > 1) return false;
    }
    return true;
}

void append_placed(ModelMesh& merged, const ModelMesh& mesh, const glm::mat4& transform) {
    const glm::dmat3 axes{glm::mat3{transform}};
    const bool mirrors = glm::determinant(axes) < 0;
    const glm::dmat3 cofactors = detail::cofactors_of(axes) * (mirrors ? -1.0 : 1.0);

    const std::size_t first_index = merged.indices.size();
    for (ModelVertex& vertex : detail::append_mesh(merged, mesh)) {
        vertex.position = moved(transform, vertex.position);
        vertex.normal = detail::unit_normal(cofactors * glm::dvec3{vertex.normal});
    }
    for (std::size_t i = first_index; mirrors && i < merged.indices.size(); i += 3) {
        std::swap(merged.indices[i + 1], merged.indices[i + 2]);
    }
}

void require_valid(const ModelMesh& mesh, std::size_t material_count) {
    const auto require = [&](bool holds, const char* rule) {
        if (!holds) detail::stop({"Model::from_mesh: in the mesh \"", mesh.name, "\", ", rule, "."});
    };
    for (const std::uint32_t index : mesh.indices) {
        require(index < mesh.vertices.size(), "an index is past the last vertex");
    }
    std::size_t covered = 0;
    for (const MeshPart& part : mesh.parts) {
        require(part.first_index == covered, "each part must begin where the one before it ends");
        require(part.index_count % 3 == 0, "indices must come in threes");
        require(part.material < material_count, "a part names a material that was not given");
        covered += part.index_count;
    }
    require(covered == mesh.indices.size(), "the parts must cover the indices exactly");
}

}  // namespace

Model Model::from_mesh(ModelMesh mesh, std::vector<ModelMaterial> materials) {
    if (materials.empty()) materials.emplace_back();
    if (mesh.parts.empty()) mesh.parts.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.size())});
    require_valid(mesh, materials.size());
    detail::group_by_material(mesh);
    mesh.bounds = detail::bounds_of(mesh.vertices);

    Model model{.materials = std::move(materials), .bounds = mesh.bounds};
    model.nodes.push_back({.name = mesh.name, .mesh = 0});
    model.meshes.push_back(std::make_shared<const ModelMesh>(std::move(mesh)));
    return model;
}

std::size_t Model::triangle_count() const noexcept {
    std::size_t count = 0;
    for (const ModelNode& node : nodes) {
        if (node.mesh >= 0) count += meshes[node.mesh]->indices.size() / 3;
    }
    return count;
}

std::vector<glm::mat4> Model::node_transforms() const {
    std::vector<glm::mat4> transforms;
    transforms.reserve(nodes.size());
    for (const ModelNode& node : nodes) {
        if (std::cmp_greater_equal(node.parent, transforms.size()) ||
            std::cmp_greater_equal(node.mesh, meshes.size())) {
            detail::stop(
                {"Model: the node \"", node.name, "\" must come after its parent and name a mesh that exists."});
        }
        transforms.push_back(node.parent < 0 ? node.transform : transforms[node.parent] * node.transform);
    }
    return transforms;
}

std::shared_ptr<const ModelMesh> Model::merged_mesh() const {
    const std::vector<glm::mat4> transforms = node_transforms();
    std::vector<std::size_t> placing;
    std::size_t vertex_count = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].mesh < 0) continue;
        placing.push_back(i);
        vertex_count += meshes[nodes[i].mesh]->vertices.size();
    }
    if (placing.size() == 1 && transforms[placing[0]] == glm::mat4{1}) return meshes[nodes[placing[0]].mesh];

    ModelMesh merged;
    merged.vertices.reserve(vertex_count);
    merged.indices.reserve(triangle_count() * 3);
    for (const std::size_t i : placing) append_placed(merged, *meshes[nodes[i].mesh], transforms[i]);
    detail::group_by_material(merged);
    merged.bounds = detail::bounds_of(merged.vertices);
    return std::make_shared<const ModelMesh>(std::move(merged));
}

void Model::update_bounds() {
    const std::vector<glm::mat4> transforms = node_transforms();
    detail::BoundsBuilder box;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].mesh < 0) continue;
        const ModelMesh& mesh = *meshes[nodes[i].mesh];
        if (keeps_axes(transforms[i]) && !mesh.vertices.empty()) {
            box.add(moved(transforms[i], mesh.bounds.min));
            box.add(moved(transforms[i], mesh.bounds.max));
        } else {
            for (const ModelVertex& vertex : mesh.vertices) box.add(moved(transforms[i], vertex.position));
        }
    }
    bounds = box.bounds();
}

}  // namespace kitloft
