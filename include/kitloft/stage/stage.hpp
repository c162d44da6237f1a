#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/core/log.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/stage/detail/behaviour_type.hpp>
#include <kitloft/stage/roles.hpp>
#include <kitloft/stage/started.hpp>

namespace kitloft {

class Assets;

namespace detail {
class StageState;
[[noreturn]] KITLOFT_COLD void stop_stage_without_world() noexcept;
}  // namespace detail

struct StageOptions {
    /// Snapshots do not hold behaviours, so `World::snapshot` fails, saying so, while there are any. With this it
    /// succeeds without them, for the whole world. `World::restore` then leaves behaviours as they are on the entities
    /// that stay alive, ends the others, and brings none back. `World::clone` likewise fails on an entity with
    /// behaviours, or with this gives a copy that has none.
    bool snapshots_skip_behaviours = false;
    /// Receives the errors that `start` returns, and exceptions from a `stop` that `~Stage` or `World::restore` ran.
    Log log{};
};

/// Owns and runs behaviours: objects that belong to the entities of a `World`, which systems can use at the same time.
///
/// Callbacks may call any function of the stage but its destructor. A call that iterates over behaviours visits those
/// that existed when it began and are still alive at their turn. Callbacks count as a loop of the world: references to
/// components stay valid until the outermost returns, and only then does `World::each` visit entities spawned in it.
/// An exception that leaves a callback ends the call and keeps its changes.
///
/// `update`, `draw` and a `send` to all skip the behaviours of entities that are disabled at their turn. Every other
/// call treats them as it does the rest.
///
/// A behaviour that has ended is deleted at the end of the next `update`, `refresh` or `clear` that is not inside a
/// callback, so `this` and other pointers to it stay valid until then. Not thread-safe.
class Stage {
public:
    /// Keeps a reference to `world`, which must not be moved. If the world is destroyed first, the stage can then only
    /// be destroyed.
    explicit Stage(World& world, StageOptions options = {});
    /// Also keeps a reference to `assets`, which it only passes on to its behaviours.
    Stage(World& world, Assets& assets, StageOptions options = {});
    /// Stops every behaviour, newest first, unless the world is destroyed; then deletes them. Their entities stay.
    /// Must not be called inside this stage's callbacks.
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] World& world() const noexcept {
        if (world_token_.expired()) detail::stop_stage_without_world();
        return *world_;
    }
    /// Stops the program if the stage was constructed without an `Assets`.
    [[nodiscard]] Assets& assets() const noexcept;

    /// Spawns an entity with the behaviour `T(args...)`, and starts it. If `start` fails or throws, the entity is
    /// despawned with the descendants that `start` spawned. Older entities that it adopted go to the entity's parent,
    /// and those that it related to any of these lose the relation and stay.
    template <class T, class... Args>
    Started<T> create(Args&&... args) {
        return make<T>(nullptr, std::forward<Args>(args)...);
    }

    /// Gives any entity of the world one more behaviour, and starts it. An entity may have several of one type.
    /// Fails with `ErrorCode::not_found` if the entity is dead or marked. This and `create` fail with
    /// `ErrorCode::cancelled` during `clear` and `~Stage`, and if the behaviour ends inside its own `start`.
    template <class T, class... Args>
    Started<T> attach(Entity entity, Args&&... args) {
        return make<T>(&entity, std::forward<Args>(args)...);
    }

    /// Ends one behaviour now; its entity stays. False if it has ended already, or is another stage's.
    bool detach(Behaviour& behaviour);
    /// The same for the entity's first `T`. False if it has none.
    template <class T>
    bool detach(Entity entity) {
        T* const found = find<T>(entity);
        return found && detach(*found);
    }

    /// Marks an entity for `refresh` to despawn. Until then it keeps its components and `find` sees its behaviours, but
    /// they are not updated, drawn, sent events, counted or listed. Returns false if it is dead or already marked.
    /// Restoring a snapshot from before the mark keeps the entity, and ends its behaviours.
    bool destroy(Entity entity);
    /// Despawns the marked entities, with their descendants, and those that are marked meanwhile.
    void refresh();
    /// Despawns every entity that this stage created, has marked or has a behaviour on. Others stay, unless they are
    /// descendants of those or a relation despawns them. Clones, and entities from a saved game or another world's
    /// snapshot, were not created by it.
    void clear();

    /// Updates type by type, in the order in which each type was first made here; within one, in order of creation.
    /// Types with no `update` of their own cost nothing per behaviour.
    void update(float seconds);

    /// Calls every `Draws<Surface>`, by ascending layer and then in order of creation. The type must match exactly:
    /// for a base class, write `draw<sf::RenderTarget>(window)`.
    template <class Surface>
    void draw(Surface& surface)
        requires(!std::is_pointer_v<Surface>)
    {
        static_assert(!std::is_const_v<Surface>, "kitloft: a surface to draw on cannot be const.");
        auto call = [&](void* drawer) { static_cast<Draws<Surface>*>(drawer)->draw(surface); };
        visit(detail::RoleKind::drawer, type_id<Surface>(), Visitor{&call});
    }
    /// The same for a C library's pointer, which must not be null.
    template <class Surface>
    void draw(Surface* surface) {
        draw<Surface>(*surface);
    }

    /// Delivers the event at once to every `Receives<Event>` in order of creation. Others cost nothing.
    template <class Event>
    void send(const Event& event) {
        auto call = delivery_of(event);
        visit(detail::RoleKind::receiver, type_id<Event>(), Visitor{&call});
    }
    /// The same for the behaviours of one entity, which may be disabled or dead.
    template <class Event>
    void send(Entity entity, const Event& event) {
        auto call = delivery_of(event);
        visit(entity, detail::RoleKind::receiver, type_id<Event>(), Visitor{&call});
    }

    /// Returns the entity's first behaviour of exactly this type, or null. Linear in the entity's behaviours.
    template <class T>
    [[nodiscard]] T* find(Entity entity) const noexcept {
        return static_cast<T*>(find(entity, detail::behaviour_id<T>()));
    }

    /// Calls `fn(T&)` for each behaviour of exactly this type, in order of creation. Others cost nothing.
    template <class T, class Fn>
    void apply_all(Fn&& fn) {
        auto call = applying<T>(fn);
        visit(detail::RoleKind::behaviour, detail::behaviour_id<T>(), Visitor{&call});
    }
    /// The same for those of one entity.
    template <class T, class Fn>
    void apply_all(Entity entity, Fn&& fn) {
        auto call = applying<T>(fn);
        visit(entity, detail::RoleKind::behaviour, detail::behaviour_id<T>(), Visitor{&call});
    }

    /// Returns the behaviours that `apply_all` would visit.
    template <class T>
    [[nodiscard]] std::vector<T*> get_all() {
        std::vector<T*> all;
        all.reserve(count<T>());
        apply_all<T>([&](T& behaviour) { all.push_back(&behaviour); });
        return all;
    }
    template <class T>
    [[nodiscard]] std::vector<T*> get_all(Entity entity) {
        std::vector<T*> all;
        apply_all<T>(entity, [&](T& behaviour) { all.push_back(&behaviour); });
        return all;
    }

    /// How many `apply_all` would visit. Constant time.
    template <class T>
    [[nodiscard]] std::size_t count() const noexcept {
        return count(detail::behaviour_id<T>());
    }
    /// The number of behaviours of all types that have not ended. Those of marked entities count until `refresh`.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    friend class Behaviour;
    using Visitor = detail::BorrowedCallable<void>;
    using Builder = detail::BorrowedCallable<detail::BuiltBehaviour>;

    template <class T, class... Args>
    Started<T> make(const Entity* entity, Args&&... args) {
        auto build = [&](void* memory) { return detail::build_behaviour<T>(memory, std::forward<Args>(args)...); };
        const Result<void*> object = make(entity, detail::behaviour_type<T>(), Builder{&build});
        return object ? Started<T>{static_cast<T*>(*object)} : Started<T>{object.error()};
    }
    template <class Event>
    static auto delivery_of(const Event& event) {
        return [&event](void* receiver) { static_cast<Receives<Event>*>(receiver)->receive(event); };
    }
    template <class T, class Fn>
    static auto applying(Fn& fn) {
        static_assert(std::is_invocable_v<Fn&, T&>, "kitloft: the callback of apply_all<T> must take (T&).");
        return [&fn](void* object) { fn(*static_cast<T*>(object)); };
    }

    Result<void*> make(const Entity* entity, const detail::BehaviourType& type, Builder build);
    void visit(detail::RoleKind kind, TypeId type, Visitor visitor);
    void visit(Entity entity, detail::RoleKind kind, TypeId type, Visitor visitor);
    [[nodiscard]] void* find(Entity entity, TypeId type) const noexcept;
    [[nodiscard]] std::size_t count(TypeId type) const noexcept;

    World* world_;
    Assets* assets_ = nullptr;
    std::weak_ptr<const void> world_token_;
    std::unique_ptr<detail::StageState> state_;
};

}  // namespace kitloft
