#include "formats/model/gltf_deformation.hpp"

#include <algorithm>
#include <functional>

#include "formats/model/geometry.hpp"

namespace kitloft::detail {
namespace {

Result<void> read_joint_weights(std::span<const GltfPrimitive> primitives, const GltfVertexOrigins& origins,
                                GltfBudget& budget, RigMesh& rigged) {
    std::size_t per_vertex = 0;
    for (const GltfPrimitive& primitive : primitives) per_vertex = std::max(per_vertex, primitive.joints_per_vertex());
    if (per_vertex == 0) return {};
    const std::size_t vertices = rigged.mesh->vertices.size();
    if (Result<void> fits = budget.take_while_loading(vertices, per_vertex * sizeof(JointWeight)); !fits) return fits;
    rigged.joints_per_vertex = static_cast<std::uint32_t>(per_vertex);
    rigged.joint_weights.reserve(vertices * per_vertex);
    std::vector<JointWeight> weights;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        for (const std::uint32_t element : origins[i]) {
            primitives[i].influences(element, weights);
            if (!std::ranges::all_of(weights, [](const JointWeight& one) { return std::isfinite(one.weight); })) {
                return broken_gltf("a vertex's weight is not a finite number");
            }
            std::ranges::sort(weights, std::greater{},
                              [](const JointWeight& one) { return std::pair{one.weight, one.joint}; });
            weights.resize(per_vertex);
            rigged.joint_weights.insert(rigged.joint_weights.end(), weights.begin(), weights.end());
        }
    }
    return {};
}

/// A primitive without normals has three vertices to each triangle, whose normal turns as the target moves them.
void turn_flat_normals(std::span<MorphDelta> deltas, std::span<const ModelVertex> vertices) {
    for (std::size_t first = 0; first < deltas.size(); first += 3) {
        const std::span<MorphDelta> corners = deltas.subspan(first, 3);
        const auto stays = [](const MorphDelta& corner) { return corner.position == glm::vec3{0}; };
        if (std::ranges::all_of(corners, stays)) continue;
        const auto moved = [&](std::size_t corner) {
            return vertices[corners[corner].vertex].position + corners[corner].position;
        };
        const glm::vec3 normal = triangle_normal(moved(0), moved(1), moved(2));
        for (MorphDelta& corner : corners) corner.normal = normal - vertices[corner.vertex].normal;
    }
}

Result<void> read_targets(const GltfPrimitive& primitive, std::span<const std::uint32_t> origins,
                          std::uint32_t first_vertex, GltfBudget& budget, RigMesh& rigged) {
    if (rigged.targets.size() < primitive.target_count()) rigged.targets.resize(primitive.target_count());
    std::vector<MorphDelta> deltas;
    for (std::size_t target = 0; target < primitive.target_count(); ++target) {
        if (!primitive.changes_shape(target)) continue;
        deltas.clear();
        for (std::uint32_t vertex = first_vertex; const std::uint32_t element : origins) {
            deltas.emplace_back(primitive.delta(target, element)).vertex = vertex++;
        }
        if (!primitive.has_normals()) turn_flat_normals(deltas, rigged.mesh->vertices);
        std::erase_if(deltas, [](const MorphDelta& delta) {
            return delta.position == glm::vec3{0} && delta.normal == glm::vec3{0};
        });
        if (Result<void> fits = budget.take_while_loading(deltas.size(), sizeof(MorphDelta)); !fits) return fits;
        rigged.targets[target].insert(rigged.targets[target].end(), deltas.begin(), deltas.end());
    }
    return {};
}

}  // namespace

Result<void> read_gltf_deformation(std::span<const GltfPrimitive> primitives, const GltfVertexOrigins& origins,
                                   GltfBudget& budget, RigMesh& rigged) {
    Result<void> done = read_joint_weights(primitives, origins, budget, rigged);
    std::uint32_t first_vertex = 0;
    for (std::size_t i = 0; done && i < primitives.size(); ++i) {
        done = read_targets(primitives[i], origins[i], first_vertex, budget, rigged);
        first_vertex += static_cast<std::uint32_t>(origins[i].size());
    }
    for (std::vector<MorphDelta>& target : rigged.targets) target.shrink_to_fit();
    return done;
}

}  // namespace kitloft::detail
