#pragma once

// Adding and removing a sparse component inside a loop, without making the entity pending. The outcome is exactly that
// of pending edits, into which these turn as soon as the loop makes a change of any other kind.

#include <cstdint>

#include <kitloft/ecs/detail/store.hpp>

namespace kitloft::detail {

/// Whether the running loop has begun to edit the set in place, and may go on.
KITLOFT_ALWAYS_INLINE bool is_edited_in_place(const Store& store, const Component& component) noexcept {
    return store.in_place.set == &component && load_relaxed(store.in_place.blocking_loops) == 0 && !is_shared(store);
}

KITLOFT_ALWAYS_INLINE bool can_insert_in_place(const Store& store, const Component& component,
                                               std::uint32_t index) noexcept {
    return component.set.size + store.in_place.added < component.set.capacity && component.set_row(index) == no_row;
}

/// Returns the row, whose cell is uninitialised.
KITLOFT_ALWAYS_INLINE std::uint32_t insert_in_place(Store& store, Component& component, std::uint32_t index) noexcept {
    const std::uint32_t row = component.set.size + store.in_place.added++;
    store.in_place.entities.push(index);
    component.set.indices[row] = index;
    component.set_rows.make(index) = row;
    return row;
}

KITLOFT_ALWAYS_INLINE bool can_remove_in_place(const Component& component, std::uint32_t index) noexcept {
    return component.set_row(index) < component.set.size;
}

KITLOFT_ALWAYS_INLINE void remove_in_place(Store& store, Component& component, std::uint32_t index) noexcept {
    component.set_rows.at(index) |= removed_row_bit;
    store.in_place.entities.push(index);
}

}  // namespace kitloft::detail
