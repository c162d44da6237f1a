#include <algorithm>
#include <string>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ecs/world.hpp>

#include "disabled.hpp"
#include "saved_world.hpp"

namespace kitloft {
namespace {

using detail::full;

Result<void> check_can_link(const detail::State& state, Entity entity) {
    if (!detail::is_alive(state, entity)) return Error{"set_parent: " + why_gone(state, entity), ErrorCode::not_found};
    if (!detail::is_despawning(state, entity.index())) return {};
    return Error{"set_parent: entity " + to_string(entity) + " is being despawned.", ErrorCode::not_found};
}

}  // namespace

std::string to_string(Entity entity) {
    return std::to_string(entity.index()) + "v" + std::to_string(entity.generation());
}

World::World() : store_(new detail::State) {
    store_->world = this;
}

World::World(World&& other) noexcept : World() {
    std::swap(store_, other.store_);
    std::swap(store_->world, other.store_->world);
}

World& World::operator=(World&& other) noexcept {
    World taken{std::move(other)};
    std::swap(store_, taken.store_);
    std::swap(store_->world, taken.store_->world);
    return *this;
}

World::~World() {
    if (in_loop() || full(*store_).schedules_running != 0) {
        detail::stop(
            {"a World was destroyed or assigned to inside one of its own loops, observers or systems.\n"
             "Wait until that has ended, or call clear(), which is safe there."});
    }
    cancel_all_observers(full(*store_));
    delete &full(*store_);
}

bool World::despawn(Entity entity) {
    return detail::despawn(full(*store_), entity);
}

bool World::despawning(Entity entity) const noexcept {
    return alive(entity) && is_despawning(full(*store_), entity.index());
}

void World::clear() {
    detail::despawn_all(full(*store_));
}

void World::shrink_to_fit() {
    detail::State& state = full(*store_);
    expect_no_loop(state, "shrink_to_fit");
    free_empty_tables(state);
    reset_write_log(state);
    for (detail::Table* table : state.active_tables) shrink_table(*table);
    for (detail::Component* component : state.sparse_components) {
        shrink_table(component->set);
        component->set_rows.release();
        index_set(*component);
    }
    for (const auto& relation : state.relations.types) relation->shrink_to_fit();
    state.records.shrink_to_fit();
    state.writes.shrink_to_fit();
    state.deferred.entities.release();
    state.in_place.entities.release();
}

void World::expire_events() noexcept {
    expect_unshared(*store_, "expire_events");
    drop_spent_events(full(*store_));
}

std::vector<TypeId> World::component_types(Entity entity) const {
    std::vector<TypeId> types;
    if (!alive(entity)) return types;
    for (const auto& component : full(*store_).components) {
        if (find_cell(*store_, *component, entity.index()) && !is_disabling_tag(*component))
            types.emplace_back(*component->info);
    }
    std::ranges::sort(types, {}, &TypeId::name);
    return types;
}

void* World::find(Entity entity, TypeId type) noexcept {
    void* value = const_cast<void*>(std::as_const(*this).find(entity, type));
    detail::Component& component = look_up_component(full(*store_), type);
    if (value && component.watched)
        mark_changed(*store_, component, entity.index(), detail::load_relaxed(store_->tick));
    if (value && component.type.logged) log_reference(*store_, entity.index());
    return value;
}

const void* World::find(Entity entity, TypeId type) const noexcept {
    const detail::Component& component = look_up_component(full(*store_), type);
    return alive(entity) ? value_in_cell(component.type, find_cell(*store_, component, entity.index())) : nullptr;
}

bool World::remove(Entity entity, TypeId type) {
    return detail::remove_component(*store_, look_up_component(full(*store_), type), entity);
}

Result<void> World::set_parent(Entity child, Entity parent) {
    if (alive(child) && this->parent(child) == parent) return {};
    return set_parent(child, parent, Entity{});
}

Result<void> World::set_parent(Entity child, Entity parent, Entity before) {
    detail::State& state = full(*store_);
    expect_unshared(state, "set_parent");
    if (Result<void> linkable = check_can_link(state, child); !linkable) return linkable;
    if (Result<void> linkable = parent ? check_can_link(state, parent) : Result<void>{}; !linkable) return linkable;
    const bool reorders = parent && this->parent(child) == parent;
    if (!reorders && state.hierarchy.within(parent.index(), child.index())) {
        return Error{"set_parent: entity " + to_string(child) + " cannot be a child of " + to_string(parent) +
                         (child == parent ? ", which is itself." : ", which is its descendant. Detach that one first."),
                     ErrorCode::cycle};
    }
    if (before && (!parent || this->parent(before) != parent)) {
        return Error{"set_parent: entity " + to_string(child) + " cannot go before " + to_string(before) +
                         ", which is not a child of " + to_string(parent) + ".",
                     ErrorCode::not_found};
    }
    if (before == child) return {};

    state.hierarchy.detach(child.index());
    if (parent) state.hierarchy.attach(child.index(), parent.index(), before.index());
    log_rearrangement(state, child.index());
    if (state.dormant) update_dormant(state, child.index());
    const detail::Freeze freeze(state);
    notify(state, state.observers.on_reparent, child, nullptr);
    return {};
}

Entity World::parent(Entity child) const noexcept {
    return alive(child) ? detail::entity_at(*store_, full(*store_).hierarchy.parent(child.index())) : Entity{};
}

Entity World::first_child(Entity parent) const noexcept {
    return alive(parent) ? detail::entity_at(*store_, full(*store_).hierarchy.first_child(parent.index())) : Entity{};
}

Entity World::next_sibling(Entity child) const noexcept {
    return alive(child) ? detail::entity_at(*store_, full(*store_).hierarchy.next_sibling(child.index())) : Entity{};
}

std::vector<Entity> World::children(Entity parent) const {
    std::vector<Entity> found;
    for (Entity child = first_child(parent); child; child = next_sibling(child)) found.push_back(child);
    return found;
}

bool World::cancel(ObserverId observer) noexcept {
    return cancel_observer(full(*store_), static_cast<std::uint64_t>(observer));
}

namespace detail {

Store& store_of(const World& world) noexcept {
    return *world.store_;
}

std::string why_gone(const Store& store, Entity entity) {
    if (!entity) return "the entity is Entity{}, which names nothing.";
    const std::string name = "entity " + to_string(entity);
    const Entity now = entity.index() < store.records.size ? entity_at(store, entity.index()) : Entity{};
    const bool retired = now && now.generation() == 0;
    if (!retired && now.generation() <= entity.generation()) {
        return name + " is from another world, or was undone by restore.";
    }
    return name + " was despawned" + (is_alive(store, now) ? "; its slot now holds " + to_string(now) : "") + ".";
}

void stop_missing_component(const Store& store, Entity entity, const TypeInfo& type) noexcept {
    if (!is_alive(store, entity)) {
        stop({"get<", type.name, ">: ", why_gone(store, entity), "\nUse find<", type.name,
              ">() when the entity may be gone."});
    }
    std::string others;
    for (const TypeId other : store.world->component_types(entity)) {
        others += (others.empty() ? "" : ", ") + std::string{other.name()};
    }
    stop({"get<", type.name, ">: entity ", to_string(entity), " has no ", type.name, "; it has ",
          others.empty() ? "no components" : others, ".\nUse find<", type.name, ">() when it may be missing."});
}

void stop_cannot_emplace(const Store& store, Entity entity, const TypeInfo& type) noexcept {
    stop({"emplace<", type.name, ">: ",
          is_alive(store, entity) ? "an observer removed it from entity " + to_string(entity) + "."
                                  : why_gone(store, entity),
          "\nUse add() when the entity or the component may be gone."});
}

void stop_missing_resource(const TypeInfo& type) noexcept {
    stop({"get_resource<", type.name, ">: the world has none.\nCall set_resource first, or use find_resource<",
          type.name, ">() when it may be missing."});
}

void stop_too_many_filters(const TypeInfo& type) noexcept {
    stop({"Query: ", type.name, " would be its 17th filter, and 16 is the most.\nTest for the rest inside the loop."});
}

void stop_shared(std::string_view what, std::string_view type) noexcept {
    stop({what, type.empty() ? "" : " of ", type,
          " is not allowed in code that may run in parallel.\nQueue it in Commands, or give the system a World& "
          "parameter."});
}

}  // namespace detail
}  // namespace kitloft
