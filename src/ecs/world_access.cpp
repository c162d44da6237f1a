#include "world_access.hpp"

#include <algorithm>

#include <kitloft/ecs/world.hpp>

#include "saved_world.hpp"

namespace kitloft::detail {
namespace {

const State& state_to_read(const World& world) noexcept {
    return full(store_of(world));
}

ValueArray values_in(const Table& table, const Component& component) noexcept {
    return {component.type, column_of(table, component), table.size};
}

ValueArray values_in(const Cells& cells) noexcept {
    return {cells.type(), cells.at(0), cells.size()};
}

void visit_one_column(const Table& table, const Component& component, const RowsVisitor& visit) {
    if (table.size == 0) return;
    const ValueArray values = values_in(table, component);
    visit({table.indices, table.size}, {&values, 1});
}

}  // namespace

void expect_no_loop(const World& world, std::string_view call) noexcept {
    expect_settled(state_to_read(world), call);
}

void expect_no_loop(World& world, std::string_view call) noexcept {
    expect_no_loop(state_to_read(world), call);
}

std::uint32_t slot_count(const World& world) noexcept {
    return static_cast<std::uint32_t>(store_of(world).records.size - 1);
}

Entity id_in_slot(const World& world, std::uint32_t slot) noexcept {
    return entity_at(store_of(world), slot);
}

std::vector<const ComponentType*> component_types_in_use(const World& world) {
    const auto has_rows = [](const Table* table) { return table->size != 0; };
    std::vector<const ComponentType*> types;
    for (const auto& component : state_to_read(world).components) {
        if (has_rows(&component->set) || std::ranges::any_of(component->tables, has_rows)) {
            types.push_back(&component->type);
        }
    }
    return types;
}

void for_each_archetype(const World& world, const RowsVisitor& visit) {
    std::vector<ValueArray> columns;
    for (const Table* table : state_to_read(world).table_order) {
        columns.clear();
        for (const Component* component : table->components) columns.push_back(values_in(*table, *component));
        visit({table->indices, table->size}, columns);
    }
}

void for_each_sparse_set(const World& world, const RowsVisitor& visit) {
    for (const Component* component : state_to_read(world).sparse_components) {
        visit_one_column(component->set, *component, visit);
    }
}

void for_each_free_id(const World& world, const std::function<void(Entity)>& visit) {
    const Store& store = store_of(world);
    for (std::uint32_t slot = store.first_free; slot != 0; slot = store.records[slot].row)
        visit(entity_at(store, slot));
}

void for_each_retired_id(const World& world, const std::function<void(Entity)>& visit) {
    const Store& store = store_of(world);
    for (std::uint32_t slot = 1; slot < store.records.size; ++slot) {
        if (store.records[slot].generation == 0) visit(entity_at(store, slot));
    }
}

void for_each_with(const World& world, TypeId component, const RowsVisitor& visit) {
    const State& state = state_to_read(world);
    const Component& wanted = look_up_component(state, component);
    if (&wanted == &state.absent) return;
    if (is_settled(state)) {
        visit_one_column(wanted.set, wanted, visit);
        for (const Table* table : wanted.tables) visit_one_column(*table, wanted, visit);
        return;
    }
    // The tables do not yet show the running loop's deferred changes.
    for (std::uint32_t slot = 1; slot < state.records.size; ++slot) {
        const void* cell = state.records[slot].table != dead_table ? find_cell(state, wanted, slot) : nullptr;
        if (cell == nullptr) continue;
        const ValueArray value{wanted.type, cell, 1};
        visit({&slot, 1}, {&value, 1});
    }
}

std::vector<const ComponentType*> relation_types_in_use(const World& world) {
    std::vector<const ComponentType*> types;
    for (const auto& relation : state_to_read(world).relations.types) {
        if (relation->size() != 0) types.push_back(&relation->component->type);
    }
    return types;
}

void for_each_relation(const World& world, TypeId type,
                       const std::function<void(Entity from, Entity to, const void* value)>& visit) {
    const State& state = state_to_read(world);
    const Component& component = look_up_component(state, type);
    if (!component.relation) return;
    full(*component.relation).for_each([&](std::uint32_t number, const Link& link) {
        visit(entity_at(state, link.slots[source_end]), entity_at(state, link.slots[target_end]),
              value_in_cell(component.type, component.relation->cell(number)));
    });
}

std::source_location SnapshotView::taken_at() const noexcept {
    return saved_->taken_at;
}

std::vector<ValueArray> SnapshotView::components() const {
    std::vector<ValueArray> arrays;
    for (const std::list<SavedTable>* tables : {&saved_->tables, &saved_->sets}) {
        for (const SavedTable& table : *tables) {
            for (const Cells& column : table.columns) arrays.push_back(values_in(column));
        }
    }
    return arrays;
}

std::vector<ValueArray> SnapshotView::resources() const {
    std::vector<ValueArray> arrays;
    arrays.reserve(saved_->resources.size());
    for (const Cells& resource : saved_->resources) arrays.push_back(values_in(resource));
    return arrays;
}

std::vector<ValueArray> SnapshotView::relations() const {
    std::vector<ValueArray> arrays;
    arrays.reserve(saved_->relations.size());
    for (const SavedRelation& relation : saved_->relations) arrays.push_back(values_in(relation.values));
    return arrays;
}

std::shared_ptr<const void>& SnapshotView::search_cache() const noexcept {
    return saved_->search_cache;
}

void for_each_snapshot(const World& world, const std::function<void(const SnapshotView&)>& visit) {
    SnapshotList& list = *state_to_read(world).snapshots;
    const std::lock_guard lock{list.mutex};
    for (SavedWorld* saved : list.snapshots) visit(SnapshotView{*saved});
}

void run_restore_observers(World& world) {
    State& state = full(store_of(world));
    notify(state, state.observers.on_restore, Entity{}, &world);
    sweep_observers(state);
}

}  // namespace kitloft::detail
