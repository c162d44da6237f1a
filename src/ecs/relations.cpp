#include "relations.hpp"

#include <algorithm>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ecs/world.hpp>

#include "state.hpp"
#include "world_access.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Only an observer that gives a source a new target each time that it loses one can make a call replace more.
constexpr unsigned max_replaced_targets = 256;

KITLOFT_NOINLINE void note_change_in_loop(State& state, FullRelation& relation, std::uint32_t from) noexcept {
    using AtLoopStart = FullRelation::AtLoopStart;
    state.has_deferred = state.relations.changed_in_loop = true;
    relation.first_new_link = std::min(relation.first_new_link, relation.end());
    AtLoopStart& before = relation.at_loop_start.make(from);
    if (before != AtLoopStart::unchanged) return;
    before = relation.lists[source_end].get(from).size == 0 ? AtLoopStart::no_target : AtLoopStart::some_target;
    relation.changed_sources.push(from);
}

void erase_link(State& state, FullRelation& relation, std::uint32_t link) noexcept {
    const ComponentType& type = relation.component->type;
    if (state.depth != 0) note_change_in_loop(state, relation, relation.links[link].slots[source_end]);
    relation.remove(link);
    if (!type.destroy) return;
    if (state.depth != 0) {
        state.deferred.retired.push({&type, relation.cell(link), false});
    } else {
        type.destroy(relation.cell(link), 1);
    }
}

void compact_if_wasteful(const State& state, FullRelation& relation) noexcept {
    if (state.depth == 0 && relation.is_wasteful()) relation.compact();
}

void run_link_observer(State& state, const FullRelation& relation, const Observer& observer, std::uint32_t link) {
    const Link& ends = relation.links[link];
    ObservedLink subject{entity_at(state, ends.slots[target_end]), relation.cell(link)};
    run_observer(state, observer, entity_at(state, ends.slots[source_end]), &subject, relation.component->info->name);
}

/// The link's place among the removals, or their number.
std::size_t removal_of(const FullRelation& relation, std::uint32_t link) noexcept {
    const auto* found = std::ranges::find(relation.removals, link, &FullRelation::Removal::link);
    return static_cast<std::size_t>(found - relation.removals.data);
}

bool is_being_removed(const FullRelation& relation, std::uint32_t link) noexcept {
    return removal_of(relation, link) != relation.removals.size;
}

/// If an observer's own call removes the link too, that call runs the observers that are left, so each runs once.
KITLOFT_NOINLINE void remove_observed_link(State& state, FullRelation& relation, std::uint32_t link) {
    const Freeze freeze(state);
    const std::size_t outer_removals = relation.removals.size;
    const std::size_t at = removal_of(relation, link);
    if (at == outer_removals) relation.removals.push({link, 0});
    const OnExit done{[&] { relation.removals.size = outer_removals; }};
    while (!relation.links[link].removed() && relation.removals[at].observers_run < relation.on_unrelate.size()) {
        run_link_observer(state, relation, relation.on_unrelate[relation.removals[at].observers_run++], link);
    }
    if (!relation.links[link].removed()) erase_link(state, relation, link);
}

void remove_link(State& state, FullRelation& relation, std::uint32_t link) {
    relation.on_unrelate.empty() ? erase_link(state, relation, link) : remove_observed_link(state, relation, link);
}

bool can_link(const State& state, Entity entity) noexcept {
    return is_alive(state, entity) && !is_despawning(state, entity.index());
}

/// Returns whether both entities can still be linked.
bool remove_old_target(State& state, FullRelation& relation, Entity from, Entity to) {
    for (unsigned replaced = 0; can_link(state, from) && can_link(state, to); ++replaced) {
        const std::uint32_t old = relation.lists[source_end].get(from.index()).first;
        if (old == 0) return true;
        if (replaced == max_replaced_targets) {
            stop({"relate<", relation.component->info->name, ">: entity ", to_string(from),
                  " gets a new target each time that it loses one.\nLook at the on_unrelate observers."});
        }
        remove_link(state, relation, old);
        compact_if_wasteful(state, relation);
    }
    return false;
}

std::uint32_t find_link(const Store& store, const Relation* relation, Entity from, Entity to) noexcept {
    const bool possible = relation && is_alive(store, from) && is_alive(store, to);
    return possible ? full(*relation).find(from.index(), to.index()) : 0;
}

/// Returns whether any observer ran.
bool cut_list(State& state, FullRelation& relation, LinkEnd end, Entity entity) {
    const bool orphans = end == target_end && relation.component->type.despawns_sources;
    bool observed = false;
    while (const std::uint32_t link = list_of(state, &relation, end, entity).first) {
        // A source that was already being unrelated is free.
        if (orphans && !is_being_removed(relation, link))
            state.relations.orphans.push(entity_at(state, relation.links[link].slots[source_end]));
        observed |= !relation.on_unrelate.empty();
        remove_link(state, relation, link);
    }
    return observed;
}

}  // namespace

const Relation* look_up_relation(const Store& store, TypeId type) noexcept {
    return look_up_component(full(store), type).relation;
}

FullRelation& relation_of(State& state, Component& component) noexcept {
    if (!component.relation) {
        auto& types = state.relations.types;
        const auto place = std::ranges::upper_bound(types, component.info->name, {},
                                                    [](const auto& known) { return known->component->info->name; });
        component.relation = types.insert(place, std::make_unique<FullRelation>(component))->get();
    }
    return full(*component.relation);
}

std::uint32_t append_link(State& state, FullRelation& relation, std::uint32_t from, std::uint32_t to) noexcept {
    if (state.depth != 0) note_change_in_loop(state, relation, from);
    Array<std::uint64_t>& linked = state.relations.linked_slots;
    if (const std::size_t words = std::max(from, to) / 64 + 1; words > linked.size) linked.extend(words, 0);
    for (const std::uint32_t slot : {from, to}) linked[slot / 64] |= std::uint64_t{1} << (slot % 64);
    return relation.append(from, to);
}

void* find_link_cell(const Store& store, const Relation* relation, Entity from, Entity to) noexcept {
    const std::uint32_t link = find_link(store, relation, from, to);
    return link == 0 ? nullptr : relation->cell(link);
}

void* link_cell_to_assign(const Store& store, const Component& component, Entity from, Entity to) noexcept {
    expect_unshared(store, "relate", component);
    return find_link_cell(store, component.relation, from, to);
}

std::uint32_t insert_link(Store& store, Component& component, Entity from, Entity to) {
    State& state = full(store);
    FullRelation& relation = relation_of(state, component);
    const bool ready = component.type.one_target ? remove_old_target(state, relation, from, to)
                                                 : can_link(state, from) && can_link(state, to);
    return ready ? append_link(state, relation, from.index(), to.index()) : 0;
}

void notify_related(Store& store, Relation& relation, std::uint32_t link) {
    const Freeze freeze(store);
    const ObserverList& list = full(relation).on_relate;
    for (std::size_t i = 0, count = list.size(); i < count && !relation.links[link].removed(); ++i) {
        run_link_observer(full(store), full(relation), list[i], link);
    }
}

bool unrelate(Store& store, Component& component, Entity from, Entity to) {
    const std::uint32_t link = find_link(store, component.relation, from, to);
    if (link == 0) return false;
    expect_unshared(store, "unrelate", component);
    FullRelation& relation = full(*component.relation);
    if (is_being_removed(relation, link)) return false;
    remove_link(full(store), relation, link);
    compact_if_wasteful(full(store), relation);
    return true;
}

std::size_t unrelate_all(Store& store, Component& component, Entity from) {
    if (!component.relation) return 0;
    std::size_t removed = 0;
    for (const Entity to : store.world->targets(from, TypeId{*component.type.info})) {
        removed += unrelate(store, component, from, to) ? 1 : 0;
    }
    return removed;
}

void make_last_relation(World& world, Entity from, Entity to, TypeId type) noexcept {
    State& state = full(store_of(world));
    const Component& component = look_up_component(state, type);
    const std::uint32_t link = find_link(state, component.relation, from, to);
    if (link == 0) return;
    FullRelation& relation = full(*component.relation);
    relation.remove(link);
    const std::uint32_t last = relation.append(from.index(), to.index());
    relocate(component.type, relation.cell(last), relation.cell(link), 1);
    compact_if_wasteful(state, relation);
}

bool cut_links(State& state, Entity entity) {
    RelationTypes& relations = state.relations;
    if (!relations.may_link(entity.index())) return false;
    bool observed = false;
    // NOLINTNEXTLINE(modernize-loop-convert): an observer may use a new type, which moves the list.
    for (std::size_t i = 0; i < relations.types.size(); ++i) {
        FullRelation& relation = *relations.types[i];
        observed |= cut_list(state, relation, source_end, entity);
        observed |= cut_list(state, relation, target_end, entity);
        compact_if_wasteful(state, relation);
    }
    if (!observed) relations.linked_slots[entity.index() / 64] &= ~(std::uint64_t{1} << (entity.index() % 64));
    return observed;
}

void settle_relations(State& state) noexcept {
    state.relations.changed_in_loop = false;
    for (const auto& relation : state.relations.types) {
        for (const std::uint32_t from : relation->changed_sources)
            relation->at_loop_start.at(from) = FullRelation::AtLoopStart::unchanged;
        relation->changed_sources.size = 0;
        relation->first_new_link = no_row;
        compact_if_wasteful(state, *relation);
    }
}

void clear_relations(State& state) noexcept {
    for (const auto& relation : state.relations.types) relation->clear();
    state.relations.linked_slots.size = 0;
}

}  // namespace detail

std::vector<TypeId> World::relation_types(Entity entity) const {
    std::vector<TypeId> types;
    for (const auto& relation : detail::full(*store_).relations.types) {
        const auto has = [&](detail::LinkEnd end) { return list_of(*store_, relation.get(), end, entity).size != 0; };
        if (has(detail::source_end) || has(detail::target_end)) types.emplace_back(*relation->component->info);
    }
    return types;
}

RelatedEntities World::targets(Entity from, TypeId type) const noexcept {
    return {*store_, look_up_relation(*store_, type), type, detail::source_end, from};
}

RelatedEntities World::sources(Entity to, TypeId type) const noexcept {
    return {*store_, look_up_relation(*store_, type), type, detail::target_end, to};
}

void* World::find_relation(Entity from, Entity to, TypeId type) noexcept {
    return const_cast<void*>(std::as_const(*this).find_relation(from, to, type));
}

const void* World::find_relation(Entity from, Entity to, TypeId type) const noexcept {
    const detail::Component& component = look_up_component(detail::full(*store_), type);
    return detail::value_in_cell(component.type, find_link_cell(*store_, component.relation, from, to));
}

bool World::unrelate(Entity from, Entity to, TypeId type) {
    return detail::unrelate(*store_, look_up_component(detail::full(*store_), type), from, to);
}

}  // namespace kitloft
