#include "table.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <kitloft/core/detail/stop.hpp>

#include "state.hpp"

namespace kitloft::detail {
namespace {

void publish(const Table& table, Component& component, void* column) noexcept {
    if (component.type.sparse) {
        component.set_column = column;
    } else if (table.id != dead_table) {
        component.columns[table.id] = column;
    }
}

void reallocate_rows(Table& table, std::size_t capacity) noexcept {
    table.indices = static_cast<std::uint32_t*>(reallocate(table.indices, capacity, sizeof(std::uint32_t)));
    for (Column& column : table.columns) {
        column.data = resize_cells(column.component->type, column.data, table.size, capacity);
    }
    table.capacity = table.allocated = static_cast<std::uint32_t>(capacity);
    publish_columns(table);
}

/// Moves a row's values to those columns that table `to` has, and fills the hole from just past the end.
KITLOFT_NOINLINE void move_cells(Table& from, std::uint32_t row, std::uint32_t to, std::uint32_t new_row) noexcept {
    from.disturbed = true;
    for (const Column& column : from.columns) {
        const Component& component = *column.component;
        if (void* target = component.columns[to])
            relocate(component.type, cell_at(component, target, new_row), cell_at(column, row), 1);
        if (row != from.size) relocate(component.type, cell_at(column, row), cell_at(column, from.size), 1);
    }
}

}  // namespace

void add_to_table(Table& table, Component& component) noexcept {
    table.components.push(&component);
    if (component.type.size == 0) return;
    table.columns.push({nullptr, component.type.size, &component});
    table.simple &= !component.type.relocate && component.type.size <= largest_small_cell;
}

void publish_columns(Table& table) noexcept {
    // A column that has no memory must still not be null, which would say that the table lacks it.
    for (Component* component : table.components) publish(table, *component, component);
    for (const Column& column : table.columns) {
        if (column.data) publish(table, *column.component, column.data);
    }
}

std::size_t next_capacity(const Table& table, std::size_t needed) noexcept {
    if (table.components.size == 1 && table.components[0]->type.sparse) {
        if (needed >= removed_row_bit) stop({"add: 2,147,483,647 entities at most can have one sparse component."});
        return std::min<std::size_t>(grown_capacity(table.allocated, needed), removed_row_bit - 1);
    }
    return std::min<std::size_t>(grown_capacity(table.allocated, needed), no_row);
}

void grow_table(Table& table, std::size_t needed) noexcept {
    if (table.rank != no_row && !table.active) activate_table(full(*table.store), table);
    if (table.guarded) {
        grow_guarded_table(table, needed);
    } else if (needed > table.allocated) {
        reallocate_rows(table, next_capacity(table, needed));
    } else {
        table.capacity = table.allocated;
    }
}

void shrink_table(Table& table) noexcept {
    table.pending_rows.release();
    if (table.size == 0) {
        release_table(table);
    } else if (table.guarded) {
        move_to_fresh_pages(table, table.size);
    } else if (table.size < table.allocated) {
        reallocate_rows(table, table.size);
    }
}

void empty_table(Table& table) noexcept {
    for (const Column& column : table.columns) destroy(column.component->type, column.data, table.size);
    table.size = 0;
    table.disturbed = true;
}

void release_table(Table& table) noexcept {
    empty_table(table);
    if (table.guarded) move_to_fresh_pages(table, 0);
    for (Column& column : table.columns) free_cells(column.component->type, std::exchange(column.data, nullptr));
    std::free(std::exchange(table.indices, nullptr));
    table.capacity = table.allocated = 0;
    publish_columns(table);
}

std::uint32_t erase_row(Table& table, std::uint32_t row) noexcept {
    if (table.simple) return erase_simple_row(table, row);
    for (const Column& column : table.columns) destroy(column.component->type, cell_at(column, row), 1);
    --table.size;
    move_cells(table, row, dead_table, 0);
    return table.indices[row] = table.indices[table.size];
}

void move_row(Store& store, Table& from, std::uint32_t index, Table& to) noexcept {
    if (from.size == 1) note_emptied_table(full(store));
    reserve_rows(to, std::size_t{to.size} + 1);
    const std::uint32_t row = store.records[index].row;
    const std::uint32_t last = --from.size;
    const std::uint32_t new_row = to.size++;
    const std::uint32_t to_id = to.id;
    const std::uint32_t moved = from.indices[last];
    from.indices[row] = moved;
    store.records[moved].row = row;
    to.indices[new_row] = index;
    to.arrived = store.tick;
    end_epoch(store);
    log_rearrangement(store, index);
    store.records[index].table = to_id;
    store.records[index].row = new_row;

    if (!from.simple) {
        move_cells(from, row, to_id, new_row);
        return;
    }
    for (const Column& column : from.columns) {
        auto* const target = static_cast<std::byte*>(column.component->columns[to_id]);
        const std::size_t size = column.size;
        std::byte* const cell = cell_at(column, row);
        const std::byte* const last_cell = cell_at(column, last);
        if (target) copy_small_cell(target + new_row * size, cell, size);
        copy_small_cell(cell, last_cell, size);
    }
}

void* insert_into_set(Component& component, std::uint32_t index) noexcept {
    Table& set = component.set;
    reserve_rows(set, std::size_t{set.size} + 1);
    const std::uint32_t row = set.size++;
    set.indices[row] = index;
    component.set_rows.make(index) = row;
    return cell_at(component, component.set_column, row);
}

void empty_set(Component& component) noexcept {
    for (std::uint32_t row = 0; row < component.set.size; ++row)
        component.set_rows.at(component.set.indices[row]) = no_row;
    empty_table(component.set);
}

void index_set(Component& component) noexcept {
    for (std::uint32_t row = 0; row < component.set.size; ++row)
        component.set_rows.make(component.set.indices[row]) = row;
}

}  // namespace kitloft::detail
