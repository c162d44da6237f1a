// Spawning, adding and removing: directly where no loop runs, and through `Deferred` where one does.

#include <algorithm>
#include <numeric>

#include <kitloft/core/detail/stop.hpp>

#include "state.hpp"

namespace kitloft::detail {
namespace {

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

/// Lists every entity that has the component now, and perhaps others, once each. The order depends on no capacity.
std::vector<Entity> possible_owners(const State& state, const Component& component) {
    std::vector<Entity> owners;
    const auto list = [&](std::span<const std::uint32_t> slots) {
        for (const std::uint32_t slot : slots) owners.push_back(entity_at(state, slot));
    };
    list({component.set.indices, component.set.size});
    for (const Table* table : component.tables) list({table->indices, table->size - table->spawned_rows});
    for (const Table* table : state.deferred.spawned_into) {
        if (!component.columns[table->id]) continue;
        list(std::span{table->indices, table->size}.last(table->spawned_rows));
        for (const Table* more = table->overflow; more; more = more->overflow) list({more->indices, more->size});
    }
    for (const PendingEntity& entity : state.deferred.entities) {
        if (!stored_cell(component, entity.index, entity.table, entity.row)) list({&entity.index, 1});
    }
    if (state.in_place.set == &component) list({component.set.indices + component.set.size, state.in_place.added});
    return owners;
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

std::size_t remove_everywhere(Store& store, Component& component) {
    State& state = full(store);
    if (&component == &state.absent) return 0;
    expect_unshared(store, "remove_all", component);
    if (component.type.sparse && store.depth == 0 && !component.remove_observed) {
        const std::size_t count = component.set.size;
        empty_set(component);
        return count;
    }
    const Freeze freeze(store);
    std::vector<Entity> owners = possible_owners(state, component);
    std::erase_if(owners,
                  [&](Entity owner) { return !is_alive(store, owner) || !find_cell(store, component, owner.index()); });
    std::size_t count = 0;
    for (const Entity owner : owners) count += remove_component(store, component, owner) ? 1 : 0;
    return count;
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
