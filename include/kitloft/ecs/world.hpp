#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/access.hpp>
#include <kitloft/ecs/detail/observer.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/events.hpp>
#include <kitloft/ecs/query.hpp>
#include <kitloft/ecs/relations.hpp>
#include <kitloft/ecs/snapshot.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft {

namespace detail {
Store& store_of(const World& world) noexcept;
}

/// Identifies an observer of one world, for `World::cancel`. Discarding it cancels nothing. `ObserverId{}` is null.
enum class ObserverId : std::uint64_t {};

/// Stores entities and their components. A component is any movable type; `traits.hpp` has its options.
///
/// A pointer or reference to a component is valid until the outermost loop ends or, outside loops, until the next
/// spawn, add, remove or despawn of any entity. Across frames, keep the `Entity`; `check_references` finds where one
/// is kept too long. A component's constructors, assignment and destructor must not call the world. If a constructor
/// throws, the component is not added. Running out of memory stops the program.
///
/// Not thread-safe, except that several threads may make const calls, loops included, while none writes.
/// A shared library that gave the world a type or a callback must stay loaded while the world lives.
class World {
public:
    World();
    /// Queries, observers and event readers then refer to this world. `other` is left as a new, empty world.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    /// Destroys the observers without running them, then the components, then the resources.
    /// Must not be called inside one of the world's loops, observers or systems.
    ~World();

    /// Creates an entity with these components and those that they require, and returns its id.
    template <class... Components>
    Entity spawn(Components... components) {
        return detail::spawn_with(*store_, detail::Required<Components...>{}, components...);
    }

    /// Spawns `out.size()` entities with copies of these components, and writes their ids to `out`. Several times
    /// faster than `spawn` outside loops, for trivially copyable table components that have no `on_add` observer.
    /// If a copy throws, the entities made before it stay. Outside a loop, `out` must not lie inside a component.
    template <class... Components>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): an argument may be a component that is about to move.
    void spawn_many(std::span<Entity> out, Components... components) {
        static_assert((std::is_copy_constructible_v<Components> && ...),
                      "kitloft: spawn_many copies its components. Call spawn in a loop for those that only move.");
        if (out.empty()) return;
        detail::spawn_copies_with(*store_, out.data(), out.size(), detail::Required<Components...>{}, components...);
    }

    /// Copies an entity and its descendants, and returns the copy, which is the last child of the same parent.
    /// Components and outgoing relations are copied by the rules of snapshots; a relation to an entity in the tree
    /// leads to its copy. Once all is in place, the `on_add`, `on_reparent` and `on_relate` observers run. Returns an
    /// error that names the type if a value cannot be copied. Then, or if a copy throws, nothing is made.
    Result<Entity> clone(Entity original);

    /// Destroys the entity's descendants, then the entity and its relations, then the sources of those that are
    /// `WhenTargetGoes::despawn`. Returns false if it is dead or already being despawned.
    bool despawn(Entity entity);
    /// Despawns every entity, then makes a second pass for any that observers spawned; what they spawn in that pass
    /// stays. Resources, events, observers and allocated memory are kept.
    void clear();
    /// Frees the tables that have no entities, and the spare capacity of the rest. An empty table loses its place in
    /// the visiting order. Invalidates references to components. Must not be called inside a loop or an observer.
    void shrink_to_fit();

    /// For debugging: from here on, using a pointer or reference that a spawn, add, remove or despawn has invalidated
    /// crashes at that line, instead of reaching another entity's component. Results do not change, but each such call
    /// copies the tables that it touches. Where there is no `mmap`, as on Windows, it needs AddressSanitizer.
    /// Invalidates references to components. Must not be called inside a loop or an observer.
    void check_references();

    [[nodiscard]] bool alive(Entity entity) const noexcept { return detail::is_alive(*store_, entity); }
    /// Whether it is still alive but being despawned: `despawn` is running its observers, or its descendants'.
    [[nodiscard]] bool despawning(Entity entity) const noexcept;
    /// The number of living entities, disabled ones too.
    [[nodiscard]] std::size_t size() const noexcept { return store_->living; }
    /// Returns the living entity whose `Entity::index` this is, or `Entity{}`.
    [[nodiscard]] Entity at_index(std::uint32_t index) const noexcept {
        const bool living = index < store_->records.size && store_->records.data[index].table != detail::dead_table;
        return living ? detail::entity_at(*store_, index) : Entity{};
    }

    /// Loops and drawing skip a disabled entity and its descendants; lookups still find them. For references, loops and
    /// the visiting order, this counts as adding or removing a tag on each of them. Returns false if it is dead.
    bool set_enabled(Entity entity, bool enabled);
    /// Whether it is alive, and neither it nor an ancestor is disabled. Constant time.
    [[nodiscard]] bool enabled(Entity entity) const noexcept {
        return alive(entity) && !detail::is_dormant(*store_, entity.index());
    }
    /// Whether it is alive and not itself disabled, whatever its ancestors are.
    [[nodiscard]] bool enabled_self(Entity entity) const noexcept;

    /// Inserts the component, after any that it requires, or assigns to the existing one. Returns false if the entity
    /// is dead. A type that cannot be assigned is destroyed and constructed again, at the same address unless its move
    /// constructor may throw. Then it runs the `on_add` or the `on_replace` observers.
    template <class T>
    bool add(Entity entity, T component = T()) {
        detail::add_required(*store_, entity, detail::Required<T>{});
        return detail::add_value(*store_, entity, component);
    }

    /// Makes a `T` from the arguments, which may be an aggregate's members, passes it to `add`, and returns the stored
    /// one. Stops the program if the entity is dead, or if an observer removes the component.
    template <class T, class... Arguments>
    T& emplace(Entity entity, Arguments&&... arguments) {
        add<T>(entity, detail::construct<T>(std::forward<Arguments>(arguments)...));
        T* const value = find<T>(entity);
        if (!value) detail::stop_cannot_emplace(*store_, entity, detail::type_info<T>);
        return *value;
    }

    /// Returns the entity's `T`, after `emplace` if it has none.
    template <class T, class... Arguments>
    T& get_or_emplace(Entity entity, Arguments&&... arguments) {
        T* const value = find<T>(entity);
        return value ? *value : emplace<T>(entity, std::forward<Arguments>(arguments)...);
    }

    /// Returns false if the entity is dead, has no `T`, or its `T` is already being removed.
    template <class T>
    bool remove(Entity entity) {
        return detail::remove_value<std::remove_const_t<T>>(*store_, entity);
    }
    /// Removes each in turn. Returns whether it removed any.
    template <class First, class Second, class... Others>
    bool remove(Entity entity) {
        bool any = remove<First>(entity);
        any |= remove<Second>(entity);
        ((any |= remove<Others>(entity)), ...);
        return any;
    }

    /// Removes `T` from every entity that has it now, disabled ones too. Returns how many this call removed.
    template <class T>
    std::size_t remove_all() {
        return detail::remove_everywhere(*store_, storage_of<T>());
    }

    template <class T>
    [[nodiscard]] bool has(Entity entity) const noexcept {
        return find<T>(entity) != nullptr;
    }
    /// Whether it has them all.
    template <class First, class Second, class... Others>
    [[nodiscard]] bool has(Entity entity) const noexcept {
        return has<First>(entity) && has<Second>(entity) && (has<Others>(entity) && ...);
    }
    template <class... Components>
    [[nodiscard]] bool has_any([[maybe_unused]] Entity entity) const noexcept {
        return (has<Components>(entity) || ...);
    }

    /// Returns the entity's `T`, or null if it has none or is dead. Counts as a write for change filters, unless `T` or
    /// the world is const. Constant time.
    template <class T>
    [[nodiscard]] T* find(Entity entity) noexcept {
        return detail::access<T>(*store_, entity, store_->tick);
    }
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const noexcept {
        return detail::access<const T>(*store_, entity, store_->tick);
    }

    /// Like `find`, but stops the program if the entity is dead or has no `T`.
    template <class T>
    T& get(Entity entity) noexcept {
        return expect(detail::access<T>(*store_, entity, store_->tick), entity);
    }
    template <class T>
    [[nodiscard]] const T& get(Entity entity) const noexcept {
        return expect(detail::access<const T>(*store_, entity, store_->tick), entity);
    }
    /// The same for several: `auto [position, speed] = world.get<Position, const Speed>(entity);`.
    template <class First, class Second, class... Others>
    [[nodiscard]] std::tuple<First&, Second&, Others&...> get(Entity entity) noexcept {
        return {get<First>(entity), get<Second>(entity), get<Others>(entity)...};
    }
    template <class First, class Second, class... Others>
    [[nodiscard]] std::tuple<const First&, const Second&, const Others&...> get(Entity entity) const noexcept {
        return {get<First>(entity), get<Second>(entity), get<Others>(entity)...};
    }

    /// Returns the types of the entity's components, sorted by name; empty if it is dead. For tools that know types
    /// only at run time, as are the overloads of `find` and `remove` that take a `TypeId`.
    [[nodiscard]] std::vector<TypeId> component_types(Entity entity) const;
    [[nodiscard]] void* find(Entity entity, TypeId type) noexcept;
    [[nodiscard]] const void* find(Entity entity, TypeId type) const noexcept;
    bool remove(Entity entity, TypeId type);

    /// Calls `fn` for each entity that has the components named by its parameters: `T&` to write, `const T&` or `T` to
    /// read, a pointer for an optional one, and an `Entity` first if wanted. With only an `Entity`, it visits all
    /// that are enabled.
    ///
    /// Spawning, despawning, adding and removing are allowed inside a loop. Lookups see such a change at once, but
    /// moving and destroying components is deferred until the outermost loop ends. A loop visits the entities that
    /// matched when the outermost one began and still match at their turn. An exception ends the loop and keeps its
    /// changes. The order is deterministic: the same calls give the same order on every run.
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) {
        detail::each_by_parameters<false>(*store_, fn);
    }
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) const {
        detail::each_by_parameters<true>(*store_, fn);
    }

    /// Returns a query over these components and filters. On a const world, every component must be const.
    template <class... Parts>
    [[nodiscard]] Query<Parts...> query() noexcept {
        return Query<Parts...>{*store_};
    }
    template <class... Parts>
    [[nodiscard]] Query<Parts...> query() const noexcept {
        static_assert(detail::QueryLoops<Parts...>::reads_only,
                      "kitloft: a const World hands out only const components.");
        return Query<Parts...>{*store_};
    }

    /// A scope guard that defers changes as a loop does, so references stay valid: `const World::Loop loop{world};`.
    class Loop {
    public:
        explicit Loop(World& world) noexcept : freeze_(*world.store_) {}

    private:
        detail::Freeze freeze_;
    };
    /// Whether a loop, an observer or a `Loop` is running.
    [[nodiscard]] bool in_loop() const noexcept { return detail::load_relaxed(store_->depth) != 0; }

    /// Makes `child` the last child of `parent`, unless it is its child already. Pass `Entity{}` to detach it.
    /// Returns an error and changes nothing if that would make a cycle, or if either is dead or being despawned.
    /// Moving it to or from under a disabled entity moves components, as `set_enabled` does.
    Result<void> set_parent(Entity child, Entity parent);
    /// The same, but inserts `child` just ahead of `before`, which must be a child of `parent`, or last if `before` is
    /// `Entity{}`. This reorders an existing child too.
    Result<void> set_parent(Entity child, Entity parent, Entity before);
    /// These three take constant time, and return `Entity{}` if there is none or the entity is dead.
    [[nodiscard]] Entity parent(Entity child) const noexcept;
    [[nodiscard]] Entity first_child(Entity parent) const noexcept;
    [[nodiscard]] Entity next_sibling(Entity child) const noexcept;
    /// Returns the children in order. The list is a copy, so the hierarchy may change while you iterate over it.
    [[nodiscard]] std::vector<Entity> children(Entity parent) const;

    /// Relates `from`, the source, to `to`, the target, or assigns to the relation that they have, which keeps its
    /// place in the order. `R` is any movable type; `traits.hpp` has its options. An entity may be related to itself,
    /// and cycles are allowed. Returns false if either entity is dead or, for a new relation, being despawned.
    ///
    /// Relations lie beside the tables, so changing one moves no component. A pointer to a relation's value is valid
    /// until the outermost loop ends or, outside loops, until the next `relate`, `unrelate` or `despawn`.
    /// This, `unrelate` and `find_relation` take constant time on average.
    template <class R>
    bool relate(Entity from, Entity to, R value = R()) {
        return detail::relate(*store_, from, to, value);
    }

    /// Returns false if they have no such relation, or it is already being removed.
    template <class R>
    bool unrelate(Entity from, Entity to) {
        return detail::unrelate(*store_, storage_of<R>(), from, to);
    }
    /// Unrelates `from` from all its targets. Returns how many this call removed.
    template <class R>
    std::size_t unrelate_all(Entity from) {
        return detail::unrelate_all(*store_, storage_of<R>(), from);
    }

    /// Returns the relation's value, or null if they have none.
    template <class R>
    [[nodiscard]] R* find_relation(Entity from, Entity to) noexcept {
        return detail::find_relation<R>(*store_, from, to);
    }
    template <class R>
    [[nodiscard]] const R* find_relation(Entity from, Entity to) const noexcept {
        return detail::find_relation<const R>(*store_, from, to);
    }

    /// The entities that `from` is related to, and those that are related to `to`; disabled ones too.
    template <class R>
    [[nodiscard]] RelatedEntities targets(Entity from) const noexcept {
        return {*store_, storage_of<R>(), detail::source_end, from};
    }
    template <class R>
    [[nodiscard]] RelatedEntities sources(Entity to) const noexcept {
        return {*store_, storage_of<R>(), detail::target_end, to};
    }
    /// Returns the first of the `targets`, or `Entity{}`.
    template <class R>
    [[nodiscard]] Entity target(Entity from) const noexcept {
        return targets<R>(from).first();
    }

    /// Calls `fn(Entity from, Entity to, R&)` for each relation whose source is enabled, in order of relating. It is a
    /// loop: it visits the relations that exist when it begins and still do at their turn. If `R` is named, `fn` may
    /// take `auto`, or only the two entities.
    template <class R = void, class Fn>
    void each_relation(Fn&& fn) {
        if constexpr (std::is_void_v<R>) {
            detail::each_relation_by_parameters<false>(*store_, fn);
        } else {
            detail::each_relation<R>(*store_, fn);
        }
    }
    template <class R = void, class Fn>
    void each_relation(Fn&& fn) const {
        if constexpr (std::is_void_v<R>) {
            detail::each_relation_by_parameters<true>(*store_, fn);
        } else {
            detail::each_relation<const R>(*store_, fn);
        }
    }

    /// Returns the relations that have the entity as a source or a target, sorted by name. For tools that know types
    /// only at run time, as are the overloads that follow.
    [[nodiscard]] std::vector<TypeId> relation_types(Entity entity) const;
    [[nodiscard]] RelatedEntities targets(Entity from, TypeId type) const noexcept;
    [[nodiscard]] RelatedEntities sources(Entity to, TypeId type) const noexcept;
    [[nodiscard]] void* find_relation(Entity from, Entity to, TypeId type) noexcept;
    [[nodiscard]] const void* find_relation(Entity from, Entity to, TypeId type) const noexcept;
    bool unrelate(Entity from, Entity to, TypeId type);

    /// Calls `fn(Entity, T&)` or `fn(Entity)` just after an entity gains a `T`; in `spawn`, once it has every
    /// component.
    ///
    /// Observers run inside the call that triggers them, in the order added for each type, and count as a loop.
    /// They do not run in `restore`, loading a saved game or `~World`.
    /// Nesting them over 256 deep stops the program.
    template <class T, class Fn>
    ObserverId on_add(Fn fn) {
        return ObserverId{detail::observe_component<T>(*store_, detail::ObserverKind::add, std::move(fn))};
    }

    /// The same just after `add` or `emplace` has assigned over a `T`, for which neither `on_add` nor `on_remove` runs.
    /// The old value is gone by then. A write through a reference does not run it.
    template <class T, class Fn>
    ObserverId on_replace(Fn fn) {
        return ObserverId{detail::observe_component<T>(*store_, detail::ObserverKind::replace, std::move(fn))};
    }

    /// The same just before an entity loses its `T` to `remove`, `despawn` or `clear`. The entity still has all its
    /// components, though its descendants are despawned first. If `fn` throws, what was not yet removed stays.
    template <class T, class Fn>
    ObserverId on_remove(Fn fn) {
        return ObserverId{detail::observe_component<T>(*store_, detail::ObserverKind::remove, std::move(fn))};
    }

    /// Calls `fn(Entity from, Entity to, R&)` or `fn(from, to)` just after a new relation is made.
    template <class R, class Fn>
    ObserverId on_relate(Fn fn) {
        return ObserverId{detail::observe_relation<R>(*store_, detail::ObserverKind::relate, std::move(fn))};
    }

    /// The same just before one ends, by `unrelate`, a new target, or despawning either entity. Both are still alive
    /// and have their components. In `despawn`, it runs after the entity's `on_remove` observers.
    template <class R, class Fn>
    ObserverId on_unrelate(Fn fn) {
        return ObserverId{detail::observe_relation<R>(*store_, detail::ObserverKind::unrelate, std::move(fn))};
    }

    /// Calls `fn(const T&)` for each event given to `trigger`.
    template <class T, class Fn>
    ObserverId on_event(Fn fn) {
        return ObserverId{detail::observe_event<std::remove_const_t<T>>(*store_, std::move(fn))};
    }

    /// Calls `fn(Entity child)` after `set_parent` has attached, detached or reordered it.
    template <class Fn>
    ObserverId on_reparent(Fn fn) {
        static_assert(std::is_invocable_v<Fn&, Entity>, "kitloft: on_reparent's callback must take (Entity).");
        return observe(detail::ObserverKind::reparent,
                       [fn = std::move(fn)](Entity child, void*) mutable { fn(child); });
    }

    /// Calls `fn(World&)` at the end of `restore`, outside any loop, to rebuild what snapshots do not hold.
    template <class Fn>
    ObserverId on_restore(Fn fn) {
        static_assert(std::is_invocable_v<Fn&, World&>, "kitloft: on_restore's callback must take (World&).");
        return observe(detail::ObserverKind::restore,
                       [fn = std::move(fn)](Entity, void* world) mutable { fn(*static_cast<World*>(world)); });
    }

    /// Removes an observer; safe from inside it. Returns false if it was already cancelled.
    bool cancel(ObserverId observer) noexcept;

    /// Sets the world's resource (singleton) of type `T`, replacing any as `add` does, and returns it. The reference is
    /// valid until the resource is removed or the world restored.
    template <class T>
    T& set_resource(T value) {
        detail::Component& component = detail::registered<T>(*store_);
        if (component.resource) {
            detail::replace_in_cell(*store_, component, component.resource, value);
        } else {
            detail::Stored<T>&& stored = detail::to_stored(value);
            detail::construct_at_row<T>(detail::insert_resource(*store_, component), 0, std::move(stored));
        }
        return *detail::value_at<T>(component.resource, 0);
    }

    /// Makes `value` the world's resource of type `T`, replacing any, without taking ownership. It need not be movable,
    /// and must stay alive while the world uses it. Snapshots skip it.
    template <class T>
    void lend_resource(T& value) {
        static_assert(!std::is_const_v<T>, "kitloft: a const object cannot be lent, since systems may ask to write.");
        remove_resource<T>();
        set_resource(detail::Lent<T>{&value});
    }

    /// Returns false if there was none. Inside a loop, the value is destroyed when the outermost loop ends.
    template <class T>
    bool remove_resource() noexcept {
        using Plain = std::remove_const_t<T>;
        const bool lent = detail::erase_resource(*store_, detail::component_of<detail::Lent<Plain>>(*store_));
        return detail::erase_resource(*store_, detail::component_of<Plain>(*store_)) || lent;
    }

    /// Returns the resource, or null if the world has none.
    template <class T>
    [[nodiscard]] T* find_resource() noexcept {
        return detail::resource_of<std::remove_const_t<T>>(*store_);
    }
    template <class T>
    [[nodiscard]] const T* find_resource() const noexcept {
        return detail::resource_of<std::remove_const_t<T>>(*store_);
    }

    /// Like `find_resource`, but stops the program if the world has none.
    template <class T>
    [[nodiscard]] T& get_resource() noexcept {
        return expect_resource(find_resource<T>());
    }
    template <class T>
    [[nodiscard]] const T& get_resource() const noexcept {
        return expect_resource(find_resource<T>());
    }

    /// Queues an event for every `EventReader<T>`. While the type has no reader, its events are kept until the end of
    /// the next `Schedule::run`. In a world that no schedule runs, call `expire_events` each frame.
    template <class T>
    void send(T event) {
        detail::send_event(*store_, event);
    }

    /// Delivers an event at once, to the `on_event` observers. It is not queued, so no `EventReader` sees it.
    template <class T>
    void trigger(const T& event) {
        detail::trigger_event(*store_, storage_of<T>(), &event);
    }

    /// Ends a frame's events, as the end of `Schedule::run` does: drops those of each type that has no reader.
    /// Events that a reader has yet to read are kept.
    void expire_events() noexcept;

    /// Returns a new reader, which starts at the oldest event still kept. But if `restore` has brought back positions
    /// of readers that the world lacks, new readers take those, in the order in which the old ones were made.
    template <class T>
    [[nodiscard]] EventReader<T> event_reader() {
        return EventReader<T>{detail::Subscription{*store_, detail::component_type<T>}};
    }

    /// Lets snapshots and `clone` use the copy constructor of a type that is not trivially copyable.
    template <class T>
    void snapshot_copies() noexcept {
        static_assert(std::is_copy_constructible_v<T>,
                      "kitloft: this type has no copy constructor. Give it one, or call snapshot_skips<T>().");
        set_snapshot_rule(detail::component_type<T>, &detail::copy_cells<detail::Stored<T>>);
    }

    /// Leaves a type out of snapshots and clones. `restore` then leaves resources and events of that type unchanged.
    /// Entities that stay alive keep their current components and relations of that type; those that `restore` brings
    /// back have none.
    template <class T>
    void snapshot_skips() noexcept {
        set_snapshot_rule(detail::component_type<T>, nullptr);
    }

    /// Copies the world's state, for `restore`. Returns an error that names the type if a value cannot be copied.
    /// Must not be called inside a loop, an observer or `EventReader::each`. `who_holds` reports `where`.
    [[nodiscard]] Result<Snapshot> snapshot(std::source_location where = std::source_location::current()) const;
    /// The same, reusing the memory of `into`. On an error, `into` is unchanged; if a copy throws, it is empty.
    Result<void> snapshot(Snapshot& into, std::source_location where = std::source_location::current()) const;

    /// Rolls the world back to `snapshot`, which must not be empty and may be another world's. Ids, values, iteration
    /// order and the next ids are restored, so ids issued since will be issued again. Change filters then see every
    /// component as changed. If a copy throws, the world is unchanged.
    /// Must not be called inside a loop, an observer or `EventReader::each`.
    void restore(const Snapshot& snapshot);
    /// The same with options, by which a run with change filters can be repeated exactly.
    void restore(const Snapshot& snapshot, RestoreOptions options);

private:
    friend detail::Store& detail::store_of(const World& world) noexcept;

    template <class T>
    [[nodiscard]] KITLOFT_ALWAYS_INLINE detail::Component& storage_of() const noexcept {
        return detail::component_of<std::remove_const_t<T>>(*store_);
    }
    template <class T>
    KITLOFT_ALWAYS_INLINE T& expect(T* value, Entity entity) const noexcept {
        if (!value) detail::stop_missing_component(*store_, entity, detail::type_info<std::remove_const_t<T>>);
        return *value;
    }
    template <class T>
    static T& expect_resource(T* value) noexcept {
        if (!value) detail::stop_missing_resource(detail::type_info<std::remove_const_t<T>>);
        return *value;
    }
    template <class Fn>
    ObserverId observe(detail::ObserverKind kind, Fn fn) {
        return ObserverId{detail::add_observer(*store_, kind, nullptr, detail::erase_observer(std::move(fn)))};
    }
    void set_snapshot_rule(const detail::ComponentType& type, detail::CopyCells copy) noexcept;

    detail::Store* store_;
};

}  // namespace kitloft
