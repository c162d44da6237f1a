#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <kitloft/media/model.hpp>

namespace kitloft::detail {

/// A bounding volume hierarchy (BVH) of one mesh's triangles.
class TriangleTree {
public:
    explicit TriangleTree(const ModelMesh& mesh);

    /// Calls `visit` with every triangle that `origin + direction * t` may hit for a `t` from 0 to `farthest`, which
    /// `visit` may lower meanwhile.
    template <class Visit>
    void along(const glm::dvec3& origin, const glm::dvec3& direction, const double& farthest, Visit visit) const {
        std::array<std::uint32_t, 64> open{};  // Each split halves the triangles, so it is at most 32 deep.
        for (std::size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
            const TreeNode& node = nodes_[open[--count]];
            if (!passes_through(node.bounds, origin, direction, farthest)) continue;
            if (node.count > 0) {
                for (std::uint32_t i = 0; i < node.count; ++i) visit(triangles_[node.first + i]);
                continue;
            }
            const std::uint32_t nearer = direction[node.axis] < 0 ? 1 : 0;
            open[count++] = node.first + 1 - nearer;
            open[count++] = node.first + nearer;
        }
    }

    /// It errs towards true, by more than the test of a triangle can round.
    [[nodiscard]] static bool passes_through(const ModelBounds& box, const glm::dvec3& origin,
                                             const glm::dvec3& direction, double farthest) noexcept;

private:
    struct TreeNode {
        ModelBounds bounds{};
        std::uint32_t first = 0;  ///< Of `triangles_` for a leaf, and otherwise the first of two nodes.
        std::uint32_t count = 0;  ///< 0 unless it is a leaf.
        int axis = 0;             ///< Along which its two nodes are in order.
    };

    std::vector<TreeNode> nodes_;
    std::vector<std::uint32_t> triangles_;
};

/// The trees of the meshes that rays have come near. It keeps no mesh alive.
class TriangleTrees {
public:
    /// Null for a small mesh, and the first time, when testing every triangle is quicker than building a tree.
    const TriangleTree* find(const std::shared_ptr<const ModelMesh>& mesh);

private:
    struct Entry {
        std::weak_ptr<const ModelMesh> mesh;
        std::optional<TriangleTree> tree;
    };

    std::unordered_map<const ModelMesh*, Entry> entries_;
    std::size_t finds_until_sweep_ = 0;
};

}  // namespace kitloft::detail
