#pragma once

#include <cstddef>
#include <cstdint>
#include <source_location>
#include <span>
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
#include <kitloft/ecs/snapshot.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft {

namespace detail {
Store& store_of(const World& world) noexcept;
}

/// Names an observer of one world, for `World::cancel`. Dropping it cancels nothing. `ObserverId{}` names none.
enum class ObserverId : std::uint64_t {};

/// Entities and their components. A component is any movable type; `traits.hpp` has what one can declare about itself.
///
/// A pointer or reference to a component lasts until the outermost loop ends or, outside loops, until the next spawn,
/// add, remove or despawn. Across frames, keep the `Entity`. A component's constructors, assignment and destructor must
/// not call the world. If one throws, the component is not added. Running out of memory stops the program.
///
/// For one thread at a time, except that threads may share the const calls other than `each` and `query` while none
/// writes. A shared library that gave the world a type or a callback must stay loaded while the world lives.
class World {
public:
    World();
    /// Queries, observers and readers follow the contents. `other` is left as a new, empty world.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    /// Runs no observers. Those end first, then components, then resources. Being outside loops is a precondition.
    ~World();

    /// Makes an entity with these components and those that they require.
    template <class... Components>
    Entity spawn(Components... components) {
        return detail::spawn_with(*store_, detail::Required<Components...>{}, components...);
    }

    /// Does what `spawn` would for each element of `out`, and for plain data many times faster.
    /// If a copy throws, the entities made before it stay. Outside a loop, `out` must not lie inside a component.
    template <class... Components>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): an argument may be a component that is about to move.
    void spawn_many(std::span<Entity> out, Components... components) {
        static_assert((std::is_copy_constructible_v<Components> && ...),
                      "kitloft: spawn_many copies its components. Call spawn in a loop for those that only move.");
        if (out.empty()) return;
        detail::spawn_copies_with(*store_, out.data(), out.size(), detail::Required<Components...>{}, components...);
    }

    /// Ends the entity, after its descendants. False if it is gone, or already on its way out.
    bool despawn(Entity entity);
    /// Despawns every entity, and then any that observers spawned meanwhile; what those cause to be spawned stays.
    /// So do resources, events, observers and allocated memory.
    void clear();

    [[nodiscard]] bool alive(Entity entity) const noexcept { return detail::is_alive(*store_, entity); }
    /// Whether it is alive but on its way out: `despawn` is running its observers, or those of its descendants.
    [[nodiscard]] bool despawning(Entity entity) const noexcept;
    /// The number of living entities.
    [[nodiscard]] std::size_t size() const noexcept { return store_->living; }

    /// Inserts the component, after any that it requires, or assigns to the one that is there. False if the entity is
    /// gone. A type that cannot be assigned is rebuilt: in place, unless its move may throw.
    template <class T>
    bool add(Entity entity, T component = T()) {
        detail::add_required(*store_, entity, detail::Required<T>{});
        return detail::add_value(*store_, entity, component);
    }

    /// False if there was none, or if it is already on its way out.
    template <class T>
    bool remove(Entity entity) {
        return detail::remove_value<std::remove_const_t<T>>(*store_, entity);
    }

    template <class T>
    [[nodiscard]] bool has(Entity entity) const noexcept {
        return find<T>(entity) != nullptr;
    }

    /// The entity's `T`, or null if it has none or is gone. Counts as a change unless `T` or the world is const.
    /// Constant time, no allocation.
    template <class T>
    [[nodiscard]] T* find(Entity entity) noexcept {
        return detail::access<T>(*store_, entity, store_->tick);
    }
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const noexcept {
        return detail::access<const T>(*store_, entity, store_->tick);
    }

    /// Like `find`, but having the component is a precondition.
    template <class T>
    T& get(Entity entity) noexcept {
        return expect(detail::access<T>(*store_, entity, store_->tick), entity);
    }
    template <class T>
    [[nodiscard]] const T& get(Entity entity) const noexcept {
        return expect(detail::access<const T>(*store_, entity, store_->tick), entity);
    }

    /// For tools that learn types as they run: the entity's components, in order of name. Empty if it is gone.
    [[nodiscard]] std::vector<TypeId> component_types(Entity entity) const;
    [[nodiscard]] void* find(Entity entity, TypeId type) noexcept;
    [[nodiscard]] const void* find(Entity entity, TypeId type) const noexcept;
    bool remove(Entity entity, TypeId type);

    /// Calls `fn` for each entity that has its parameters: `T&` to write, `const T&` or `T` to read, a pointer for an
    /// optional one, and an `Entity` first if wanted. With only an `Entity`, it visits all.
    ///
    /// Any change is allowed inside a loop, and lookups see it at once, but no component moves or is destroyed until
    /// the outermost loop ends. A loop visits the entities that matched when the outermost one began and still match at
    /// their turn. An exception ends the loop and keeps its changes. The same calls give the same order on every run.
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) {
        detail::each_by_parameters<false>(*store_, fn);
    }
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) const {
        detail::each_by_parameters<true>(*store_, fn);
    }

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

    /// Counts as a running loop for as long as it lives: `const World::Loop loop{world};`.
    class Loop {
    public:
        explicit Loop(World& world) noexcept : freeze_(*world.store_) {}

    private:
        detail::Freeze freeze_;
    };
    /// Whether a loop, an observer or a `Loop` is running.
    [[nodiscard]] bool in_loop() const noexcept { return store_->depth != 0; }

    /// Makes `child` the last child of `parent`, unless it is its child already. `Entity{}` detaches it.
    /// Fails, changing nothing, on a cycle or if either is gone or on its way out.
    Result<void> set_parent(Entity child, Entity parent);
    /// The same, but always places it: just ahead of `before`, a child of `parent`, or last if that is `Entity{}`.
    Result<void> set_parent(Entity child, Entity parent, Entity before);
    /// These three take constant time, and return `Entity{}` if there is none or the entity is gone.
    [[nodiscard]] Entity parent(Entity child) const noexcept;
    [[nodiscard]] Entity first_child(Entity parent) const noexcept;
    [[nodiscard]] Entity next_sibling(Entity child) const noexcept;
    /// A copy, in order, so the hierarchy may change while you go through it.
    [[nodiscard]] std::vector<Entity> children(Entity parent) const;

    /// Calls `fn(Entity, T&)` or `fn(Entity)` just after an entity gains a `T`, and after `spawn` has given it all.
    ///
    /// Observers run inside the call that causes them, a type's in the order added, and count as a loop. They do not
    /// run on replace, `restore` or `~World`. Nesting them over 256 deep stops the program.
    template <class T, class Fn>
    ObserverId on_add(Fn fn) {
        return ObserverId{detail::observe_component<T>(*store_, detail::Occasion::add, std::move(fn))};
    }

    /// The same just before an entity loses its `T` to `remove`, `despawn` or `clear`. The entity is still whole,
    /// though its descendants have gone first. If `fn` throws, what was not yet removed stays.
    template <class T, class Fn>
    ObserverId on_remove(Fn fn) {
        return ObserverId{detail::observe_component<T>(*store_, detail::Occasion::remove, std::move(fn))};
    }

    /// Calls `fn(Entity child)` after `set_parent` has attached, detached or placed it.
    template <class Fn>
    ObserverId on_reparent(Fn fn) {
        static_assert(std::is_invocable_v<Fn&, Entity>, "kitloft: on_reparent's callback must take (Entity).");
        return observe(detail::Occasion::reparent, [fn = std::move(fn)](Entity child, void*) mutable { fn(child); });
    }

    /// Calls `fn(World&)` at the end of `restore`, outside any loop, to rebuild what snapshots do not hold.
    template <class Fn>
    ObserverId on_restore(Fn fn) {
        static_assert(std::is_invocable_v<Fn&, World&>, "kitloft: on_restore's callback must take (World&).");
        return observe(detail::Occasion::restore,
                       [fn = std::move(fn)](Entity, void* world) mutable { fn(*static_cast<World*>(world)); });
    }

    /// The observer is not called again. Safe from inside it. False if it was cancelled before.
    bool cancel(ObserverId observer) noexcept;

    /// Gives the world its one `T`, or replaces it as `add` does. Its address lasts until it is removed or restored.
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

    /// Makes an object of yours the world's `T`, in place of any other. It may be of any type, one that cannot move
    /// too, and must outlive its use. Snapshots leave it alone.
    template <class T>
    void lend_resource(T& value) {
        static_assert(!std::is_const_v<T>, "kitloft: a const object cannot be lent, since systems may ask to write.");
        remove_resource<T>();
        set_resource(detail::Lent<T>{&value});
    }

    /// False if there was none. Inside a loop, the value lasts until the loop ends.
    template <class T>
    bool remove_resource() noexcept {
        using Plain = std::remove_const_t<T>;
        const bool lent = detail::erase_resource(*store_, detail::component_of<detail::Lent<Plain>>(*store_));
        return detail::erase_resource(*store_, detail::component_of<Plain>(*store_)) || lent;
    }

    template <class T>
    [[nodiscard]] T* find_resource() noexcept {
        return detail::resource_of<std::remove_const_t<T>>(*store_);
    }
    template <class T>
    [[nodiscard]] const T* find_resource() const noexcept {
        return detail::resource_of<std::remove_const_t<T>>(*store_);
    }

    /// Having the resource is a precondition.
    template <class T>
    [[nodiscard]] T& get_resource() noexcept {
        return expect_resource(find_resource<T>());
    }
    template <class T>
    [[nodiscard]] const T& get_resource() const noexcept {
        return expect_resource(find_resource<T>());
    }

    /// Queues an event for every `EventReader<T>`. While the type has no reader, its events wait for one until the end
    /// of the next `Schedule::run`.
    template <class T>
    void send(T event) {
        detail::send_event(*store_, event);
    }

    /// A new reader, which starts at the oldest event still kept.
    template <class T>
    [[nodiscard]] EventReader<T> event_reader() {
        return EventReader<T>{detail::Subscription{*store_, detail::component_type<T>}};
    }

    /// Lets snapshots use the copy constructor of a component, resource or event that is not trivially copyable.
    template <class T>
    void snapshot_copies() noexcept {
        static_assert(std::is_copy_constructible_v<T>,
                      "kitloft: this type has no copy constructor. Give it one, or call snapshot_skips<T>().");
        set_snapshot_rule(detail::component_type<T>, &detail::copy_cells<detail::Stored<T>>);
    }

    /// Leaves a type out of snapshots. `restore` then leaves such a resource or event alone, and such a component as it
    /// is on entities that stay alive; those that it brings back have none.
    template <class T>
    void snapshot_skips() noexcept {
        set_snapshot_rule(detail::component_type<T>, nullptr);
    }

    /// Fails if the world holds a value that it cannot copy, and names the type. Being outside loops is a precondition.
    /// `where` is kept for `who_holds`.
    [[nodiscard]] Result<Snapshot> snapshot(std::source_location where = std::source_location::current()) const;
    /// The same, reusing the memory of `into`. On failure, `into` is as it was; if a copy throws, it is empty.
    Result<void> snapshot(Snapshot& into, std::source_location where = std::source_location::current()) const;

    /// Makes ids, values, order and future ids what they were, so ids issued since will be issued again. Everything
    /// counts as changed. The snapshot may be another world's. If a copy throws, the world is as it was.
    /// Being outside loops is a precondition.
    void restore(const Snapshot& snapshot);

private:
    friend detail::Store& detail::store_of(const World& world) noexcept;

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
    ObserverId observe(detail::Occasion occasion, Fn fn) {
        return ObserverId{detail::add_observer(*store_, occasion, nullptr, detail::erase_observer(std::move(fn)))};
    }
    void set_snapshot_rule(const detail::ComponentType& type, detail::CopyCells copy) noexcept;

    detail::Store* store_;
};

}  // namespace kitloft
