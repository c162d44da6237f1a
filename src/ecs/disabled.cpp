#include "disabled.hpp"

#include <kitloft/ecs/world.hpp>

#include "state.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Returns whether it changed anything.
bool update_one_dormant(State& state, std::uint32_t index) {
    const std::uint32_t parent = state.hierarchy.parent(index);
    const bool wanted = find_cell(state, component_of<Disabled>(state), index) || (parent && is_dormant(state, parent));
    if (wanted == is_dormant(state, index)) return false;
    if (wanted) {
        insert_cell(state, registered<Dormant>(state), index);
        return true;
    }
    remove_component(state, *state.dormant, entity_at(state, index));
    // Change filters have gone on without it.
    for (const auto& component : state.components) {
        if (component->watched && find_cell(state, *component, index))
            mark_changed(state, *component, index, state.tick);
    }
    return true;
}

}  // namespace

bool is_disabling_tag(const Component& component) noexcept {
    const TypeId type{*component.info};
    return type == type_id<Disabled>() || type == type_id<Dormant>();
}

void update_dormant(State& state, std::uint32_t root) {
    for (std::uint32_t index = root; index != 0;) {
        const bool changed = update_one_dormant(state, index);
        index = changed ? state.hierarchy.next_within(index, root) : state.hierarchy.next_beside(index, root);
    }
}

void update_all_dormant(State& state) {
    if (!state.dormant && component_of<Disabled>(state).set.size == 0) return;
    for (std::uint32_t root = 1; root < state.records.size; ++root) {
        if (state.records[root].table == dead_table || state.hierarchy.parent(root) != 0) continue;
        for (std::uint32_t index = root; index != 0; index = state.hierarchy.next_within(index, root)) {
            update_one_dormant(state, index);
        }
    }
}

}  // namespace detail

bool World::set_enabled(Entity entity, bool enabled) {
    if (!alive(entity)) return false;
    expect_unshared(*store_, "set_enabled");
    if (enabled == enabled_self(entity)) return true;
    enabled ? remove<detail::Disabled>(entity) : add<detail::Disabled>(entity);
    update_dormant(detail::full(*store_), entity.index());
    return true;
}

bool World::enabled_self(Entity entity) const noexcept {
    return alive(entity) && !has<detail::Disabled>(entity);
}

}  // namespace kitloft
