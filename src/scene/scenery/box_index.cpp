#include "scene/scenery/box_index.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include <glm/common.hpp>

namespace kitloft::detail {
namespace {

/// Takes about a millisecond to build.
constexpr std::size_t largest_tree = 16384;
/// Merging is done in the middle of play, again and again if entities keep coming, so it stops sooner.
constexpr std::size_t largest_merge = largest_tree / 4;

Box3 box_around(const Box3& a, const Box3& b) noexcept {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

}  // namespace

/// `corners` holds the low corners of the entries.
Box3 BoxIndex::build_below(Tree& tree, std::size_t node, std::span<BoxEntry> entries, Box3 corners) {
    Box3& box = tree.nodes[node];
    if (entries.size() <= leaf_size) {
        box = entries.front().box;
        for (const BoxEntry& entry : entries) box = box_around(box, entry.box);
        return box;
    }
    // Halving the box at each level would be quicker, but one entry far away would then decide every axis.
    if (entries.size() > 8 * leaf_size) {
        corners = {entries.front().box.low, entries.front().box.low};
        for (const BoxEntry& entry : entries) corners = box_around(corners, {entry.box.low, entry.box.low});
    }
    const glm::vec3 spread = corners.high - corners.low;
    const int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    const std::size_t half = entries.size() / 2;
    std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(half), entries.end(),
                     [axis](const BoxEntry& a, const BoxEntry& b) { return a.box.low[axis] < b.box.low[axis]; });
    Box3 first = corners;
    Box3 second = corners;
    first.high[axis] = second.low[axis] = entries[half].box.low[axis];
    box = box_around(build_below(tree, 2 * node + 1, entries.first(half), first),
                     build_below(tree, 2 * node + 2, entries.subspan(half), second));
    return box;
}

void BoxIndex::dissolve(std::size_t tree, const IsLive& is_live) {
    std::ranges::copy_if(trees_[tree].entries, std::back_inserter(added_), is_live);
    size_ -= trees_[tree].entries.size();
    trees_.erase(trees_.begin() + static_cast<std::ptrdiff_t>(tree));
}

void BoxIndex::add(const BoxEntry& entry, const IsLive& is_live) {
    added_.push_back(entry);
    if (added_.size() == largest_tree) commit(is_live);
}

void BoxIndex::commit(const IsLive& is_live) {
    // Trees of about one size are merged, so that there are few, and an entry is sorted a logarithmic number of times.
    while (!trees_.empty() && trees_.back().entries.size() <= 2 * added_.size() &&
           trees_.back().entries.size() + added_.size() <= largest_merge) {
        dissolve(trees_.size() - 1, is_live);
    }
    if (added_.empty()) return;
    const std::size_t leaves = std::bit_ceil((added_.size() + leaf_size - 1) / leaf_size);
    Tree tree{added_, std::vector<Box3>(2 * leaves - 1)};
    added_.clear();
    Box3 corners{tree.entries.front().box.low, tree.entries.front().box.low};
    for (const BoxEntry& entry : tree.entries) corners = box_around(corners, {entry.box.low, entry.box.low});
    build_below(tree, 0, tree.entries, corners);
    size_ += tree.entries.size();
    const auto smaller =
        std::ranges::find_if(trees_, [&](const Tree& other) { return other.entries.size() < tree.entries.size(); });
    trees_.insert(smaller, std::move(tree));
}

void BoxIndex::tidy(const IsLive& is_live) {
    if (trees_.empty()) return;
    const std::size_t tree = next_to_tidy_++ % trees_.size();
    const std::vector<BoxEntry>& entries = trees_[tree].entries;
    if (4 * static_cast<std::size_t>(std::ranges::count_if(entries, is_live)) > 3 * entries.size()) return;
    dissolve(tree, is_live);
    commit(is_live);
}

void BoxIndex::clear() noexcept {
    trees_.clear();
    added_.clear();
    size_ = 0;
}

}  // namespace kitloft::detail
