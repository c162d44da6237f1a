#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <kitloft/ecs/detail/observer.hpp>

namespace kitloft::detail {

struct Observer {
    std::uint64_t id;  ///< 0 once cancelled. It stays in its list until no observer or loop is running.
    ObserverCall call;
};
using ObserverList = std::vector<Observer>;

struct Observers {
    ObserverList on_reparent;
    ObserverList on_restore;
    Array<Component*> remove_observed;  ///< In the order in which each got its first `on_remove` observer.
    std::uint64_t last_id = 0;
    unsigned nesting = 0;
    bool some_cancelled = false;
};

struct State;
struct Edit;

/// Does nothing if it is cancelled. `type` is for a message.
void run_observer(State& state, const Observer& observer, Entity entity, void* subject, std::string_view type);
/// Runs those of a list that are there when it starts.
void notify(State& state, const ObserverList& list, Entity entity, void* subject, std::string_view type = {});
/// The same, for as long as the entity has the value in `cell`.
void notify_of_value(State& state, const ObserverList& list, const Component& component, Entity entity, void* cell);
/// Runs the `on_remove` observers that have not yet seen the edit's value. Returns whether there were any.
bool notify_removal(State& state, Entity entity, Edit& edit);
bool cancel_observer(State& state, std::uint64_t id) noexcept;
void cancel_all_observers(State& state) noexcept;
/// Drops cancelled observers, if that is safe now.
void sweep_observers(State& state) noexcept;

}  // namespace kitloft::detail
