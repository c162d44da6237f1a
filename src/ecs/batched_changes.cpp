#include "batched_changes.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "state.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t smallest_batch = 4;
constexpr std::size_t largest_batch = 256;

/// Calls `copy_all` with the size, as a constant if it is a common one.
template <class CopyAll>
KITLOFT_ALWAYS_INLINE void with_cell_size(std::size_t size, const CopyAll& copy_all) noexcept {
    if (size == 8) {
        copy_all(std::integral_constant<std::size_t, 8>{});
    } else if (size == 4) {
        copy_all(std::integral_constant<std::size_t, 4>{});
    } else {
        copy_all(size);
    }
}

/// Replays the removal of `rows` from the end of a column of `old_size`, each value going to `out` if that is not null.
void take_cells(const Column& column, std::span<const std::uint32_t> rows, std::size_t old_size,
                std::byte* out) noexcept {
    with_cell_size(column.size, [rows, old_size, out, cells = column.data](auto size) {
        const std::byte* last = cells + old_size * size;
        std::byte* next = out;
        for (const std::uint32_t row : rows) {
            if (out) copy_small_cell(std::exchange(next, next + size), cells + row * size, size);
            copy_small_cell(cells + row * size, last -= size, size);
        }
    });
}

/// Takes the entities out of the table's list, and notes the row that each had by then.
template <class Each>
KITLOFT_ALWAYS_INLINE void take_rows(State& state, Table& table, std::span<const PendingEntity> batch,
                                     std::uint32_t* rows, Each each) noexcept {
    Record* const records = state.records.data;
    std::uint32_t* const indices = table.indices;
    std::uint32_t size = table.size;
    for (const PendingEntity& entity : batch) {
        const std::uint32_t index = entity.index;
        const std::uint32_t row = *rows++ = records[index].row;
        const std::uint32_t moved = indices[row] = indices[--size];
        records[moved].row = row;
        each(index, records[index]);
    }
    table.size = size;
}

void despawn_batch(State& state, Table& table, std::span<const PendingEntity> batch) noexcept {
    std::array<std::uint32_t, largest_batch> rows;
    const std::uint32_t old_size = table.size;
    take_rows(state, table, batch, rows.data(),
              [&state](std::uint32_t index, Record& record) { free_slot(state, record, index); });
    for (const Column& column : table.columns)
        take_cells(column, std::span{rows}.first(batch.size()), old_size, nullptr);
    if (state.sparse_components.size == 0) return;
    for (const PendingEntity& entity : batch) {
        for (Component* component : state.sparse_components) erase_from_set(*component, entity.index);
    }
}

void move_batch(State& state, Table& from, Component& component, std::span<const PendingEntity> batch) noexcept {
    Table& to = neighbour(state, from, component);
    reserve_rows(to, to.size + batch.size());
    std::array<std::uint32_t, largest_batch> rows;
    const std::uint32_t old_size = from.size;
    const std::uint32_t first_new = to.size;
    take_rows(state, from, batch, rows.data(),
              [id = to.id, indices = to.indices, row = first_new](std::uint32_t index, Record& record) mutable {
                  record.table = id;
                  record.row = row;
                  indices[row++] = index;
              });
    to.size += static_cast<std::uint32_t>(batch.size());
    to.arrived = state.tick;
    end_epoch(state);

    const auto new_cells = [&](const Component& of) {
        void* const column = of.columns[to.id];
        return column ? static_cast<std::byte*>(cell_at(of, column, first_new)) : nullptr;
    };
    for (const Column& column : from.columns) {
        take_cells(column, std::span{rows}.first(batch.size()), old_size, new_cells(*column.component));
    }
    std::byte* added = new_cells(component);
    for (const PendingEntity& entity : batch) {
        log_rearrangement(state, entity.index);
        if (!added) continue;
        relocate(component.type, std::exchange(added, added + component.type.size), entity.edits->cell, 1);
        if (component.watched) mark_changed(state, component, entity.index, state.tick);
    }
}

}  // namespace

std::size_t apply_alike(State& state, std::span<const PendingEntity> pending) noexcept {
    const PendingEntity& first = pending.front();
    Table& table = *state.tables[first.table];
    const Edit* const move = lone_move_of(first);
    if (!table.simple || table.overflow_of || (!move && (!first.dead || first.edits))) return 0;
    pending = pending.first(std::min(pending.size(), largest_batch));
    const auto other = std::ranges::find_if_not(pending, [&](const PendingEntity& entity) {
        if (entity.table != first.table || entity.dead != first.dead) return false;
        const Edit* const edit = entity.edits;
        if (!move || !edit) return !move && !edit;
        return !edit->next && edit->component == move->component && (edit->cell == nullptr) == move->stored;
    });
    const std::span<const PendingEntity> batch{pending.begin(), other};
    if (batch.size() < smallest_batch) return 0;
    move ? move_batch(state, table, *move->component, batch) : despawn_batch(state, table, batch);
    if (table.size == 0) note_emptied_table(state);
    return batch.size();
}

}  // namespace kitloft::detail
