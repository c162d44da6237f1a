#pragma once

#include <cstdint>

#include <kitloft/ecs/detail/array.hpp>

namespace kitloft::detail {

/// Parents and ordered children, by entity index; 0 is none. It takes no memory until the first link.
class Hierarchy {
public:
    [[nodiscard]] bool empty() const noexcept { return links_.size == 0; }
    /// Whether it has a parent or a child. One bit each, so asking rarely misses the cache.
    [[nodiscard]] bool linked(std::uint32_t index) const noexcept {
        return index < links_.size && (linked_[index / 64] >> (index % 64) & 1U) != 0;
    }
    [[nodiscard]] std::uint32_t parent(std::uint32_t index) const noexcept { return links_of(index).parent; }
    [[nodiscard]] std::uint32_t first_child(std::uint32_t index) const noexcept { return links_of(index).first_child; }
    [[nodiscard]] std::uint32_t next_sibling(std::uint32_t index) const noexcept { return links_of(index).next; }

    /// The entity after `index` in a walk of `root`'s subtree that takes parents first; 0 at its end.
    [[nodiscard]] std::uint32_t next_within(std::uint32_t index, std::uint32_t root) const noexcept;
    /// The same, passing over the descendants of `index`.
    [[nodiscard]] std::uint32_t next_beside(std::uint32_t index, std::uint32_t root) const noexcept;

    /// Whether `index` is `root` or below it. Takes the lesser of the one's depth and the other's number of
    /// descendants.
    [[nodiscard]] bool within(std::uint32_t index, std::uint32_t root) const noexcept;

    /// `child` must have no parent. With `before` 0, it goes last.
    void attach(std::uint32_t child, std::uint32_t parent, std::uint32_t before) noexcept;
    void detach(std::uint32_t child) noexcept;
    void clear() noexcept { links_.size = linked_.size = 0; }
    void copy_from(const Hierarchy& other) noexcept;
    [[nodiscard]] std::size_t size_bytes() const noexcept;

private:
    struct Links {
        std::uint32_t parent = 0;
        std::uint32_t first_child = 0;
        std::uint32_t next = 0;
        std::uint32_t previous = 0;  ///< A first child's is the last child.
    };

    [[nodiscard]] Links links_of(std::uint32_t index) const noexcept {
        return index < links_.size ? links_[index] : Links{};
    }
    void update_bit(std::uint32_t index) noexcept;

    Array<Links> links_;
    Array<std::uint64_t> linked_;
};

}  // namespace kitloft::detail
