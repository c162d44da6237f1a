#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/arena.hpp>
#include <kitloft/ecs/world.hpp>

namespace kitloft {

/// A command buffer: records changes for `apply` to make later, in order. Code that runs in parallel uses one to spawn,
/// despawn, add and remove. Each command calls the `World` function of the same name, so it does nothing if its entity
/// is dead by then. Not thread-safe: each system, and each task of `each_parallel`, gets its own.
class Commands {
public:
    Commands() noexcept = default;
    Commands(Commands&& other) noexcept;
    Commands& operator=(Commands&& other) noexcept;
    /// Discards the commands that were not applied.
    ~Commands();

    /// The entity gets its id when this is applied. To use the id, call `spawn_then`.
    template <class... Components>
    void spawn(Components... components) {
        run([... values = std::move(components)](World& world) mutable { world.spawn(std::move(values)...); });
    }

    /// Spawns, and then calls `then(World&, Entity)` with the new entity, unless an observer has despawned it.
    template <class Then, class... Components>
    void spawn_then(Then then, Components... components) {
        static_assert(std::is_invocable_v<Then&, World&, Entity>,
                      "kitloft: spawn_then takes a callback for (World&, Entity) first, and then the components.");
        run([then = std::move(then), ... values = std::move(components)](World& world) mutable {
            const Entity spawned = world.spawn(std::move(values)...);
            if (world.alive(spawned)) then(world, spawned);
        });
    }

    /// Does nothing where `World::clone` fails. To see the error or the copy, call that inside `run`.
    void clone(Entity original);

    template <class T>
    void add(Entity entity, T component = T()) {
        run([entity, value = std::move(component)](World& world) mutable { world.add(entity, std::move(value)); });
    }

    template <class T>
    void remove(Entity entity) {
        run([entity](World& world) { world.remove<T>(entity); });
    }

    template <class First, class Second, class... Others>
    void remove(Entity entity) {
        run([entity](World& world) { world.remove<First, Second, Others...>(entity); });
    }

    template <class T>
    void remove_all() {
        run([](World& world) { world.remove_all<T>(); });
    }

    void despawn(Entity entity);
    void set_enabled(Entity entity, bool enabled);

    template <class R>
    void relate(Entity from, Entity to, R relation = R()) {
        run([from, to, value = std::move(relation)](World& world) mutable {
            world.relate(from, to, std::move(value));
        });
    }

    template <class R>
    void unrelate(Entity from, Entity to) {
        run([from, to](World& world) { world.unrelate<R>(from, to); });
    }

    template <class R>
    void unrelate_all(Entity from) {
        run([from](World& world) { world.unrelate_all<R>(from); });
    }

    /// Does nothing where `World::set_parent` fails. To see the error, call that inside `run`.
    void set_parent(Entity child, Entity parent);

    template <class T>
    void send(T event) {
        run([value = std::move(event)](World& world) mutable { world.send(std::move(value)); });
    }

    template <class T>
    void trigger(T event) {
        run([value = std::move(event)](World& world) { world.trigger(value); });
    }

    /// Queues `fn(World&)`, which may do anything.
    template <class Fn>
    void run(Fn fn) {
        static_assert(std::is_invocable_v<Fn&, World&>, "kitloft: a command must take (World&).");
        void* callable = arena_.allocate(sizeof(Fn), alignof(Fn));
        ::new (callable) Fn(std::move(fn));
        push(callable, [](void* self, World& world) { (*static_cast<Fn*>(self))(world); }, &detail::destroy_cells<Fn>);
    }

    /// Moves the commands of `other` to the end of these.
    void append(Commands&& other) noexcept;

    /// Runs and removes the commands, and any that they queue. If one throws, those after it are discarded.
    void apply(World& world);

    [[nodiscard]] bool empty() const noexcept { return first_ == nullptr; }

private:
    struct Command;
    void push(void* callable, void (*call)(void*, World&), void (*destroy)(void*, std::size_t) noexcept) noexcept;
    void drop_first() noexcept;

    detail::Arena arena_;
    Command* first_ = nullptr;
    Command* last_ = nullptr;
};

}  // namespace kitloft
