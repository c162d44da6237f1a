// Which types a world has registered.

#include <algorithm>

#include "disabled.hpp"
#include "saved_world.hpp"

namespace kitloft::detail {
namespace {

template <class Matches>
Component& probe(const State& state, std::uint64_t hash, Matches matches) noexcept {
    const std::size_t mask = state.component_index.size - 1;
    for (auto slot = static_cast<std::size_t>(hash >> 32U);; ++slot) {
        FullComponent* component = state.component_index[slot & mask];
        if (component == &state.absent || matches(*component)) return *component;
    }
}

void index_components(State& state) noexcept {
    constexpr std::size_t slots_each = 4;
    std::size_t first_new = state.components.size() - 1;
    if (state.components.size() * slots_each > state.component_index.size) {
        state.component_index.extend(2 * std::exchange(state.component_index.size, 0), &state.absent);
        first_new = 0;
    }
    const std::size_t mask = state.component_index.size - 1;
    for (std::size_t i = first_new; i < state.components.size(); ++i) {
        auto slot = static_cast<std::size_t>(state.components[i]->info->hash >> 32U);
        while (state.component_index[slot & mask] != &state.absent) ++slot;
        state.component_index[slot & mask] = state.components[i].get();
    }
}

}  // namespace

State::State() : lifetime_token(std::make_shared<char>()), snapshots(std::make_shared<SnapshotList>()) {
    records.push({0, dead_table, 0});
    tables.extend(pending_table + 1, nullptr);
    absent.columns.extend(tables.size, nullptr);
    component_index.extend(64, &absent);
    std::ranges::fill(component_cache, &absent);
    std::ranges::fill(plan_cache, &no_plan);
}

State::~State() {
    destroy_tables(*this);
    clear_relations(*this);
    for (Component* component : sparse_components) release_table(component->set);
    for (std::size_t i = components.size(); i != 0; --i) erase_resource(*this, *components[i - 1]);
}

Component& look_up_component(const Store& store, const TypeInfo& info) noexcept {
    return probe(full(store), info.hash, [&info](const FullComponent& component) {
        const TypeInfo& known = *component.info;
        // What `TypeId` compares, with the costly part worked out beforehand.
        return &known == &info || (known.hash == info.hash && component.public_name && known.binary != info.binary &&
                                   known.name == info.name);
    });
}

Component& look_up_component(const State& state, TypeId type) noexcept {
    return probe(state, type.hash(), [type](const Component& component) { return TypeId{*component.info} == type; });
}

Component& register_component(Store& store, const ComponentType& type) noexcept {
    State& state = full(store);
    if (Component& known = look_up_component(store, *type.info); &known != &state.absent) return known;
    if (is_shared(store)) stop_shared("the first use", type.info->name);

    FullComponent& component = *state.components.emplace_back(std::make_unique<FullComponent>());
    component.info = type.info;
    component.type = type;
    component.id = static_cast<std::uint32_t>(state.components.size() - 1);
    component.public_name = same_type_in_two_binaries(*type.info, {type.info->name, type.info->hash, nullptr});
    component.columns.extend(state.tables.size, nullptr);
    if (type.sparse) {
        component.set.store = &store;
        add_to_table(component.set, component);
        if (state.guard) move_to_fresh_pages(component.set, 0);
        state.sparse_components.push(&component);
    }
    if (TypeId{*type.info} == type_id<Dormant>()) state.dormant = &component;
    index_components(state);
    Component*& cached = store.component_cache[type.info->hash % Store::component_cache_size];
    if (cached == &state.absent) cached = &component;
    if (state.guard) refresh_flags(state, component);
    watch_if_wanted(state, component);

    if (type.on_added) {
        add_observer(store, ObserverKind::add, &type,
                     erase_observer([&store, hook = type.on_added](Entity entity, void* cell) {
                         hook(*store.world, entity, cell);
                     }));
    }
    return component;
}

void refresh_flags(State& state, Component& component) noexcept {
    const bool stamped_one_by_one = component.watched && (component.type.per_entity || component.type.sparse);
    component.notifies_on_add = stamped_one_by_one || !full(component).on_add.empty();
    component.replace_observed = !full(component).on_replace.empty();
    if (component.relation) {
        component.relation->relate_observed = !full(*component.relation).on_relate.empty();
        state.relations.unrelate_observed = std::ranges::any_of(
            state.relations.types, [](const auto& relation) { return !relation->on_unrelate.empty(); });
    }

    const bool observed = !full(component).on_remove.empty();
    Array<Component*>& list = state.observers.remove_observed;
    if (!observed) {
        list.size = static_cast<std::size_t>(std::remove(list.begin(), list.end(), &component) - list.begin());
    } else if (std::ranges::count(list, &component) == 0) {
        list.push(&component);
    }
    const bool deferred = observed || state.guard != nullptr;
    if (deferred == std::exchange(component.remove_observed, deferred)) return;
    for (Table* table : state.tables) {
        if (table) table->remove_observed = std::ranges::any_of(table->components, &Component::remove_observed);
    }
}

SpawnPlan& plan_spawn(Store& store, const TypeInfo& key, const ComponentType* const* types,
                      std::size_t count) noexcept {
    expect_unshared(store, "spawn");
    SpawnPlan& plan = full(store).plans[&key];
    if (!plan.key) {
        std::vector<Component*> in_table;
        for (const ComponentType* type : std::span{types, count}) {
            Component* component = plan.components.push(&register_component(store, *type));
            if (!type->sparse) in_table.push_back(component);
        }
        plan.table = &table_for(full(store), std::move(in_table));
        plan.key = &key;
    }
    store.plan_cache[key.hash % Store::plan_cache_size] = &plan;
    return plan;
}

}  // namespace kitloft::detail
