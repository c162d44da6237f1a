#pragma once

// The typed half of a loop. A term is `T`, `const T`, or a pointer to either if it is optional.

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/access.hpp>
#include <kitloft/ecs/detail/walk.hpp>

namespace kitloft::detail {

template <class T>
using TermValue = std::remove_pointer_t<T>;
template <class T>
using TermComponent = std::remove_const_t<TermValue<T>>;
template <class T>
using TermArgument = std::conditional_t<std::is_pointer_v<T>, T, T&>;

template <class T>
inline constexpr Term term_of{&component_type<TermComponent<T>>, std::is_pointer_v<T> ? Need::optional : Need::present,
                              !std::is_const_v<TermValue<T>>};

template <class T>
KITLOFT_ALWAYS_INLINE TermArgument<T> to_argument(void* value) noexcept {
    if constexpr (std::is_pointer_v<T>) {
        return static_cast<T>(value);
    } else {
        return *static_cast<T*>(value);
    }
}

template <class T>
struct IndirectCursor {
    void* cells;

    KITLOFT_ALWAYS_INLINE TermArgument<T> operator[](std::size_t row) const noexcept {
        if (std::is_pointer_v<T> && !cells) return to_argument<T>(cells);
        return to_argument<T>(value_at<TermComponent<T>>(cells, row));
    }
};

/// A raw pointer wherever one will do: that is what keeps unoptimised builds quick.
template <class T>
KITLOFT_ALWAYS_INLINE auto cursor_of(void* cells) noexcept {
    if constexpr (std::is_pointer_v<T> || is_tag<TermComponent<T>> || is_boxed<TermComponent<T>>) {
        return IndirectCursor<T>{cells};
    } else {
        return static_cast<T*>(cells);
    }
}

struct EntityCursor {
    const Store* store;
    const std::uint32_t* indices;

    KITLOFT_ALWAYS_INLINE Entity operator[](std::size_t row) const noexcept { return entity_at(*store, indices[row]); }
};

/// Visits a run of `source`'s rows until one that is still to come may have become pending, and returns how many it
/// visited. If the callback cannot reach the world, the test for that compiles to nothing.
template <class Fn, class... Cursors>
KITLOFT_ALWAYS_INLINE std::size_t visit_rows(Fn& fn, const Table& source, const std::uint32_t* indices,
                                             std::size_t count, Cursors... cursors) {
    std::size_t row = 0;
    do {
        const EditCount seen = source.edits;
        static_cast<void>(fn(cursors[row]...));
        ++row;
        if (source.edits != seen && source.indices + source.pending_end > indices + row) break;
    } while (row != count);
    return row;
}

template <class Fn, class... Cursors>
KITLOFT_ALWAYS_INLINE void visit_all_rows(Fn& fn, std::size_t count, Cursors... cursors) {
    for (std::size_t row = 0; row != count; ++row) fn(cursors[row]...);
}

/// As `stored_value`, for a term. One that is required does not count if it was added in the running loop.
template <class T>
KITLOFT_ALWAYS_INLINE void* value_for_term(const Component& component, std::uint32_t index,
                                           const Record& record) noexcept {
    if constexpr (is_sparse<TermComponent<T>> && !std::is_pointer_v<T>) {
        const std::uint32_t row = component.set_row(index);
        return row < component.set.size ? value_at<TermComponent<T>>(component.set_column, row) : nullptr;
    } else {
        return stored_value<TermComponent<T>>(component, index, record);
    }
}

template <class Terms, class Positions>
struct LoopsOver;

template <class... Ts, std::size_t... at>
struct LoopsOver<TypeList<Ts...>, std::index_sequence<at...>> {
    static_assert(sizeof...(Ts) <= max_terms, "kitloft: a query hands out 16 components at most.");
    static_assert(all_differ<TermComponent<Ts>...>, "kitloft: a query names one component twice.");

    static constexpr std::size_t count = sizeof...(Ts);
    static constexpr Term terms[] = {term_of<Ts>..., Term{}};
    static constexpr bool reads_only = (std::is_const_v<TermValue<Ts>> && ...);

    template <class T>
    static constexpr bool grants = is_one_of<T, TermValue<Ts>..., const TermValue<Ts>...>;
    template <class Fn, class... Leading>
    static constexpr bool accepts = std::is_invocable_v<Fn&, Leading..., TermArgument<Ts>...>;

    template <class Fn>
    KITLOFT_ALWAYS_INLINE static void each(const Selection& selection, Fn& fn) {
        if constexpr (accepts<Fn>) {
            visit<false>(selection, fn);
        } else if constexpr (accepts<Fn, Entity>) {
            visit<true>(selection, fn);
        } else {
            static_assert(never<Fn>,
                          "kitloft: the callback must take the query's components in order, perhaps after an Entity: "
                          "T& for T, const T& for const T, and a pointer for an optional one.");
        }
    }

    template <class Fn>
    static void each_span(const Selection& selection, Fn& fn) {
        static_assert(!(is_tag<TermComponent<Ts>> || ...), "kitloft: a tag has no column. Name it in with<>().");
        if constexpr (std::is_invocable_v<Fn&, std::span<TermValue<Ts>>...>) {
            visit_spans<false>(selection, fn);
        } else if constexpr (std::is_invocable_v<Fn&, std::span<const Entity>, std::span<TermValue<Ts>>...>) {
            visit_spans<true>(selection, fn);
        } else {
            static_assert(never<Fn>,
                          "kitloft: the callback must take a std::span of each of the query's components in order, "
                          "perhaps after a std::span<const Entity>.");
        }
    }

    /// A `VisitRun`.
    template <class Fn>
    static void visit_part(const void* callback, const Store& store, const Run& run, Commands& commands) {
        const Fn& fn = **static_cast<const Fn* const*>(callback);
        const auto visit_one = [&](Entity entity, TermArgument<Ts>... values) {
            if constexpr (accepts<const Fn>) {
                fn(values...);
            } else if constexpr (accepts<const Fn, Entity>) {
                fn(entity, values...);
            } else if constexpr (accepts<const Fn, Commands&>) {
                fn(commands, values...);
            } else if constexpr (accepts<const Fn, Commands&, Entity>) {
                fn(commands, entity, values...);
            } else {
                static_assert(never<Fn>,
                              "kitloft: a parallel callback must not be mutable, and must take the query's components "
                              "in order, perhaps after Commands&, an Entity, or both.");
            }
        };
        visit_all_rows(visit_one, run.count, EntityCursor{&store, run.indices}, cursor_of<Ts>(run.cells[at])...);
    }

private:
    template <bool with_entity, class Fn>
    KITLOFT_ALWAYS_INLINE static void visit(const Selection& selection, Fn& fn) {
        Walk walk(selection, Walk::Purpose::visit);
        if constexpr ((is_sparse<TermComponent<Ts>> || ...)) {
            for (std::span<const std::uint32_t> candidates; !(candidates = walk.next_candidates()).empty();) {
                visit_candidates<with_entity>(*selection.store, walk, candidates, fn);
            }
        } else {
            visit_tables<with_entity>(*selection.store, walk, fn);
        }
    }

    /// A world may have hundreds of tables with a row or two each, so the step from one to the next is inline.
    template <bool with_entity, class Fn>
    KITLOFT_ALWAYS_INLINE static void visit_tables(const Store& store, Walk& walk, Fn& fn) {
        const Array<Table*>* const tables = walk.whole_tables();
        Table* const* next = nullptr;
        Table* const* end = nullptr;
        if (tables) {
            next = tables->data;
            end = next + tables->size;
        }
        [[maybe_unused]] void* const* const columns[] = {walk.component(at)->columns.data..., nullptr};
        const bool filtered = walk.has_filters();
        bool stepping_inline = tables != nullptr;
        for (std::size_t visited = 0;;) {
            const Table* source = nullptr;
            const std::uint32_t* indices = nullptr;
            std::size_t rows = 0;
            [[maybe_unused]] void* cells[count + 1];
            if (stepping_inline && !store.has_deferred) [[likely]] {
                if (next == end) return;
                Table* const table = *next++;
                ((cells[at] = columns[at][table->id]), ...);
                if (((!std::is_pointer_v<Ts> && !cells[at]) || ...) || table->size == 0) continue;
                if (filtered && !walk.table_matches(*table)) continue;
                if constexpr ((logs_writes<TermValue<Ts>> || ...)) store_relaxed(table->write_stamp, store.epoch);
                source = table;
                indices = table->indices;
                rows = table->size;
            } else {
                if (stepping_inline) walk.resume(next);
                stepping_inline = false;
                if (!walk.next_run(visited)) return;
                ((cells[at] = walk.run().cells[at]), ...);
                source = walk.source();
                indices = walk.run().indices;
                rows = walk.run().count;
            }
            if constexpr (with_entity) {
                visited =
                    visit_rows(fn, *source, indices, rows, EntityCursor{&store, indices}, cursor_of<Ts>(cells[at])...);
            } else {
                visited = visit_rows(fn, *source, indices, rows, cursor_of<Ts>(cells[at])...);
            }
        }
    }

    /// Sparse values are in no table's order, so each entity is looked up.
    template <bool with_entity, class Fn>
    KITLOFT_ALWAYS_INLINE static void visit_candidates(const Store& store, Walk& walk,
                                                       std::span<const std::uint32_t> candidates, Fn& fn) {
        const Component* const components[] = {walk.component(at)...};
        const std::uint32_t last_checked_table = walk.checks_every_candidate() ? no_row : pending_table;
        for (const std::uint32_t *next = candidates.data(), *end = next + candidates.size(); next != end; ++next) {
            const std::uint32_t index = *next;
            const Record record = store.records.data[index];
            void* values[count];
            if (record.table > last_checked_table) [[likely]] {
                ((values[at] = value_for_term<Ts>(*components[at], index, record)), ...);
                if (((!std::is_pointer_v<Ts> && !values[at]) || ...)) continue;
            } else {
                if (!walk.check_candidate(next)) continue;
                ((values[at] = value_or_null<TermComponent<Ts>>(walk.run().cells[at])), ...);
            }
            if constexpr (with_entity) {
                static_cast<void>(fn(make_entity(index, record.generation), to_argument<Ts>(values[at])...));
            } else {
                static_cast<void>(fn(to_argument<Ts>(values[at])...));
            }
        }
    }

    template <bool with_entities, class Fn>
    static void visit_spans(const Selection& selection, Fn& fn) {
        Walk walk(selection, Walk::Purpose::visit);
        walk.expose_runs();
        const Run& run = walk.run();
        Array<Entity> entities;
        for (std::size_t rows = 0; walk.next_run(rows);) {
            rows = (is_boxed<TermComponent<Ts>> || ...) ? 1 : run.count;
            if constexpr (with_entities) {
                entities.reserve(rows);
                for (std::size_t i = 0; i < rows; ++i) entities.data[i] = entity_at(*selection.store, run.indices[i]);
                fn(std::span<const Entity>{entities.data, rows}, span_of<Ts>(run.cells[at], rows)...);
            } else {
                fn(span_of<Ts>(run.cells[at], rows)...);
            }
        }
    }

    template <class T>
    static std::span<TermValue<T>> span_of(void* cells, std::size_t rows) noexcept {
        return {value_or_null<TermComponent<T>>(cells), cells ? rows : 0};
    }
};

template <class... Ts>
LoopsOver<TypeList<Ts...>, std::index_sequence_for<Ts...>> loops_over(TypeList<Ts...>);

template <class Terms>
using Loops = decltype(detail::loops_over(Terms{}));

/// The term that a callback's parameter stands for.
template <class P>
auto parameter_term() {
    static_assert(!std::is_rvalue_reference_v<P>, "kitloft: take a component as T&, const T& or a pointer, not T&&.");
    using Plain = std::remove_cvref_t<P>;
    if constexpr (std::is_same_v<Plain, Entity>) {
        return TypeList<>{};
    } else if constexpr (std::is_pointer_v<Plain>) {
        return TypeList<Plain>{};
    } else {
        return TypeList<std::conditional_t<std::is_same_v<P, Plain&>, Plain, const Plain>>{};
    }
}

template <class... Ps>
auto parameter_terms(TypeList<Ps...>) -> decltype((TypeList<>{} + ... + parameter_term<Ps>()));

template <bool reads_only, class Fn>
KITLOFT_ALWAYS_INLINE void each_by_parameters(Store& store, Fn& fn) {
    if constexpr (HasParameters<Fn>) {
        using Over = Loops<decltype(detail::parameter_terms(Parameters<Fn>{}))>;
        static_assert(!reads_only || Over::reads_only, "kitloft: a const World hands out only const components.");
        Over::each({.store = &store, .terms = Over::terms, .term_count = Over::count}, fn);
    } else {
        static_assert(never<Fn>,
                      "kitloft: world.each reads its query from the callback's parameters, so they cannot be auto. "
                      "Name their types, or use world.query<...>().each.");
    }
}

}  // namespace kitloft::detail
