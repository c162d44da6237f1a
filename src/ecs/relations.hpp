#pragma once

// Relations as part of a world: their observers, and what loops and despawning do to them.

#include <cstdint>
#include <memory>
#include <vector>

#include "link_store.hpp"
#include "observers.hpp"

namespace kitloft::detail {

/// Every `Relation` is one of these.
struct FullRelation : LinkStore {
    using LinkStore::LinkStore;

    ObserverList on_relate;
    ObserverList on_unrelate;

    /// A link whose `on_unrelate` observers are running.
    struct Removal {
        std::uint32_t link;
        std::uint32_t observers_run;
    };
    Array<Removal> removals;  ///< The innermost last.

    // What the running loop has changed, for relation filters.
    enum class AtLoopStart : std::uint8_t { unchanged, no_target, some_target };
    std::uint32_t first_new_link = no_row;
    PagedArray<AtLoopStart, AtLoopStart::unchanged> at_loop_start;  ///< By source.
    Array<std::uint32_t> changed_sources;
};

inline FullRelation& full(Relation& relation) noexcept {
    return static_cast<FullRelation&>(relation);
}
inline const FullRelation& full(const Relation& relation) noexcept {
    return static_cast<const FullRelation&>(relation);
}

struct RelationTypes {
    /// Sorted by name, so that the order of despawning does not depend on which type a world met first.
    std::vector<std::unique_ptr<FullRelation>> types;
    /// A bit for each slot, set from an entity's first link until it is despawned.
    Array<std::uint64_t> linked_slots;
    /// Sources whose targets have gone, and which the running calls of `despawn` have yet to despawn.
    Array<Entity> orphans;
    bool unrelate_observed = false;
    bool changed_in_loop = false;

    [[nodiscard]] bool may_link(std::uint32_t index) const noexcept {
        return index / 64 < linked_slots.size && (linked_slots[index / 64] >> (index % 64) & 1U) != 0;
    }
};

struct State;

/// Makes the type's storage for relations, if it has none.
FullRelation& relation_of(State& state, Component& component) noexcept;
/// Links two living entities that have no link, running no observers. The new link's cell is uninitialised.
std::uint32_t append_link(State& state, FullRelation& relation, std::uint32_t from, std::uint32_t to) noexcept;

/// For an entity that is being despawned: removes its links, and notes the `orphans`. Returns whether any observer
/// ran, in which case links may be left.
bool cut_links(State& state, Entity entity);
/// As the outermost loop ends, after the values that it removed have been destroyed.
void settle_relations(State& state) noexcept;
/// Destroys every relation, running no observers.
void clear_relations(State& state) noexcept;

}  // namespace kitloft::detail
