#pragma once

// How relations are stored, as far as inline code reads it. docs/internals/relations.md has the design.

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/access.hpp>

namespace kitloft::detail {

/// Each link is in two lists: its source's, and its target's.
enum LinkEnd : std::uint8_t { source_end, target_end };

/// One relation between two entities. Links are numbered from 1, in order of relating; 0 is none.
struct Link {
    std::uint32_t slots[2];  ///< By `LinkEnd`. Once the link is removed, its source is 0.
    std::uint32_t next[2];   ///< A removed link keeps these, for the iterators that stand on it.
    std::uint32_t previous[2];
    std::uint64_t serial;  ///< Orders links as their numbers do, and outlasts renumbering.

    [[nodiscard]] KITLOFT_ALWAYS_INLINE bool removed() const noexcept { return slots[source_end] == 0; }
};

struct LinkList {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t size = 0;
};

/// All relations of one type in one world.
struct Relation {
    static constexpr std::size_t cells_per_block = 128;

    Component* component = nullptr;
    Array<Link> links;
    Array<std::byte*> blocks;                   ///< Of values, by link number, so that relating moves none.
    PagedArray<LinkList, LinkList{}> lists[2];  ///< By `LinkEnd`, and then by entity.
    std::uint64_t next_serial = 0;
    std::uint64_t renumberings = 0;
    bool relate_observed = false;

    [[nodiscard]] KITLOFT_ALWAYS_INLINE void* cell(std::uint32_t link) const noexcept {
        return blocks.data[link / cells_per_block] + link % cells_per_block * component->type.size;
    }
};

/// The entity's list; empty if it is dead, or `relation` is null.
KITLOFT_ALWAYS_INLINE LinkList list_of(const Store& store, const Relation* relation, LinkEnd end,
                                       Entity entity) noexcept {
    return relation && is_alive(store, entity) ? relation->lists[end].get(entity.index()) : LinkList{};
}

/// The first link in a slot's list that was made after the one with this serial.
KITLOFT_PURE std::uint32_t link_after(const Relation& relation, LinkEnd end, std::uint32_t slot,
                                      std::uint64_t serial) noexcept;
/// Null if there is no such relation, or `relation` is null.
KITLOFT_PURE void* find_link_cell(const Store& store, const Relation* relation, Entity from, Entity to) noexcept;
/// The same for one that `relate` is about to assign to.
void* link_cell_to_assign(const Store& store, const Component& component, Entity from, Entity to) noexcept;
/// Links two entities that are not linked, after removing a link that the new one replaces. Returns its number, whose
/// cell is uninitialised, or 0 if either entity is dead or being despawned.
std::uint32_t insert_link(Store& store, Component& component, Entity from, Entity to);
/// Runs the `on_relate` observers of a link, for as long as it lasts.
void notify_related(Store& store, Relation& relation, std::uint32_t link);
bool unrelate(Store& store, Component& component, Entity from, Entity to);
/// Removes every relation of this type that has the entity as its source, and returns their number.
std::size_t unrelate_all(Store& store, Component& component, Entity from);

template <class R>
bool relate(Store& store, Entity from, Entity to, R& value) {
    Component& component = registered<R>(store);
    if (void* cell = link_cell_to_assign(store, component, from, to)) {
        replace_in_cell(store, component, cell, value);
        return true;
    }
    Stored<R>&& stored = detail::to_stored(value);
    const std::uint32_t link = insert_link(store, component, from, to);
    if (link == 0) return false;
    construct_at_row<R>(component.relation->cell(link), 0, std::move(stored));
    if (component.relation->relate_observed) notify_related(store, *component.relation, link);
    return true;
}

/// `R` may be const.
template <class R>
R* find_relation(const Store& store, Entity from, Entity to) noexcept {
    using Plain = std::remove_const_t<R>;
    return value_or_null<Plain>(find_link_cell(store, component_of<Plain>(store).relation, from, to));
}

/// Calls `fn(from, to, value)`, or `fn(from, to)` if it takes no more.
template <class R, class Fn>
KITLOFT_ALWAYS_INLINE void call_with_relation(Fn& fn, Entity from, Entity to, [[maybe_unused]] void* cell) {
    if constexpr (std::is_invocable_v<Fn&, Entity, Entity, R&>) {
        static_cast<void>(fn(from, to, *static_cast<R*>(value_at<std::remove_const_t<R>>(cell, 0))));
    } else if constexpr (std::is_invocable_v<Fn&, Entity, Entity>) {
        static_cast<void>(fn(from, to));
    } else {
        static_assert(never<Fn>,
                      "kitloft: a callback for relation R must take (Entity from, Entity to), perhaps followed by R&, "
                      "or by const R& where the relation is read-only.");
    }
}

template <class R, class Fn>
void each_relation(Store& store, Fn& fn) {
    const Relation* const relation = component_of<std::remove_const_t<R>>(store).relation;
    if (!relation) return;
    const LoopFreeze freeze(store, !std::is_const_v<R>);
    const auto end = static_cast<std::uint32_t>(relation->links.size);
    for (std::uint32_t number = 1; number != end; ++number) {
        const Link& link = relation->links.data[number];
        if (link.removed() || is_dormant(store, link.slots[source_end])) continue;
        detail::call_with_relation<R>(fn, entity_at(store, link.slots[source_end]),
                                      entity_at(store, link.slots[target_end]), relation->cell(number));
    }
}

/// The relation that a callback's third parameter names: const unless that is a reference that may write.
template <class From, class To, class Value>
auto relation_parameter(TypeList<From, To, Value>)
    -> std::type_identity<std::conditional_t<std::is_same_v<Value, std::remove_cvref_t<Value>&>,
                                             std::remove_cvref_t<Value>, const std::remove_cvref_t<Value>>>;

template <bool reads_only, class Fn>
void each_relation_by_parameters(Store& store, Fn& fn) {
    if constexpr (requires { detail::relation_parameter(Parameters<Fn>{}); }) {
        using R = typename decltype(detail::relation_parameter(Parameters<Fn>{}))::type;
        static_assert(!reads_only || std::is_const_v<R>, "kitloft: a const World hands out only const relations.");
        detail::each_relation<R>(store, fn);
    } else {
        static_assert(never<Fn>,
                      "kitloft: each_relation reads the relation from its callback, which must take (Entity from, "
                      "Entity to, R&) with no auto. Otherwise name it: each_relation<R>.");
    }
}

}  // namespace kitloft::detail
