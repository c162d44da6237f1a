#pragma once

#include <cstddef>
#include <type_traits>

#include <kitloft/ecs/detail/loops.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

/// Filters, for where a query is spelled as a type: `Query<Position, Without<Stunned>>` as a system's parameter.
/// They do what `Query::with`, `without` and `changed` do.
template <class... Components>
struct With {};
template <class... Components>
struct Without {};
template <class... Components>
struct Changed {};

struct ParallelOptions {
    /// Where to run. If null, on the schedule's threads inside a system, and otherwise on the calling thread.
    WorkerPool* pool = nullptr;
    /// How many entities a thread takes at a time. It has no effect on the results.
    std::size_t entities_per_task = 1024;
};

namespace detail {

template <class T>
struct QueryPart {
    static_assert(!std::is_reference_v<T>, "kitloft: a query names T or const T, not a reference.");
    using Terms = TypeList<T>;
    template <class Visit>
    static void each_filter(Visit /*visit*/) {}
};
template <Need need, class... Ts>
struct FilterPart {
    using Terms = TypeList<>;
    template <class Visit>
    static void each_filter([[maybe_unused]] Visit visit) {
        (visit(Term{&component_type<std::remove_const_t<Ts>>, need}), ...);
    }
};
template <class... Ts>
struct QueryPart<With<Ts...>> : FilterPart<Need::present, Ts...> {};
template <class... Ts>
struct QueryPart<Without<Ts...>> : FilterPart<Need::absent, Ts...> {};
template <class... Ts>
struct QueryPart<Changed<Ts...>> : FilterPart<Need::changed, Ts...> {};

template <class... Parts>
using QueryLoops = Loops<decltype((TypeList<>{} + ... + typename QueryPart<Parts>::Terms{}))>;

template <class P>
struct SystemParameter;

}  // namespace detail

/// The entities that have certain components. `T` is handed out to write, `const T` to read, and `T*` or `const T*` is
/// optional: null for an entity that lacks it. At most 16 components and 16 filters.
///
/// A small value that allocates nothing. It survives `clear`, `restore` and moving its world, but not the world's end.
/// Its loops follow the rules given at `World::each`.
template <class... Parts>
class Query {
public:
    /// A copy that also needs these components, without handing them out.
    template <class... Components>
    [[nodiscard]] Query with() const noexcept {
        return filtered<With<Components...>>();
    }

    /// A copy that leaves out entities with any of these components.
    template <class... Components>
    [[nodiscard]] Query without() const noexcept {
        return filtered<Without<Components...>>();
    }

    /// A copy that visits only entities on which each of these components has changed since its last loop began, so
    /// keep it. Its first loop visits all. Adding, replacing, `restore` and any non-const access count as changes,
    /// apart from what its own loops hand out. It never misses one; see `Changes` for how many others come along.
    /// A system says `Changed<T>` in its parameter's type instead.
    template <class... Components>
    [[nodiscard]] Query changed() const noexcept {
        if (store_->shared) detail::stop_undeclared_change_filter();
        return filtered<Changed<Components...>>();
    }

    /// Calls `fn(components...)` or `fn(entity, components...)`. The parameters may be `auto`.
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) const {
        detail::QueryLoops<Parts...>::each(selection(), fn);
    }

    /// Calls `fn(std::span<T>...)`, perhaps with a `std::span<const Entity>` first, for each run of entities that lie
    /// side by side: a whole table, unless filters or changes made in this loop cut it. A missing optional component
    /// is an empty span. Runs are one long for sparse components and those whose move may throw.
    template <class Fn>
    void each_span(Fn&& fn) const {
        detail::QueryLoops<Parts...>::each_span(selection(), fn);
    }

    /// Like `each`, split across threads. `fn` may write to what it is handed, and read what nobody writes.
    /// To change anything else it takes a `Commands&` first; those are applied in visiting order, with the system's
    /// own commands or, outside a system, before this returns. If calls throw, the first in visiting order is thrown.
    template <class Fn>
    void each_parallel(const Fn& fn, ParallelOptions options = {}) const {
        detail::Selection selected = selection();
        if (options.pool) selected.host.pool = options.pool;
        const Fn* const callback = &fn;
        detail::visit_in_parallel(selected, options.entities_per_task,
                                  &detail::QueryLoops<Parts...>::template visit_part<Fn>,
                                  static_cast<const void*>(&callback));
    }

    /// How many entities `each` would visit. It neither makes nor uses up a change.
    /// Takes time per table, or per entity where sparse or per-entity filters take part.
    [[nodiscard]] std::size_t count() const noexcept { return detail::count_matches(selection()); }

    /// Whether the entity is alive and matches now, change filters aside.
    [[nodiscard]] bool contains(Entity entity) const noexcept {
        return detail::is_alive(*store_, entity) &&
               detail::Walk(selection(), detail::Walk::Purpose::look).matches_now(entity.index());
    }

    /// One of the query's components on any entity that it `contains`, or null. It is how a system that runs beside
    /// others looks an entity up.
    template <class T>
    [[nodiscard]] T* find(Entity entity) const noexcept {
        static_assert(detail::QueryLoops<Parts...>::template grants<T>,
                      "kitloft: query.find<T> needs T among the query's components, and const T if it is const there.");
        return contains(entity) ? detail::access<T>(*store_, entity, host_.clock ? *host_.clock : store_->tick)
                                : nullptr;
    }

private:
    friend class World;
    template <class>
    friend struct detail::SystemParameter;

    explicit Query(detail::Store& store, detail::QueryHost host = {}) noexcept : store_(&store), host_(host) {
        (add_filters<Parts>(), ...);
    }

    template <class Part>
    void add_filters() noexcept {
        detail::QueryPart<Part>::each_filter([this](const detail::Term& filter) {
            if (filter_count_ == detail::most_terms) detail::stop_too_many_filters(*filter.type->info);
            if (filter.need == detail::Need::changed) detail::watch_changes(*store_, *filter.type);
            filters_[filter_count_++] = filter;
        });
    }

    template <class Part>
    [[nodiscard]] Query filtered() const noexcept {
        Query copy = *this;
        copy.seen_ = 0;
        copy.template add_filters<Part>();
        return copy;
    }

    [[nodiscard]] detail::Selection selection() const noexcept {
        using Over = detail::QueryLoops<Parts...>;
        detail::Selection selected{store_, Over::terms, Over::count, filters_, filter_count_, host_};
        if (!host_.seen) selected.host.seen = &seen_;
        return selected;
    }

    detail::Store* store_;
    detail::QueryHost host_;
    mutable detail::Tick seen_ = 0;
    std::size_t filter_count_ = 0;
    detail::Term filters_[detail::most_terms];
};

}  // namespace kitloft
