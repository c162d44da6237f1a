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
    /// that stay alive, ends the others, and brings none back.
    bool snapshots_skip_behaviours = false;
    /// Takes refusals, and exceptions from a `stop` that `~Stage` or `World::restore` ran.
    Log log{};
};

/// Owns and runs behaviours: objects that belong to the entities of a `World`, which systems can use at the same time.
///
/// Every call is allowed inside every callback. A call that goes through behaviours visits those that were there when
/// it began and are still alive at their turn. Callbacks count as a loop of the world: references to components stay
/// good until the outermost returns, and `World::each` meets the entities spawned in it only after that.
/// An exception that leaves a callback ends the call and keeps its changes.
///
/// A behaviour that has ended is deleted at the end of the next `update`, `refresh` or `clear` that is not inside a
/// callback, so `this` and other pointers to it stay good until then. For one thread at a time.
class Stage {
public:
    /// The world is borrowed, and must not be moved. If it ends first, the stage can only be destroyed.
    explicit Stage(World& world, StageOptions options = {});
    /// The assets are borrowed too; the stage only hands them to its behaviours.
    Stage(World& world, Assets& assets, StageOptions options = {});
    /// Stops every behaviour, newest first, unless the world has ended; then deletes them. Their entities stay.
    /// Being outside this stage's callbacks is a precondition.
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] World& world() const noexcept {
        if (world_lives_.expired()) detail::stop_stage_without_world();
        return *world_;
    }
    /// Having been given them is a precondition.
    [[nodiscard]] Assets& assets() const noexcept;

    /// Makes an entity with a `T(args...)`, and starts it. If `start` refuses or throws, the entity goes too.
    template <class T, class... Args>
    Started<T> create(Args&&... args) {
        return make<T>(nullptr, std::forward<Args>(args)...);
    }

    /// Gives any entity of the world one more behaviour, and starts it. An entity may have several of one type.
    /// Fails with `ErrorCode::not_found` if the entity is gone or destroyed. Both calls fail with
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

    /// Marks an entity for `refresh` to despawn. Until then it is whole and `find` sees it, but its behaviours are not
    /// updated, drawn, sent events, counted or listed. False if it is gone or marked already.
    bool destroy(Entity entity);
    /// Despawns the marked entities, with their descendants, and those that are marked meanwhile.
    void refresh();
    /// Despawns every entity that this stage created, has marked or has a behaviour on. Others stay, unless they are
    /// descendants of those.
    void clear();

    /// Updates type by type, in the order in which each type was first made here; within one, in order of creation.
    /// Types with no `update` of their own cost nothing per behaviour.
    void update(float seconds);

    /// Calls every `Draws<Surface>`, by rising layer and then in order of creation. The type must be that very one:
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

    /// Gives the event, now, to every `Receives<Event>` in order of creation. Others cost nothing.
    template <class Event>
    void send(const Event& event) {
        auto call = delivery_of(event);
        visit(detail::RoleKind::receiver, type_id<Event>(), Visitor{&call});
    }
    /// The same for the behaviours of one entity, which may be gone.
    template <class Event>
    void send(Entity entity, const Event& event) {
        auto call = delivery_of(event);
        visit(entity, detail::RoleKind::receiver, type_id<Event>(), Visitor{&call});
    }

    /// The entity's first behaviour of exactly this type, or null. Time follows the number that the entity has.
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

    /// A list of what `apply_all` would visit.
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
    using Visitor = detail::Borrowed<void>;
    using Builder = detail::Borrowed<detail::BuiltBehaviour>;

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
    std::weak_ptr<const void> world_lives_;
    std::unique_ptr<detail::StageState> state_;
};

}  // namespace kitloft
