#include "deferred.hpp"

#include <algorithm>

#include "batched_changes.hpp"
#include "in_place_edits.hpp"
#include "pending.hpp"
#include "state.hpp"

namespace kitloft::detail {
namespace {

Edit* find_edit(const PendingEntity& entity, const Component& component) noexcept {
    Edit* edit = entity.edits;
    while (edit && edit->component != &component) edit = edit->next;
    return edit;
}

KITLOFT_ALWAYS_INLINE Edit& pending_edit(State& state, Component& component, std::uint32_t index) noexcept {
    PendingEntity& entity = make_pending(state, index);
    if (Edit* edit = find_edit(entity, component)) return *edit;
    void* cell = stored_cell(component, index, entity.table, entity.row);
    void* memory = state.deferred.arena.allocate(sizeof(Edit), alignof(Edit));
    entity.edits = ::new (memory) Edit{&component, cell, entity.edits, 0, cell != nullptr, false, false};
    return *entity.edits;
}

/// Appends the rows that were spawned beside a full table. The order is then the same as if it had had room, so what
/// loops visit never depends on capacities.
void merge_overflow(State& state, Table& table, Table& overflow) noexcept {
    reserve_rows(table, std::size_t{table.size} + overflow.size);
    for (std::size_t i = 0; i < table.columns.size; ++i) {
        const Column& column = table.columns[i];
        relocate(column.component->type, cell_at(column, table.size), overflow.columns[i].data, overflow.size);
    }
    for (const std::uint32_t index : std::span{overflow.indices, overflow.size}) {
        state.records[index].table = table.id;
        state.records[index].row = table.size;
        table.indices[table.size++] = index;
    }
    overflow.size = 0;
    release_table(overflow);
}

void reveal_spawned(State& state, Table& table) noexcept {
    if (!table.active) activate_table(state, table);
    const std::uint32_t first = table.size - std::exchange(table.spawned_rows, 0);
    for (Table* overflow = table.overflow; overflow && overflow->size != 0; overflow = overflow->overflow) {
        merge_overflow(state, table, *overflow);
    }
    // Stamped again, since a change filter that ran meanwhile could not see these rows.
    table.arrived = state.tick;
    for (Component* component : table.components) {
        if (!component->watched || !component->type.per_entity) continue;
        for (std::uint32_t row = first; row < table.size; ++row) {
            mark_changed(state, *component, table.indices[row], state.tick);
        }
    }
}

void apply_despawn(State& state, const PendingEntity& entity) noexcept {
    for (const Edit* edit = entity.edits; edit; edit = edit->next) {
        if (edit->staged) destroy(edit->component->type, edit->cell, 1);
    }
    erase_entity(state, entity.index);
}

/// The commonest edit: the entity gains or loses one table component, and that is all.
void apply_lone_move(State& state, std::uint32_t index, const Edit& edit) noexcept {
    Component& component = *edit.component;
    const Record& record = state.records[index];
    Table& home = *state.tables[record.table];
    if (edit.stored) destroy(component.type, cell_at(component, component.columns[home.id], record.row), 1);
    move_row(state, home, index, neighbour(state, home, component));
    if (edit.stored) return;
    relocate(component.type, cell_at(component, component.columns[record.table], record.row), edit.cell, 1);
    if (component.watched) mark_changed(state, component, index, state.tick);
}

void apply_edits(State& state, const PendingEntity& entity) noexcept {
    if (const Edit* edit = lone_move_of(entity)) {
        apply_lone_move(state, entity.index, *edit);
        return;
    }
    const Record& record = state.records[entity.index];
    Table& home = *state.tables[record.table];
    Table* target = &home;
    for (const Edit* edit = entity.edits; edit; edit = edit->next) {
        Component& component = *edit->component;
        const bool ends_stored = edit->stored && (edit->staged || !edit->cell);
        if (component.type.sparse) {
            if (ends_stored) erase_from_set(component, entity.index);
            continue;
        }
        if (ends_stored) destroy(component.type, stored_cell(component, entity.index, home.id, record.row), 1);
        if (edit->stored != (edit->cell != nullptr)) target = &neighbour(state, *target, component);
    }
    // A value that was removed and added again is destroyed now, and cannot be moved: put the new one there first.
    for (Edit* edit = entity.edits; edit; edit = edit->next) {
        if (!edit->staged || !edit->stored || edit->component->type.sparse) continue;
        relocate(edit->component->type, stored_cell(*edit->component, entity.index, home.id, record.row), edit->cell,
                 1);
    }
    if (target != &home) move_row(state, home, entity.index, *target);
    for (const Edit* edit = entity.edits; edit; edit = edit->next) {
        if (!edit->staged) continue;
        Component& component = *edit->component;
        if (component.type.sparse) {
            relocate(component.type, insert_into_set(component, entity.index), edit->cell, 1);
        } else if (!edit->stored) {
            relocate(component.type, stored_cell(component, entity.index, record.table, record.row), edit->cell, 1);
        }
        if (component.watched) mark_changed(state, component, entity.index, state.tick);
    }
}

void prefetch_row(const State& state, const PendingEntity& entity) noexcept {
    const Table& table = *state.tables[entity.table];
    if (entity.row >= table.size) return;
    KITLOFT_PREFETCH(&state.records[entity.index]);
    KITLOFT_PREFETCH(table.indices + entity.row);
    for (const Column& column : table.columns) KITLOFT_PREFETCH(cell_at(column, entity.row));
}

KITLOFT_NOINLINE Table& prepare_room(State& state, Table& table) noexcept {
    if (state.depth == 0) {
        reserve_rows(table, std::size_t{table.size} + 1);
        return table;
    }
    expect_unshared(state, "spawn");
    if (state.deferred.spawn_logs != 0) {
        const auto new_slot = static_cast<std::uint32_t>(state.records.size);
        state.deferred.spawned_slots.push(state.first_free != 0 ? state.first_free : new_slot);
    }
    if (table.spawned_rows == 0 && (!table.overflow || table.overflow->size == 0))
        state.deferred.spawned_into.push(&table);
    state.has_deferred = true;
    // Nothing can refer into a table that has no rows, so it may move.
    if (table.size == 0) reserve_rows(table, 1);
    if (table.size < table.capacity) {
        ++table.spawned_rows;
        return table;
    }
    // As if it had room, so that change filters do not depend on capacities.
    table.arrived = state.tick;
    Table* last = &table;
    for (std::size_t capacity = 64; last->size == last->capacity; capacity *= 4) {
        if (!last->overflow) last->overflow = &make_overflow_table(state, table);
        last = last->overflow;
        reserve_rows(*last, capacity);
    }
    return *last;
}

}  // namespace

KITLOFT_NOINLINE PendingEntity& prepare_and_make_pending(State& state, std::uint32_t index) noexcept {
    if (state.in_place.set) make_in_place_edits_pending(state);
    const Record& record = state.records[index];
    Array<PendingEntity>& entities = state.deferred.entities;
    if (record.table == pending_table) return entities[record.row];
    Table& table = *state.tables[record.table];
    table.pending_rows.extend(table.size / 64 + 1, 0);
    // Growing is a good part of the cost of a loop that changes many entities, so it grows in long strides.
    if (entities.size == entities.capacity) entities.reserve(std::min(8 * entities.size, state.records.size) + 1);
    return push_pending(state, table, index);
}

Edit& edit_of(State& state, Component& component, std::uint32_t index) noexcept {
    return pending_edit(state, component, index);
}

void* pending_cell(const Store& store, const Component& component, std::uint32_t index) noexcept {
    const PendingEntity& entity = full(store).deferred.entities[store.records[index].row];
    const Edit* edit = find_edit(entity, component);
    return edit ? edit->cell : stored_cell(component, index, entity.table, entity.row);
}

void* stage_insert(State& state, Component& component, std::uint32_t index) noexcept {
    if (component.type.sparse && can_insert_in_place(state, component, index) &&
        begin_in_place_edit(state, component)) {
        return cell_at(component, component.set_column, insert_in_place(state, component, index));
    }
    Edit& edit = pending_edit(state, component, index);
    edit.staged = true;
    const ComponentType& type = component.type;
    edit.cell = state.guard ? state.guard->allocate_staged(type.size, type.alignment)
                            : state.deferred.arena.allocate(type.size, type.alignment);
    return edit.cell;
}

void stage_remove(State& state, Edit& edit) noexcept {
    if (edit.staged && edit.component->type.destroy)
        state.deferred.retired.push({&edit.component->type, edit.cell, false});
    edit.cell = nullptr;
    edit.staged = false;
}

void stage_unobserved_remove(State& state, Component& component, std::uint32_t index) noexcept {
    if (component.type.sparse && can_remove_in_place(component, index) && begin_in_place_edit(state, component)) {
        remove_in_place(state, component, index);
    } else {
        stage_remove(state, pending_edit(state, component, index));
    }
}

void retire_cell(Store& store, const Component& component, void* cell) noexcept {
    if (store.depth == 0) {
        destroy(component.type, cell, 1);
        return;
    }
    expect_unshared(store, "add", component);
    Deferred& deferred = full(store).deferred;
    void* kept = deferred.arena.allocate(component.type.size, component.type.alignment);
    relocate(component.type, kept, cell, 1);
    deferred.retired.push({&component.type, kept, false});
    store.has_deferred = true;
}

Table& make_room(Store& store, Table& table) noexcept {
    // All but the first of a loop's spawns into a table find everything ready.
    if (full(store).deferred.spawn_logs == 0 && !is_shared(store)) {
        if (table.spawned_rows != 0 && table.size < table.capacity) {
            ++table.spawned_rows;
            return table;
        }
        for (Table* overflow = table.overflow; overflow && overflow->size != 0; overflow = overflow->overflow) {
            if (overflow->size == overflow->capacity) continue;
            table.arrived = store.tick;
            return *overflow;
        }
    }
    return prepare_room(full(store), table);
}

void apply_deferred(Store& store) noexcept {
    State& state = full(store);
    Deferred& deferred = state.deferred;
    if (const Component* set = state.in_place.set) {
        // Only the pending edits stamp what they add.
        set->watched ? make_in_place_edits_pending(state) : apply_in_place_edits(state);
    }
    store.has_deferred = false;

    // Rows are about to move, and only records follow them.
    for (const PendingEntity& entity : deferred.entities) {
        Table& table = *state.tables[entity.table];
        table.pending_rows[entity.row / 64] = 0;
        table.pending_end = 0;
        state.records[entity.index].table = entity.table;
        state.records[entity.index].row = entity.row;
    }
    for (Table* table : deferred.spawned_into) reveal_spawned(state, *table);

    // Prefetching costs more than it saves in a world that fits in the processor's cache.
    constexpr std::size_t ahead = 8;
    const std::size_t prefetched_end = store.living > 200'000 ? deferred.entities.size : 0;
    for (std::size_t i = 0; i < deferred.entities.size;) {
        const std::size_t batched = apply_alike(state, {deferred.entities.data + i, deferred.entities.size - i});
        i += batched;
        if (batched != 0) continue;
        if (i + ahead < prefetched_end) prefetch_row(state, deferred.entities[i + ahead]);
        const PendingEntity& entity = deferred.entities[i++];
        entity.dead ? apply_despawn(state, entity) : apply_edits(state, entity);
    }
    for (const RetiredCell& retired : deferred.retired) {
        destroy(*retired.type, retired.cell, 1);
        if (retired.own_block) free_cells(*retired.type, retired.cell);
    }
    deferred.entities.size = deferred.spawned_into.size = deferred.retired.size = 0;
    deferred.arena.reset();
    if (state.relations.changed_in_loop) settle_relations(state);
    invalidate_references(state);
    sweep_observers(state);
}

}  // namespace kitloft::detail
