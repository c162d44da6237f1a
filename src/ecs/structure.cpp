// Adding, removing, spawning and despawning: directly where no loop runs, and through `Deferred` where one does.

#include <algorithm>
#include <numeric>

#include <kitloft/core/detail/stop.hpp>

#include "pending.hpp"
#include "state.hpp"

namespace kitloft::detail {
namespace {

/// Despawns an entity that has no parent or children, and whose observers have run.
KITLOFT_ALWAYS_INLINE void release_entity(State& state, std::uint32_t index) noexcept {
    ++state.records[index].generation;
    --state.living;
    state.depth == 0 ? erase_entity(state, index) : stage_despawn(state, index);
}

bool has_observed_component(const State& state, std::uint32_t index) noexcept {
    return std::ranges::any_of(state.observers.remove_observed,
                               [&](const Component* component) { return find_cell(state, *component, index); });
}

/// Runs the `on_remove` observers that have not yet seen the entity. Returns whether there were any.
bool notify_despawn(State& state, Entity entity) {
    // By position, since the observers may lengthen the list.
    bool any = false;
    for (std::size_t i = 0; i < state.observers.remove_observed.size && is_alive(state, entity); ++i) {
        Component& component = *state.observers.remove_observed[i];
        if (!find_cell(state, component, entity.index())) continue;
        any |= notify_removal(state, entity, edit_of(state, component, entity.index()));
    }
    return any;
}

/// After an observer has thrown: the entities from `index` up to `root` stay.
void cancel_despawn(State& state, std::uint32_t index, Entity root) noexcept {
    if (state.records[index].table == dead_table) index = root.index();
    for (; is_alive(state, root); index = state.hierarchy.parent(index)) {
        PendingEntity& entity = make_pending(state, index);
        entity.despawning = false;
        for (Edit* edit = entity.edits; edit; edit = edit->next) {
            if (!edit->removing) edit->observers_run = 0;
        }
        if (index == root.index()) return;
    }
}

void despawn_observed_tree(State& state, Entity root) {
    const Freeze freeze(state);
    std::uint32_t index = root.index();
    const OnExit unwound{[&] { cancel_despawn(state, index, root); }};
    // The way from the root down to `index` is marked as despawning, and so cannot be changed by an observer, except by
    // despawning something above the root. That call then finishes the job.
    while (is_alive(state, root)) {
        // Such a call may have thrown half-way.
        if (state.records[index].table == dead_table) index = root.index();
        make_pending(state, index).despawning = true;
        if (const std::uint32_t child = state.hierarchy.first_child(index); child != 0) {
            index = child;
        } else if (!notify_despawn(state, entity_at(state, index))) {
            const std::uint32_t parent = state.hierarchy.parent(index);
            state.hierarchy.detach(index);
            release_entity(state, std::exchange(index, parent));
        }
    }
}

void despawn_tree(State& state, std::uint32_t root) noexcept {
    state.hierarchy.detach(root);
    for (std::uint32_t index = root; index != 0;) {
        if (const std::uint32_t child = state.hierarchy.first_child(index); child != 0) {
            index = child;
        } else {
            const std::uint32_t parent = state.hierarchy.parent(index);
            state.hierarchy.detach(index);
            release_entity(state, std::exchange(index, parent));
        }
    }
}

KITLOFT_NOINLINE bool despawn_slow_path(State& state, Entity entity) {
    const std::uint32_t index = entity.index();
    expect_unshared(state, "despawn");
    if (is_despawning(state, index)) return false;
    if (state.observers.remove_observed.size != 0 &&
        (state.hierarchy.first_child(index) != 0 || has_observed_component(state, index))) {
        despawn_observed_tree(state, entity);
    } else if (state.hierarchy.linked(index)) {
        despawn_tree(state, index);
    } else {
        release_entity(state, index);
    }
    invalidate_references(state);
    return true;
}

/// For an entity that has no parent or children.
KITLOFT_NOINLINE bool despawn_in_loop(State& state, Entity entity) {
    const std::uint32_t index = entity.index();
    Record& record = state.records[index];
    Table* const table = table_ready_for_pending(state, record);
    if (!table || state.observers.remove_observed.size != 0 || is_shared(state))
        return despawn_slow_path(state, entity);
    ++record.generation;
    --state.living;
    push_pending(state, *table, index).dead = true;
    record.table = dead_table;
    return true;
}

/// Returns the result of `despawn`, which can then jump here and need save no registers.
KITLOFT_NOINLINE bool despawned_last_row(State& state) noexcept {
    note_emptied_table(state);
    return true;
}

KITLOFT_NOINLINE bool remove_slow_path(State& state, Component& component, Entity entity) {
    if (!find_cell(state, component, entity.index())) return false;
    expect_unshared(state, "remove", component);
    const Freeze freeze(state);
    Edit& edit = edit_of(state, component, entity.index());
    if (edit.removing || edit.observers_run != 0) return false;
    edit.removing = true;
    const OnExit done{[&edit] {
        edit.removing = false;
        edit.observers_run = 0;
    }};
    notify_removal(state, entity, edit);
    stage_remove(state, edit);
    return true;
}

void despawn_each_living(State& state) {
    std::vector<Entity> living;
    living.reserve(state.living);
    for (std::uint32_t index = 1; index < state.records.size; ++index) {
        if (state.records[index].table != dead_table) living.push_back(entity_at(state, index));
    }
    // Roots first, so that each tree goes in the order that despawning it would give. Observers may detach the rest.
    for (const Entity entity : living) {
        if (state.hierarchy.parent(entity.index()) == 0) despawn(state, entity);
    }
    for (const Entity entity : living) despawn(state, entity);
}

void clear_directly(State& state) noexcept {
    for (Table* table : state.active_tables) empty_table(*table);
    for (Component* component : state.sparse_components) empty_set(*component);
    state.hierarchy.clear();
    state.living = 0;
    reset_write_log(state);
    // Backwards, so that slots are used again in order.
    state.first_free = 0;
    for (auto index = static_cast<std::uint32_t>(state.records.size - 1); index != 0; --index) {
        Record& record = state.records[index];
        if (record.table != dead_table) ++record.generation;
        free_slot(state, record, index);
    }
    invalidate_references(state);
}

}  // namespace

void grow_records(Store& store, std::size_t more) noexcept {
    if (more > no_row - store.records.size) stop({"spawn: a world holds 4,294,967,294 entities at most."});
    store.records.reserve(store.records.size + more);
    store.records.capacity = std::min<std::size_t>(store.records.capacity, no_row);
}

std::size_t spawn_rows(Store& store, Table& table, Entity* out, std::size_t count) noexcept {
    const std::uint32_t first = table.size;
    end_epoch(store);
    reserve_rows(table, first + count);
    table.arrived = store.tick;
    for (; count != 0 && store.first_free != 0; --count, ++out) {
        *out = take_slot(store, table.id, table.size);
        table.indices[table.size++] = out->index();
    }

    grow_records(store, count);
    const auto index = static_cast<std::uint32_t>(store.records.size);
    const auto rest = static_cast<std::uint32_t>(count);
    const std::uint32_t row = table.size;
    const std::uint32_t id = table.id;
    Record* const records = store.records.end();
    for (std::uint32_t i = 0; i < rest; ++i) records[i] = {1, id, row + i};
    std::iota(table.indices + row, table.indices + row + rest, index);
    for (std::uint32_t i = 0; i < rest; ++i) out[i] = make_entity(index + i, 1);
    store.records.size += rest;
    store.living += rest;
    table.size += rest;
    if (std::ranges::any_of(table.components, [](const Component* component) { return component->type.logged; })) {
        for (std::uint32_t new_row = first; new_row < table.size; ++new_row) log_write(store, table.indices[new_row]);
    }
    return first;
}

void* find_cell(const Store& store, const Component& component, std::uint32_t index) noexcept {
    const Record& record = store.records[index];
    if (record.table == pending_table) return pending_cell(store, component, index);
    return stored_cell(component, index, record.table, record.row);
}

void* insert_cell(Store& store, Component& component, std::uint32_t index) noexcept {
    State& state = full(store);
    if (store.depth != 0) expect_unshared(store, "add", component);
    if (component.type.logged) log_write(store, index);
    if (store.depth != 0) return stage_insert(state, component, index);
    if (component.type.sparse) return insert_into_set(component, index);
    Table& from = *state.tables[store.records[index].table];
    Table& to = neighbour(state, from, component);
    move_row(store, from, index, to);
    if (from.guarded) renew_guarded_table(from);
    return cell_at(component, component.columns[to.id], to.size - 1);
}

bool remove_component(Store& store, Component& component, Entity entity) {
    State& state = full(store);
    if (!is_alive(store, entity)) return false;
    // A pending entity may be in the middle of a removal whose observers have since been cancelled.
    if (const Record& record = store.records[entity.index()];
        store.depth != 0 && !component.remove_observed && record.table != pending_table) {
        if (!stored_cell(component, entity.index(), record.table, record.row)) return false;
        expect_unshared(state, "remove", component);
        stage_unobserved_remove(state, component, entity.index());
        return true;
    }
    if (store.depth != 0 || component.remove_observed || component.type.sparse)
        return remove_slow_path(state, component, entity);
    const Record& record = store.records[entity.index()];
    void* column = component.columns[record.table];
    if (!column) return false;
    Table& from = *state.tables[record.table];
    destroy(component.type, cell_at(component, column, record.row), 1);
    move_row(store, from, entity.index(), neighbour(state, from, component));
    return true;
}

bool is_despawning(const State& state, std::uint32_t index) noexcept {
    const Record& record = state.records[index];
    return record.table == pending_table && state.deferred.entities[record.row].despawning;
}

void erase_entity(State& state, std::uint32_t index) noexcept {
    Record& record = state.records[index];
    const std::uint32_t row = record.row;
    Table& table = *state.tables[record.table];
    state.records[table.simple ? erase_simple_row(table, row) : erase_row(table, row)].row = row;
    if (table.size == 0) note_emptied_table(state);
    for (Component* component : state.sparse_components) erase_from_set(*component, index);
    free_slot(state, record, index);
}

bool despawn(State& state, Entity entity) {
    if (!is_alive(state, entity)) return false;
    const std::uint32_t index = entity.index();
    if (state.hierarchy.linked(index)) return despawn_slow_path(state, entity);
    if (state.depth != 0) return despawn_in_loop(state, entity);
    Record* const records = state.records.data;
    Record& record = records[index];
    Table& table = *state.tables[record.table];
    if (!table.simple || table.remove_observed) return despawn_slow_path(state, entity);
    for (const Component* component : state.sparse_components) {
        if (component->set_row(index) != no_row) return despawn_slow_path(state, entity);
    }

    // The common case is kept short, so that the processor can overlap the cache misses of several calls.
    const std::uint32_t row = record.row;
    ++record.generation;
    --state.living;
    free_slot(state, record, index);
    const std::uint32_t moved = erase_simple_row(table, row);
    if (moved == index) return row == 0 ? despawned_last_row(state) : true;
    records[moved].row = row;
    return true;
}

void despawn_all(State& state) {
    expect_unshared(state, "clear");
    if (state.depth != 0 || state.observers.remove_observed.size != 0) {
        // Once more for what observers spawned, but not until none is left: one that respawns would never let it end.
        const Freeze freeze(state);
        despawn_each_living(state);
        despawn_each_living(state);
    } else {
        clear_directly(state);
    }
    if (state.depth == 0) set_aside_empty_tables(state);
}

void* insert_resource(Store& store, Component& component) noexcept {
    expect_unshared(store, "set_resource", component);
    component.resource = allocate_cells(component.type, 1);
    return component.resource;
}

bool erase_resource(Store& store, Component& component) noexcept {
    if (!component.resource) return false;
    expect_unshared(store, "remove_resource", component);
    void* cell = std::exchange(component.resource, nullptr);
    if (store.depth == 0) {
        destroy(component.type, cell, 1);
        free_cells(component.type, cell);
    } else {
        full(store).deferred.retired.push({&component.type, cell, true});
        store.has_deferred = true;
    }
    return true;
}

}  // namespace kitloft::detail
