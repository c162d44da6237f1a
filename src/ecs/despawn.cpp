// Despawning: directly where no loop runs, and through `Deferred` where one does.

#include <algorithm>

#include "pending.hpp"
#include "state.hpp"

namespace kitloft::detail {
namespace {

/// Despawns an entity that has no parent, children or relations, and whose observers have run.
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
        } else if (const Entity leaf = entity_at(state, index);
                   !notify_despawn(state, leaf) && !cut_links(state, leaf)) {
            const std::uint32_t parent = state.hierarchy.parent(index);
            state.hierarchy.detach(index);
            release_entity(state, std::exchange(index, parent));
        }
    }
}

void despawn_tree(State& state, std::uint32_t root) {
    state.hierarchy.detach(root);
    for (std::uint32_t index = root; index != 0;) {
        if (const std::uint32_t child = state.hierarchy.first_child(index); child != 0) {
            index = child;
        } else {
            if (state.relations.may_link(index)) cut_links(state, entity_at(state, index));
            const std::uint32_t parent = state.hierarchy.parent(index);
            state.hierarchy.detach(index);
            release_entity(state, std::exchange(index, parent));
        }
    }
}

bool has_despawn_observers(const State& state) noexcept {
    return state.observers.remove_observed.size != 0 || state.relations.unrelate_observed;
}

void despawn_with_descendants(State& state, Entity entity) {
    const std::uint32_t index = entity.index();
    const bool related = state.relations.may_link(index);
    if (has_despawn_observers(state) &&
        (related || state.hierarchy.first_child(index) != 0 || has_observed_component(state, index))) {
        despawn_observed_tree(state, entity);
    } else if (related || state.hierarchy.linked(index)) {
        despawn_tree(state, index);
    } else {
        release_entity(state, index);
    }
}

KITLOFT_NOINLINE bool despawn_slow_path(State& state, Entity entity) {
    expect_unshared(state, "despawn");
    if (is_despawning(state, entity.index())) return false;
    // The list is a queue, so a chain of any length takes no stack. A call from an observer has the end of it.
    Array<Entity>& orphans = state.relations.orphans;
    const std::size_t first_orphan = orphans.size;
    const OnExit done{[&] { orphans.size = first_orphan; }};
    despawn_with_descendants(state, entity);
    for (std::size_t i = first_orphan; i < orphans.size; ++i) {
        const Entity orphan = orphans[i];
        if (is_alive(state, orphan) && !is_despawning(state, orphan.index())) despawn_with_descendants(state, orphan);
    }
    invalidate_references(state);
    return true;
}

/// For an entity that has no parent, children or relations.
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
    clear_relations(state);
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
    if (state.hierarchy.linked(index) || state.relations.may_link(index)) return despawn_slow_path(state, entity);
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
    if (state.depth != 0 || has_despawn_observers(state)) {
        // Once more for what observers spawned, but not until none is left: one that respawns would never let it end.
        const Freeze freeze(state);
        despawn_each_living(state);
        despawn_each_living(state);
    } else {
        clear_directly(state);
    }
    if (state.depth == 0) set_aside_empty_tables(state);
}

}  // namespace kitloft::detail
