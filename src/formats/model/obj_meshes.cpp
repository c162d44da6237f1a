#include "formats/model/obj_meshes.hpp"

#include <algorithm>
#include <cmath>

#include <kitloft/core/detail/compiler.hpp>

namespace kitloft::detail {
namespace {

/// Weighting by this makes a smooth normal the same however the faces around it were cut.
double corner_angle(const glm::dvec3& before, const glm::dvec3& corner, const glm::dvec3& after) noexcept {
    const glm::dvec3 back = before - corner;
    const glm::dvec3 on = after - corner;
    return std::atan2(glm::length(glm::cross(back, on)), glm::dot(back, on));
}

template <class T>
void give_back_slack(std::vector<T>& items) {
    if (items.capacity() - items.size() > items.size() / 4) items.shrink_to_fit();
}

}  // namespace

void PointChains::add(std::uint32_t point, const Key& key, std::uint32_t number) {
    if (point >= newest_.size()) newest_.resize(std::size_t{point} + 1 + point / 2, no_index);
    links_.push_back({key, number, newest_[point]});
    newest_[point] = static_cast<std::uint32_t>(links_.size() - 1);
}

void ObjMeshes::select(std::size_t mesh, std::uint32_t material) {
    close_part();
    if (mesh == meshes_.size()) meshes_.emplace_back();
    mesh_ = &meshes_[mesh];
    mesh_->parts.push_back({.first_index = static_cast<std::uint32_t>(mesh_->indices.size()), .material = material});
    surface_ = surfaces_.try_emplace({mesh, material}, static_cast<std::uint32_t>(surfaces_.size())).first->second;
}

void ObjMeshes::close_part() {
    if (mesh_ == nullptr) return;
    MeshPart& part = mesh_->parts.back();
    part.index_count = static_cast<std::uint32_t>(mesh_->indices.size()) - part.first_index;
}

void ObjMeshes::reserve(std::size_t vertices, std::size_t triangles) {
    GeometryAllowance trial = allowance_;
    if (!trial.take(vertices, sizeof(ModelVertex)) || !trial.take(triangles, 3 * sizeof(std::uint32_t))) return;
    reserve_to_fill(mesh_->vertices, vertices);
    reserve_to_fill(mesh_->indices, triangles * 3);
    if (meshes_.size() == 1 && !attributes_->normals.empty()) given_vertices_.reserve(vertices);
}

/// Returns `no_index` if there is no room for it.
KITLOFT_ALWAYS_INLINE std::uint32_t ObjMeshes::new_vertex(const ObjCorner& corner, const glm::vec3& normal) {
    if (!allowance_.take(1, sizeof(ModelVertex))) return no_index;
    const ObjAttributes::Point& point = attributes_->points[corner.point];
    const glm::vec2 uv = corner.uv != no_index ? attributes_->uvs[corner.uv] : glm::vec2{0};
    mesh_->vertices.push_back({point.position, normal, uv, point.color});
    return static_cast<std::uint32_t>(mesh_->vertices.size() - 1);
}

std::uint32_t ObjMeshes::smooth_vertex(const ObjCorner& corner, std::uint32_t smoothing_group, const glm::vec3& share) {
    // The sum belongs to the point, so it runs across seams in the texture and from one mesh to the next.
    std::uint32_t sum = smooth_points_.find(corner.point, {smoothing_group});
    if (sum == no_index) {
        sum = static_cast<std::uint32_t>(normal_sums_.size());
        normal_sums_.emplace_back(0);
        smooth_points_.add(corner.point, {smoothing_group}, sum);
    }
    normal_sums_[sum] += share;

    const PointChains::Key key{corner.uv, sum, surface_};
    std::uint32_t vertex = smooth_vertices_.find(corner.point, key);
    if (vertex == no_index) {
        vertex = new_vertex(corner, share);
        smooth_vertices_.add(corner.point, key, vertex);
        awaiting_normals_.push_back({static_cast<std::uint32_t>(mesh_ - meshes_.data()), vertex, sum});
    }
    return vertex;
}

void ObjMeshes::gather_outline(std::span<const ObjCorner> corners) {
    outline_.clear();
    for (const ObjCorner& corner : corners) outline_.push_back(attributes_->points[corner.point].position);
}

void ObjMeshes::fill_missing_normals(std::span<const ObjCorner> corners, std::uint32_t smoothing_group) {
    gather_outline(corners);
    const glm::dvec3 area = polygon_normal(outline_);
    const glm::vec3 normal = unit_normal(area);
    const std::size_t last = corners.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        if (face_vertices_[i] != no_index) continue;
        if (smoothing_group == 0) {
            face_vertices_[i] = new_vertex(corners[i], normal);
            continue;
        }
        const double angle =
            corner_angle(outline_[i == 0 ? last : i - 1], outline_[i], outline_[i == last ? 0 : i + 1]);
        const float weight = area != glm::dvec3{0} ? static_cast<float>(angle) : 0;
        face_vertices_[i] = smooth_vertex(corners[i], smoothing_group, normal * weight);
    }
}

/// What `fill_missing_normals` would give, by a shorter way: scanners and CAD programs write little else.
bool ObjMeshes::add_flat_triangle(std::span<const ObjCorner> corners) {
    const auto position = [&](std::size_t i) { return glm::dvec3{attributes_->points[corners[i].point].position}; };
    const glm::dvec3 origin = position(0);
    const glm::vec3 normal = unit_normal(glm::cross(position(1) - origin, position(2) - origin));
    for (const ObjCorner& corner : corners) {
        const std::uint32_t vertex = new_vertex(corner, normal);
        if (vertex == no_index) return false;
        mesh_->indices.push_back(vertex);
    }
    return true;
}

void ObjMeshes::add_polygon(std::span<const ObjCorner> corners) {
    std::vector<std::uint32_t>& indices = mesh_->indices;
    if (corners.size() > 4) {
        gather_outline(corners);
        for (const std::uint32_t corner : triangulator_.cut(outline_)) indices.push_back(face_vertices_[corner]);
        return;
    }
    // A quad's first diagonal is outside it if the two halves face opposite ways.
    const auto position = [&](std::size_t i) { return glm::dvec3{attributes_->points[corners[i].point].position}; };
    const glm::dvec3 origin = position(0);
    const glm::dvec3 diagonal = position(2) - origin;
    const bool outside =
        glm::dot(glm::cross(position(1) - origin, diagonal), glm::cross(diagonal, position(3) - origin)) < 0;
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(face_vertices_[(corner + (outside ? 1 : 0)) & 3]);
}

bool ObjMeshes::add_face(std::span<const ObjCorner> corners, std::uint32_t smoothing_group) {
    if (!allowance_.take(corners.size() - 2, 3 * sizeof(std::uint32_t))) return false;
    if (corners.size() == 3 && smoothing_group == 0 && attributes_->normals.empty()) return add_flat_triangle(corners);
    if (face_vertices_.size() < corners.size()) face_vertices_.resize(corners.size());

    bool complete = true;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const ObjCorner& corner = corners[i];
        const PointChains::Key key{corner.uv, corner.normal, surface_};
        std::uint32_t vertex = given_vertices_.find(corner.point, key);
        if (vertex == no_index) {
            if (corner.normal != no_index && attributes_->normals[corner.normal] != glm::vec3{0}) {
                vertex = new_vertex(corner, attributes_->normals[corner.normal]);
                if (vertex == no_index) return false;
                given_vertices_.add(corner.point, key, vertex);
            } else {
                complete = false;
            }
        }
        face_vertices_[i] = vertex;
    }
    if (!complete) {
        fill_missing_normals(corners, smoothing_group);
        const std::span made{face_vertices_.data(), corners.size()};
        if (std::find(made.begin(), made.end(), no_index) != made.end()) return false;
    }

    if (corners.size() > 3) {
        add_polygon(corners);
    } else {
        for (std::size_t i = 0; i < 3; ++i) mesh_->indices.push_back(face_vertices_[i]);
    }
    return true;
}

std::vector<ModelMesh> ObjMeshes::finish() && {
    close_part();
    for (const SmoothVertex& smooth : awaiting_normals_) {
        meshes_[smooth.mesh].vertices[smooth.vertex].normal = unit_normal(normal_sums_[smooth.sum]);
    }
    for (ModelMesh& mesh : meshes_) {
        group_by_material(mesh);
        give_back_slack(mesh.vertices);
        give_back_slack(mesh.indices);
        mesh.bounds = bounds_of(mesh.vertices);
    }
    return std::move(meshes_);
}

}  // namespace kitloft::detail
