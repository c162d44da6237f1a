#include "hierarchy.hpp"

#include <algorithm>

#include "memory.hpp"

namespace kitloft::detail {

std::uint32_t Hierarchy::next_within(std::uint32_t index, std::uint32_t root) const noexcept {
    const std::uint32_t child = first_child(index);
    return child != 0 ? child : next_beside(index, root);
}

std::uint32_t Hierarchy::next_beside(std::uint32_t index, std::uint32_t root) const noexcept {
    while (index != root && next_sibling(index) == 0) index = parent(index);
    return index == root ? 0 : next_sibling(index);
}

bool Hierarchy::within(std::uint32_t index, std::uint32_t root) const noexcept {
    // Climb from `index`, and count off one of the root's descendants at each step: no path down from the root is
    // longer than it has descendants.
    for (std::uint32_t counted = root; index != root; index = parent(index)) {
        if (index == 0) return false;
        counted = next_within(counted, root);
        if (counted == 0) return false;
    }
    return true;
}

void Hierarchy::attach(std::uint32_t child, std::uint32_t parent, std::uint32_t before) noexcept {
    links_.extend(std::size_t{std::max(child, parent)} + 1, {});
    linked_.extend(links_.size / 64 + 1, 0);
    std::uint32_t& first = links_[parent].first_child;
    Links& links = links_[child];
    links.parent = parent;
    links.next = before;
    if (first == 0) {
        first = links.previous = child;
    } else {
        links.previous = std::exchange(links_[before != 0 ? before : first].previous, child);
        (before == first ? first : links_[links.previous].next) = child;
    }
    update_bit(child);
    update_bit(parent);
}

void Hierarchy::detach(std::uint32_t child) noexcept {
    const Links links = links_of(child);
    if (links.parent == 0) return;
    std::uint32_t& first = links_[links.parent].first_child;
    links_[links.next != 0 ? links.next : first].previous = links.previous;
    (first == child ? first : links_[links.previous].next) = links.next;
    links_[child] = {.first_child = links.first_child};
    update_bit(child);
    update_bit(links.parent);
}

void Hierarchy::copy_from(const Hierarchy& other) noexcept {
    assign(links_, other.links_);
    assign(linked_, other.linked_);
}

std::size_t Hierarchy::size_bytes() const noexcept {
    return links_.capacity * sizeof(Links) + linked_.capacity * sizeof(std::uint64_t);
}

void Hierarchy::update_bit(std::uint32_t index) noexcept {
    const std::uint64_t bit = std::uint64_t{1} << (index % 64);
    std::uint64_t& word = linked_[index / 64];
    word = links_[index].parent != 0 || links_[index].first_child != 0 ? word | bit : word & ~bit;
}

}  // namespace kitloft::detail
