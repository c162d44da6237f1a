#pragma once

// Being disabled is stored as two tags, so loops, deferred changes and snapshots treat it as they do any component.

#include <cstdint>

#include <kitloft/ecs/traits.hpp>

namespace kitloft::detail {

/// What `World::set_enabled` sets.
struct Disabled {
    static constexpr auto storage = Storage::sparse;
};

/// On each entity that is `Disabled` or below one that is. Loops pass over the tables that have it.
struct Dormant {};

struct Component;
struct State;

/// Whether it is one of the two, which users are not shown.
[[nodiscard]] bool is_disabling_tag(const Component& component) noexcept;
/// Brings `Dormant` up to date in a subtree, after its root has changed its parent or its own flag.
void update_dormant(State& state, std::uint32_t root);
/// The same for every entity, whatever tags it has.
void update_all_dormant(State& state);

}  // namespace kitloft::detail
