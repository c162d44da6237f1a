#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "collide/obstacles/convex_part.hpp"

namespace kitloft::detail {

/// Convex parts in a bounding volume hierarchy, behind a coarse grid that tells in constant time that an area is clear.
class ObstacleTree {
public:
    /// There must be a part. Their edges point into `edges`.
    ObstacleTree(std::vector<solids::ConvexPart> parts, std::vector<solids::Edge> edges);
    ObstacleTree(const ObstacleTree&) = delete;
    ObstacleTree& operator=(const ObstacleTree&) = delete;

    /// False only if no part's bounds touch the area.
    [[nodiscard]] bool may_touch(const solids::Extent& area) const noexcept {
        if (!nodes_.front().bounds.touches(area)) return false;
        const auto [left, top, right, bottom] = cells_over(area);
        const std::uint32_t* above = &taken_[top * stride_];
        const std::uint32_t* below = &taken_[bottom * stride_];
        return below[right] - below[left] != above[right] - above[left];
    }

    /// Calls `visit` for each part whose bounds are `wanted`, which is also asked of the bounds of groups of parts.
    /// It starts with those that come first along `direction`.
    template <class Wanted, class Visit>
    void each(solids::Vec direction, const Wanted& wanted, const Visit& visit) const {
        std::array<std::uint32_t, 40> stack;  // Deeper than a balanced tree with 32-bit indices.
        stack[0] = 0;
        for (std::size_t size = 1; size > 0;) {
            const Node& node = nodes_[stack[--size]];
            if (!wanted(node.bounds)) continue;
            if (node.count == 0) {
                const bool backwards = (node.split_by_y ? direction.y : direction.x) < 0;
                stack[size++] = node.first + (backwards ? 0 : 1);
                stack[size++] = node.first + (backwards ? 1 : 0);
            }
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                if (wanted(parts_[i].bounds)) visit(parts_[i]);
            }
        }
    }

private:
    struct Node {
        solids::Extent bounds{};
        std::uint32_t first = 0;  ///< The first of its parts, or of its two children.
        std::uint16_t count = 0;  ///< Of its parts; 0 if it has children.
        bool split_by_y = false;
    };

    void split(std::size_t node, std::uint32_t first, std::uint32_t last);
    void mark_taken_cells();

    /// Left, top, and one past right and bottom.
    [[nodiscard]] std::array<std::size_t, 4> cells_over(const solids::Extent& area) const noexcept {
        const solids::Vec origin = nodes_.front().bounds.low;
        const auto cell = [&](double position, double last) {
            return static_cast<std::size_t>(
                static_cast<int>(std::min(std::max(position * cells_per_unit_, 0.0), last)));
        };
        return {cell(area.low.x - origin.x, last_cell_.x), cell(area.low.y - origin.y, last_cell_.y),
                cell(area.high.x - origin.x, last_cell_.x) + 1, cell(area.high.y - origin.y, last_cell_.y) + 1};
    }

    std::vector<solids::ConvexPart> parts_;
    std::vector<solids::Edge> edges_;
    std::vector<Node> nodes_;
    double cells_per_unit_ = 0;
    solids::Vec last_cell_{0, 0};
    std::size_t stride_ = 0;
    std::vector<std::uint32_t> taken_;  ///< A summed-area table of the cells that some part's bounds touch.
};

}  // namespace kitloft::detail
