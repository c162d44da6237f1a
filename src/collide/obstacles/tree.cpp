#include "collide/obstacles/tree.hpp"

#include <cmath>
#include <utility>

namespace kitloft::detail {

ObstacleTree::ObstacleTree(std::vector<solids::ConvexPart> parts, std::vector<solids::Edge> edges)
    : parts_(std::move(parts)), edges_(std::move(edges)), nodes_(1) {
    split(0, 0, static_cast<std::uint32_t>(parts_.size()));
    mark_taken_cells();
}

void ObstacleTree::split(std::size_t node, std::uint32_t first, std::uint32_t last) {
    solids::Extent bounds = parts_[first].bounds;
    for (std::uint32_t i = first; i < last; ++i) bounds = bounds.merged(parts_[i].bounds);
    const int axis = bounds.high.y - bounds.low.y > bounds.high.x - bounds.low.x ? 1 : 0;
    // The order is total, and a leaf is sorted, so that every standard library builds the same tree.
    const auto before = [axis](const solids::ConvexPart& a, const solids::ConvexPart& b) {
        return std::pair{a.bounds.low[axis] + a.bounds.high[axis], a.edges.data()} <
               std::pair{b.bounds.low[axis] + b.bounds.high[axis], b.edges.data()};
    };
    if (last - first <= 4) {
        std::sort(parts_.begin() + first, parts_.begin() + last, before);
        nodes_[node] = {bounds, first, static_cast<std::uint16_t>(last - first)};
        return;
    }
    const std::uint32_t middle = first + (last - first) / 2;
    std::nth_element(parts_.begin() + first, parts_.begin() + middle, parts_.begin() + last, before);
    const std::size_t children = nodes_.size();
    nodes_.resize(children + 2);
    nodes_[node] = {bounds, static_cast<std::uint32_t>(children), 0, axis == 1};
    split(children, first, middle);
    split(children + 1, middle, last);
}

void ObstacleTree::mark_taken_cells() {
    const solids::Vec size = nodes_.front().bounds.high - nodes_.front().bounds.low;
    const double cells = std::min(64.0 * static_cast<double>(parts_.size()), 0x1p18);
    cells_per_unit_ = 1 / std::max(std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) / cells);
    last_cell_ = {std::floor(size.x * cells_per_unit_), std::floor(size.y * cells_per_unit_)};
    stride_ = static_cast<std::size_t>(last_cell_.x) + 2;
    const std::size_t rows = static_cast<std::size_t>(last_cell_.y) + 2;

    // Each part marks only its four corners. Summing those gives the number of parts over each cell.
    std::vector<int> cover(stride_ * rows);
    for (const solids::ConvexPart& part : parts_) {
        const auto [left, top, right, bottom] = cells_over(part.bounds);
        ++cover[top * stride_ + left];
        --cover[top * stride_ + right];
        --cover[bottom * stride_ + left];
        ++cover[bottom * stride_ + right];
    }
    taken_.resize(cover.size());
    for (std::size_t row = 0; row + 1 < rows; ++row) {
        int covering = 0;
        std::uint32_t taken_in_row = 0;
        for (std::size_t at = row * stride_; at + 1 < (row + 1) * stride_; ++at) {
            cover[at + stride_] += cover[at];
            covering += cover[at];
            taken_in_row += covering > 0 ? 1 : 0;
            taken_[at + stride_ + 1] = taken_[at + 1] + taken_in_row;
        }
    }
}

}  // namespace kitloft::detail
