#pragma once

// Structural changes made while a loop runs. Tables and sparse sets keep their rows until it ends; meanwhile a changed
// entity's record points here, and this says how it differs from what is stored. See docs/internals/loop-changes.md.

#include <cstdint>

#include <kitloft/ecs/detail/arena.hpp>
#include <kitloft/ecs/detail/store.hpp>

namespace kitloft::detail {

/// One component of one pending entity.
struct Edit {
    Component* component;
    void* cell;  ///< Its value now, stored or staged; null if it has none.
    Edit* next;
    std::uint32_t observers_run;  ///< How many of the type's `on_remove` observers have run for this value.
    bool stored;                  ///< The table or set holds a value for it, perhaps an old one.
    bool staged;                  ///< `cell` is in the arena.
    bool removing;                ///< `remove` is running its observers.
};

struct PendingEntity {
    std::uint32_t index;
    std::uint32_t table;  ///< Where it is stored.
    std::uint32_t row;
    bool despawning;  ///< `despawn` is working on it.
    bool dead;
    Edit* edits;
};

/// A value that a callback may still refer to.
struct RetiredCell {
    const ComponentType* type;
    void* cell;
    bool own_block;  ///< A resource's, which is freed too.
};

struct Deferred {
    Array<PendingEntity> entities;  ///< In order of first change, which is the order in which they are applied.
    Array<Table*> spawned_into;
    Array<RetiredCell> retired;
    Array<std::uint32_t> enabled;  ///< Entities that leave the disabled tables when the loop ends.
    Arena arena;

    unsigned spawn_logs = 0;  ///< While there is a `SpawnLog`, the slot of each new entity is noted.
    Array<std::uint32_t> spawned_slots;
};

struct State;

/// Makes the entities that were edited in place pending, in order. Added values stay where they are, since references
/// may lead there.
void make_in_place_edits_pending(State& state) noexcept;
/// Finds or starts a living entity's edit, which lasts until the loop ends.
Edit& edit_of(State& state, Component& component, std::uint32_t index) noexcept;

/// Removes a component that the entity has, and that has no `on_remove` observers.
void stage_unobserved_remove(State& state, Component& component, std::uint32_t index) noexcept;
[[nodiscard]] void* stage_insert(State& state, Component& component, std::uint32_t index) noexcept;
void stage_remove(State& state, Edit& edit) noexcept;

}  // namespace kitloft::detail
