#pragma once

// Making an entity pending, which most changes inside a loop begin with.

#include <algorithm>

#include "state.hpp"

namespace kitloft::detail {

/// For an entity stored in that table, when there is room for all that this writes.
KITLOFT_ALWAYS_INLINE PendingEntity& push_pending(State& state, Table& table, std::uint32_t index) noexcept {
    Record& record = state.records[index];
    Array<PendingEntity>& entities = state.deferred.entities;
    const std::uint32_t row = record.row;
    table.pending_rows[row / 64] |= std::uint64_t{1} << (row % 64);
    table.pending_end = std::max(table.pending_end, row + 1);
    table.edits = EditCount{static_cast<std::uint64_t>(table.edits) + 1};
    state.has_deferred = true;
    PendingEntity& entity = entities[entities.size] = {index, record.table, row, false, false, nullptr};
    record.table = pending_table;
    record.row = static_cast<std::uint32_t>(entities.size++);
    return entity;
}

/// The table of a living entity that is not pending, if `push_pending` may be called for it; otherwise null.
KITLOFT_ALWAYS_INLINE Table* table_ready_for_pending(const State& state, const Record& record) noexcept {
    Table* const table = state.tables[record.table];
    const Array<PendingEntity>& entities = state.deferred.entities;
    const bool ready = table && !state.in_place.set && record.row / 64 < table->pending_rows.size &&
                       entities.size != entities.capacity;
    return ready ? table : nullptr;
}

PendingEntity& prepare_and_make_pending(State& state, std::uint32_t index) noexcept;

/// Makes a living entity pending, if it is not. The reference lasts until another is made so.
KITLOFT_ALWAYS_INLINE PendingEntity& make_pending(State& state, std::uint32_t index) noexcept {
    Table* const table = table_ready_for_pending(state, state.records[index]);
    return table ? push_pending(state, *table, index) : prepare_and_make_pending(state, index);
}

inline void stage_despawn(State& state, std::uint32_t index) noexcept {
    make_pending(state, index).dead = true;
    state.records[index].table = dead_table;
}

}  // namespace kitloft::detail
