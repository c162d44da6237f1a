#pragma once

namespace kitloft {

/// Where a component's values live. Declare `static constexpr auto storage = kitloft::Storage::sparse;`.
enum class Storage {
    table,   ///< Beside the entity's other components: the fastest to loop over. The default.
    sparse,  ///< In a set of its own: the fastest to add and remove. Costs 4 bytes per entity of the world.
};

/// How exact `Query::changed` is. Declare `static constexpr auto changes = kitloft::Changes::per_entity;`.
enum class Changes {
    per_column,  ///< A change to one entity counts for all that are stored with it. The default.
    per_entity,  ///< Exact. Once a query asks, costs 8 bytes per entity of the world and a store per write.
};

/// What snapshots do with a component, resource or event.
/// Declare `static constexpr auto in_snapshots = kitloft::InSnapshots::copy;`. A type that no snapshot could hold
/// says why, for the error: `static constexpr const char* snapshot_refusal = "It owns a socket.";`.
enum class InSnapshots {
    automatic,  ///< Its bytes are copied if it is trivially copyable; otherwise `snapshot` fails. The default.
    copy,       ///< Its copy constructor is used, as after `World::snapshot_copies`.
    skip,       ///< It is left out, as after `World::snapshot_skips`.
};

/// Components that come with another. Declare `using required = kitloft::Requires<Transform>;`.
/// `spawn` and `add` value-initialise those that are missing, and what they require in turn. `remove` does not check.
template <class... Components>
struct Requires {};

/// A component may also declare `static void on_added(kitloft::World&, kitloft::Entity, T&)`, which every world runs as
/// the type's first `on_add` observer.
///
/// Specialise this to declare any of these for a type that you cannot edit.
/// Every use of the type must see the specialisation. What it declares wins over what the type does.
template <class T>
struct ComponentTraits {};

}  // namespace kitloft
