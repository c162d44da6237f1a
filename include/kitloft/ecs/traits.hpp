#pragma once

#include <cstdint>

namespace kitloft {

/// How a component is stored. Declare `static constexpr auto storage = kitloft::Storage::sparse;`.
enum class Storage {
    table,   ///< In archetype tables, with the entity's other components: the fastest to iterate. The default.
    sparse,  ///< In a sparse set: the fastest to add and remove. Its index takes 4 KiB per 1,024 slots in use.
};

/// How exact `Query::changed` is. Declare `static constexpr auto changes = kitloft::Changes::per_entity;`.
enum class Changes {
    per_column,  ///< A change to one entity counts for all in its table or sparse set. The default.
    per_entity,  ///< Exact. Once a change filter names it, costs 8 KiB per 1,024 slots in use, and a store per write.
};

/// What snapshots and `World::clone` do with a component, relation, resource or event.
/// Declare `static constexpr auto in_snapshots = kitloft::InSnapshots::copy;`. To make `snapshot` fail on a type,
/// give the reason: `static constexpr const char* snapshot_refusal = "It owns a socket.";`.
enum class InSnapshots {
    automatic,  ///< Its bytes are copied if it is trivially copyable; otherwise `snapshot` fails. The default.
    copy,       ///< Its copy constructor is used, as after `World::snapshot_copies`.
    skip,       ///< It is left out, as after `World::snapshot_skips`.
};

/// How many targets an entity may have in one relation. Declare `static constexpr auto targets =
/// kitloft::Targets::one;`.
enum class Targets {
    many,  ///< Any number. The default.
    one,   ///< A new target replaces the old.
};

/// What despawning a relation's target does to its source.
/// Declare `static constexpr auto when_target_goes = kitloft::WhenTargetGoes::despawn;`.
enum class WhenTargetGoes {
    unrelate,  ///< It only loses the relation. The default.
    despawn,   ///< It is despawned after the target, by the same call.
};

/// Components that another one depends on. Declare `using required = kitloft::Requires<Transform>;`.
/// `spawn` and `add` value-initialise those that are missing, and what they require in turn. `remove` does not check.
template <class... Components>
struct Requires {};

/// Specialise this to declare the options above for a type that you cannot edit. Every use of the type must see the
/// specialisation. Its declarations override the type's own.
///
/// Either may also declare `static void on_added(kitloft::World&, kitloft::Entity, T&)`, which every world runs as the
/// type's first `on_add` observer.
template <class T>
struct ComponentTraits {};

namespace detail {
/// True for the table components whose every write access goes into the world's write log.
template <class T>
inline constexpr bool logs_writes = false;

/// For a type whose `on_added` numbers entities: `clone` runs it for the copies in the order of these numbers.
using CloneOrder = std::uint64_t (*)(const void* value) noexcept;
template <class T>
inline constexpr CloneOrder clone_order = nullptr;
}  // namespace detail

}  // namespace kitloft
