#pragma once

// Rows of tables and sparse sets, changed directly: none of this may be called while a loop runs.

#include <cstddef>
#include <cstdint>

#include <kitloft/ecs/detail/store.hpp>

#include "memory.hpp"

namespace kitloft::detail {

/// Adds a column, or for a tag only the name.
void add_to_table(Table& table, Component& component) noexcept;
/// Tells each component where its column now is.
void publish_columns(Table& table) noexcept;
/// The capacity to grow to, for `needed` rows.
[[nodiscard]] std::size_t next_capacity(const Table& table, std::size_t needed) noexcept;
/// Makes room for `needed` rows, and activates the table if it is an inactive archetype.
void grow_table(Table& table, std::size_t needed) noexcept;
/// Frees the memory that no row uses.
void shrink_table(Table& table) noexcept;
/// Destroys every row's values.
void empty_table(Table& table) noexcept;
/// Empties it and frees its memory.
void release_table(Table& table) noexcept;

inline void reserve_rows(Table& table, std::size_t needed) noexcept {
    if (needed > table.capacity) grow_table(table, needed);
}

inline std::byte* cell_at(const Column& column, std::size_t row) noexcept {
    return column.data + row * column.size;
}

inline void* cell_at(const Component& component, void* column, std::size_t row) noexcept {
    return static_cast<std::byte*>(column) + row * component.type.size;
}

/// The cell of an entity stored at `table` and `row`, or null.
inline void* stored_cell(const Component& component, std::uint32_t index, std::uint32_t table,
                         std::uint32_t row) noexcept {
    if (component.type.sparse) {
        const std::uint32_t set_row = component.set_row(index);
        return set_row >= removed_row_bit ? nullptr : cell_at(component, component.set_column, set_row);
    }
    void* column = component.columns[table];
    return column ? cell_at(component, column, row) : nullptr;
}

/// `erase_row` for a `simple` table. It makes no calls, so its caller need save no registers.
KITLOFT_ALWAYS_INLINE std::uint32_t erase_simple_row(Table& table, std::size_t row) noexcept {
    const std::size_t last = --table.size;
    const std::uint32_t moved = table.indices[last];
    table.indices[row] = moved;
    for (const Column& column : table.columns)
        copy_small_cell(cell_at(column, row), cell_at(column, last), column.size);
    return moved;
}

/// Destroys a row's values and fills the hole from the last row. Returns the entity that was there.
std::uint32_t erase_row(Table& table, std::uint32_t row) noexcept;

/// Moves an entity to the end of `to`. Cells that `to` lacks must be destroyed already; new ones are uninitialised.
void move_row(Store& store, Table& from, std::uint32_t index, Table& to) noexcept;

/// Returns the uninitialised cell.
void* insert_into_set(Component& component, std::uint32_t index) noexcept;

inline void erase_from_set(Component& component, std::uint32_t index) noexcept {
    const std::uint32_t row = component.set_row(index);
    if (row == no_row) return;
    component.set_rows.at(erase_row(component.set, row)) = row;
    component.set_rows.at(index) = no_row;
}

void empty_set(Component& component) noexcept;
/// Enters each row of the set in `set_rows`.
void index_set(Component& component) noexcept;

}  // namespace kitloft::detail
