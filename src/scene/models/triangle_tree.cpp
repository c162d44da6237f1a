#include "scene/models/triangle_tree.hpp"

#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "media/mesh_tools.hpp"

namespace kitloft::detail {

TriangleTree::TriangleTree(const ModelMesh& mesh) : triangles_(mesh.indices.size() / 3) {
    constexpr std::uint32_t most_in_leaf = 6;
    if (triangles_.empty()) return;
    std::iota(triangles_.begin(), triangles_.end(), 0U);
    const auto corner = [&](std::size_t triangle, std::size_t which) {
        return mesh.vertices[mesh.indices[3 * triangle + which]].position;
    };
    std::vector<glm::vec3> middles;
    middles.reserve(triangles_.size());
    for (const std::uint32_t i : triangles_)
        middles.push_back(corner(i, 0) / 3.F + corner(i, 1) / 3.F + corner(i, 2) / 3.F);

    nodes_.push_back({.count = static_cast<std::uint32_t>(triangles_.size())});
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
        const std::uint32_t first = nodes_[at].first;
        const std::uint32_t count = nodes_[at].count;
        if (count <= most_in_leaf) continue;
        const std::span own = std::span{triangles_}.subspan(first, count);
        BoundsBuilder spread;
        for (const std::uint32_t triangle : own) spread.add(middles[triangle]);
        const glm::vec3 size = spread.bounds().max - spread.bounds().min;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                                 [&](std::uint32_t i) { return middles[i][axis]; });
        nodes_[at] = {.first = static_cast<std::uint32_t>(nodes_.size()), .axis = axis};
        nodes_.push_back({.first = first, .count = count / 2});
        nodes_.push_back({.first = first + count / 2, .count = count - count / 2});
    }
    for (std::size_t at = nodes_.size(); at-- > 0;) {
        TreeNode& node = nodes_[at];
        BoundsBuilder box;
        for (std::size_t i = 0; i < std::size_t{3} * node.count; ++i)
            box.add(corner(triangles_[node.first + i / 3], i % 3));
        for (std::size_t child = 0; node.count == 0 && child < 2; ++child) {
            box.add(nodes_[node.first + child].bounds.min);
            box.add(nodes_[node.first + child].bounds.max);
        }
        node.bounds = box.bounds();
    }
}

bool TriangleTree::passes_through(const ModelBounds& box, const glm::dvec3& origin, const glm::dvec3& direction,
                                  double farthest) noexcept {
    const glm::dvec3 low = glm::dvec3{box.min} - origin;
    const glm::dvec3 high = glm::dvec3{box.max} - origin;
    const glm::dvec3 reach = glm::max(glm::abs(low), glm::abs(high));
    const double slack = 1e-7 * (reach.x + reach.y + reach.z);
    double enters = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (low[axis] > slack || high[axis] < -slack) return false;
            continue;
        }
        const double first = (low[axis] - slack) / direction[axis];
        const double second = (high[axis] + slack) / direction[axis];
        enters = std::max(enters, std::min(first, second));
        farthest = std::min(farthest, std::max(first, second));
    }
    return enters <= farthest;
}

const TriangleTree* TriangleTrees::find(const std::shared_ptr<const ModelMesh>& mesh) {
    constexpr std::size_t fewest_indices = 48;
    if (finds_until_sweep_-- == 0) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.mesh.expired(); });
        finds_until_sweep_ = entries_.size();
    }
    if (mesh->indices.size() < fewest_indices) return nullptr;
    Entry& entry = entries_[mesh.get()];
    if (entry.mesh.expired()) {
        entry = {mesh, std::nullopt};
        return nullptr;
    }
    return entry.tree ? &*entry.tree : &entry.tree.emplace(*mesh);
}

}  // namespace kitloft::detail
