#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <kitloft/collide/box3.hpp>

namespace kitloft::detail {

struct BoxEntry {
    Box3 box;  ///< Finite, and not empty.
    std::uint32_t slot = 0;
    std::uint32_t stamp = 0;  ///< Tells whether the entity has woken since.
    std::uint32_t watch = 0;  ///< The asset on which its box depends.
};

/// Finds the boxes in a region. It is a forest of packed bounding volume hierarchies of limited size, so adding to it
/// never rebuilds more than one, and it assumes nothing about units or how the boxes are spread.
class BoxIndex {
public:
    /// Says whether an entry is still wanted. Others are dropped whenever their tree is rebuilt.
    using IsLive = std::function<bool(const BoxEntry&)>;

    /// It is not found until `commit`.
    void add(const BoxEntry& entry, const IsLive& is_live);
    void commit(const IsLive& is_live);
    /// Drops the dead entries of one tree, another each time.
    void tidy(const IsLive& is_live);
    void clear() noexcept;

    /// With the dead ones.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// Visits the entries whose boxes pass `test`, which must also pass any box that contains one of those.
    template <class Test, class Visit>
    void find(const Test& test, const Visit& visit) const {
        for (const Tree& tree : trees_) find_below(tree, 0, tree.entries, test, visit);
    }

private:
    static constexpr std::size_t leaf_size = 16;

    struct Tree {
        std::vector<BoxEntry> entries;  ///< A node has the first half of its parent's, or the rest.
        std::vector<Box3> nodes;        ///< The children of node n are 2n + 1 and 2n + 2.
    };

    template <class Test, class Visit>
    static void find_below(const Tree& tree, std::size_t node, std::span<const BoxEntry> entries, const Test& test,
                           const Visit& visit) {
        if (!test(tree.nodes[node])) return;
        if (entries.size() > leaf_size) {
            find_below(tree, 2 * node + 1, entries.first(entries.size() / 2), test, visit);
            find_below(tree, 2 * node + 2, entries.subspan(entries.size() / 2), test, visit);
            return;
        }
        for (const BoxEntry& entry : entries) {
            if (test(entry.box)) visit(entry);
        }
    }

    static Box3 build_below(Tree& tree, std::size_t node, std::span<BoxEntry> entries, Box3 corners);
    /// Removes a tree, and appends its live entries to `added_`.
    void dissolve(std::size_t tree, const IsLive& is_live);

    std::vector<Tree> trees_;  ///< The newest and smallest are last.
    std::vector<BoxEntry> added_;
    std::size_t size_ = 0;
    std::size_t next_to_tidy_ = 0;
};

}  // namespace kitloft::detail
