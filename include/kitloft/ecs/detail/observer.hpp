#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/links.hpp>
#include <kitloft/ecs/detail/owned.hpp>
#include <kitloft/ecs/detail/store.hpp>

namespace kitloft::detail {

enum class ObserverKind { add, remove, reparent, restore, replace, relate, unrelate, event };

struct ObservedLink {
    Entity to;
    void* cell;
};

struct ObserverCall {
    Owned callable;
    /// `subject` is the component's cell, an `ObservedLink`, the event, or after a restore the world.
    void (*call)(void* callable, Entity entity, void* subject) = nullptr;
};

/// Returns the observer's number. `type` is null for the occasions that concern no component.
std::uint64_t add_observer(Store& store, ObserverKind kind, const ComponentType* type, ObserverCall call);

template <class Fn>
ObserverCall erase_observer(Fn fn) {
    ObserverCall erased;
    erased.callable.emplace(std::move(fn));
    erased.call = [](void* callable, Entity entity, void* subject) { (*static_cast<Fn*>(callable))(entity, subject); };
    return erased;
}

template <class T, class Fn>
std::uint64_t observe_component(Store& store, ObserverKind kind, Fn fn) {
    using Plain = std::remove_const_t<T>;
    auto call = [fn = std::move(fn)](Entity entity, [[maybe_unused]] void* cell) mutable {
        if constexpr (std::is_invocable_v<Fn&, Entity, T&>) {
            fn(entity, *static_cast<T*>(value_at<Plain>(cell, 0)));
        } else if constexpr (std::is_invocable_v<Fn&, Entity>) {
            fn(entity);
        } else {
            static_assert(never<Fn>, "kitloft: an observer of T must take (Entity, T&) or (Entity).");
        }
    };
    return add_observer(store, kind, &component_type<Plain>, detail::erase_observer(std::move(call)));
}

template <class R, class Fn>
std::uint64_t observe_relation(Store& store, ObserverKind kind, Fn fn) {
    auto call = [fn = std::move(fn)](Entity from, void* subject) mutable {
        const auto* link = static_cast<const ObservedLink*>(subject);
        detail::call_with_relation<R>(fn, from, link->to, link->cell);
    };
    return add_observer(store, kind, &component_type<std::remove_const_t<R>>, detail::erase_observer(std::move(call)));
}

template <class T, class Fn>
std::uint64_t observe_event(Store& store, Fn fn) {
    static_assert(std::is_invocable_v<Fn&, const T&>, "kitloft: the callback must take the event as const T&.");
    auto call = [fn = std::move(fn)](Entity, void* event) mutable { fn(*static_cast<const T*>(event)); };
    return add_observer(store, ObserverKind::event, &component_type<T>, detail::erase_observer(std::move(call)));
}

/// Runs the `on_event` observers of a type.
void trigger_event(Store& store, Component& component, const void* event);

}  // namespace kitloft::detail
