#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <kitloft/ecs/detail/loops.hpp>
#include <kitloft/ecs/detail/query_iterator.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

/// Filters, for a query written as a type: `Query<Position, Without<Stunned>>` as a system's parameter.
/// Each does what the function of `Query` with the same name does.
template <class... Components>
struct With {};
template <class... Components>
struct Without {};
template <class... Components>
struct Changed {};
template <class... Rs>
struct WithRelation {};
template <class... Rs>
struct WithoutRelation {};
struct IncludeDisabled {};

struct ParallelOptions {
    /// The threads to use. If null: inside a system the schedule's, and otherwise only the calling thread.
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
template <class... Ts>
struct QueryPart<WithRelation<Ts...>> : FilterPart<Need::related, Ts...> {};
template <class... Ts>
struct QueryPart<WithoutRelation<Ts...>> : FilterPart<Need::unrelated, Ts...> {};
template <>
struct QueryPart<IncludeDisabled> : FilterPart<Need::present> {};

template <class... Parts>
using QueryTerms = decltype((TypeList<>{} + ... + typename QueryPart<Parts>::Terms{}));
template <class... Parts>
using QueryLoops = Loops<QueryTerms<Parts...>>;

template <class P>
struct SystemParameter;

}  // namespace detail

template <class... Parts>
class QueryEntities;

/// Selects the entities that have certain components. List `T` to write it, `const T` to read it, and `T*` or
/// `const T*` for an optional one, which is null for an entity that lacks it. At most 16 components and 16 filters.
///
/// A value that owns no memory. It stays valid after `clear`, `restore` and moving its world, but must not outlive it.
/// Its loops follow the rules given at `World::each`. One with a change filter is for one thread at a time.
template <class... Parts>
class Query {
public:
    /// A forward iterator over `QueryRow<T&...>`, with a pointer for each optional component.
    using Iterator = detail::QueryIterator<detail::QueryTerms<Parts...>, false>;

    /// Returns a query that also requires these components, without passing them to the callback.
    template <class... Components>
    [[nodiscard]] Query with() const noexcept {
        return filtered<With<Components...>>();
    }

    /// Returns a query that excludes entities with any of these components.
    template <class... Components>
    [[nodiscard]] Query without() const noexcept {
        return filtered<Without<Components...>>();
    }

    /// Returns a query with change detection: it visits only entities on which all these components have changed since
    /// its previous loop began. Keep it between frames, since its first loop visits every match.
    ///
    /// Adding, replacing, `restore` and any non-const access count as changes, apart from access in this query's own
    /// loops. It may also visit entities that did not change: see `Changes`. In a system, put `Changed<T>` in the
    /// parameter's type instead; calling this in one that does not run alone stops the program.
    template <class... Components>
    [[nodiscard]] Query changed() const noexcept {
        if (detail::is_shared(*store_)) detail::expect_may_add_change_filter(*store_);
        return filtered<Changed<Components...>>();
    }

    /// Returns a query that also requires a relation `R` from the entity to any target. A relation filter tests each
    /// entity by itself, so `each_span` gets chunks of one.
    template <class R>
    [[nodiscard]] Query with_relation() const noexcept {
        return filtered<WithRelation<R>>();
    }
    /// The same for one target. Its loops take time in proportion to that target's sources, and visit them in order of
    /// relating. A relation that is made inside a loop does not count for it, even if it was there before.
    template <class R>
    [[nodiscard]] Query with_relation(Entity target) const noexcept {
        return filtered<WithRelation<R>>().for_target(target);
    }

    /// These return a query that excludes entities with such a relation. The second asks only at each entity's turn, so
    /// it lets through one that the running loop has unrelated.
    template <class R>
    [[nodiscard]] Query without_relation() const noexcept {
        return filtered<WithoutRelation<R>>();
    }
    template <class R>
    [[nodiscard]] Query without_relation(Entity target) const noexcept {
        return filtered<WithoutRelation<R>>().for_target(target);
    }

    /// Returns a query that does not skip disabled entities and their descendants.
    [[nodiscard]] Query include_disabled() const noexcept {
        Query copy = filtered<IncludeDisabled>();
        copy.includes_disabled_ = true;
        return copy;
    }

    /// Begins a loop: `for (auto [entity, position, velocity] : query)`. It ends when the iterator and all its copies
    /// have reached the end or been destroyed. So changes stay deferred while you keep one, such as the result of
    /// `std::ranges::find_if`, or a view that caches one, such as `std::views::filter`.
    /// An iterator may outlive the query, and it and its copies are for one thread.
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Iterator begin() const noexcept { return Iterator{selection()}; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Iterator end() const noexcept { return {}; }

    /// The same loop as a range of only `Entity`.
    [[nodiscard]] QueryEntities<Parts...> entities() const& noexcept {
        bool has_position = false;
        for (std::size_t i = 0; i < filter_count_; ++i) has_position |= filters_[i].need == detail::Need::changed;
        return {*this, has_position && !host_.filter ? this : nullptr};
    }
    [[nodiscard]] QueryEntities<Parts...> entities() const&& noexcept { return {*this, nullptr}; }

    /// Returns the entity that a loop would visit first, or `Entity{}`. Neither affects change filters.
    [[nodiscard]] Entity first() const noexcept { return detail::first_match(selection()); }
    [[nodiscard]] bool empty() const noexcept { return !first(); }

    /// Calls `fn(components...)` or `fn(entity, components...)`. The parameters may be `auto`.
    template <class Fn>
    KITLOFT_ALWAYS_INLINE void each(Fn&& fn) const {
        detail::QueryLoops<Parts...>::each(selection(), fn);
    }

    /// Calls `fn(std::span<T>...)`, optionally with a `std::span<const Entity>` first, for each contiguous chunk of
    /// entities: a whole archetype table, unless filters or deferred changes split it. A missing optional component is
    /// an empty span. If a component is sparse, or its move constructor may throw, each chunk is one entity.
    template <class Fn>
    void each_span(Fn&& fn) const {
        detail::QueryLoops<Parts...>::each_span(selection(), fn);
    }

    /// Like `each`, split across threads. `fn` may write to its arguments, and read whatever no thread writes.
    /// If calls throw, the first exception in iteration order is rethrown.
    ///
    /// For any other change, give `fn` a `Commands&` as its first parameter. The commands are applied in iteration
    /// order: inside a system with the system's own, and otherwise before this returns. Those of an `each_parallel`
    /// nested in another join the outer one's, at the point of the call.
    ///
    /// Events that `fn` sends join their queues in iteration order as the loop ends. To loop over a change filter,
    /// or to read or skip an `EventReader`'s events, it first waits for all earlier entities, so it must hold no lock
    /// then. Their `count` does not wait, so it may include what an earlier entity is about to take.
    template <class Fn>
    void each_parallel(const Fn& fn, ParallelOptions options = {}) const {
        detail::Selection selected = selection();
        if (options.pool) selected.host.pool = options.pool;
        const Fn* const callback = &fn;
        detail::visit_in_parallel(selected, options.entities_per_task,
                                  &detail::QueryLoops<Parts...>::template visit_part<Fn>,
                                  static_cast<const void*>(&callback));
    }

    /// Returns how many entities `each` would visit. It does not affect change filters. Linear in the number of tables,
    /// or of entities if the query names a sparse component or a relation, or has a per-entity change filter.
    [[nodiscard]] std::size_t count() const noexcept { return detail::count_matches(selection()); }

    /// Whether the entity is alive and matches now, ignoring whether its components have changed. A disabled one does
    /// not, unless the query includes those.
    [[nodiscard]] bool contains(Entity entity) const noexcept { return matches(selection(), entity); }

    /// Returns the entity's `T`, which must be one of the query's components, or null unless the query `contains` the
    /// entity, or would if it were enabled. Use it for lookups in a system that may run in parallel with others.
    template <class T>
    [[nodiscard]] T* find(Entity entity) const noexcept {
        static_assert(detail::QueryLoops<Parts...>::template grants<T>,
                      "kitloft: query.find<T> needs T among the query's components, and const T if it is const there.");
        detail::Selection selected = selection();
        selected.includes_disabled = true;
        if (!matches(selected, entity)) return nullptr;
        return detail::access<T>(*store_, entity, host_.clock ? *host_.clock : store_->tick);
    }

    /// Returns the entity's `T`, which must be one of the query's components, whether or not the entity matches.
    /// Stops the program if it is dead or has no `T`. As fast as `World::get`.
    template <class T>
    [[nodiscard]] T& get(Entity entity) const noexcept {
        static_assert(detail::QueryLoops<Parts...>::template grants<T>,
                      "kitloft: query.get<T> needs T among the query's components, and const T if it is const there.");
        T* const value = detail::access<T>(*store_, entity, host_.clock ? *host_.clock : store_->tick);
        if (!value) detail::stop_missing_component(*store_, entity, detail::type_info<std::remove_const_t<T>>);
        return *value;
    }

private:
    friend class World;
    friend class QueryEntities<Parts...>;
    template <class>
    friend struct detail::SystemParameter;

    explicit Query(detail::Store& store, detail::QueryHost host = {}) noexcept : store_(&store), host_(host) {
        (add_filters<Parts>(), ...);
    }

    template <class Part>
    void add_filters() noexcept {
        detail::QueryPart<Part>::each_filter([this](const detail::Term& filter) {
            if (filter_count_ == detail::max_terms) detail::stop_too_many_filters(*filter.type->info);
            if (filter.need == detail::Need::changed) detail::watch_changes(*store_, *filter.type);
            filters_[filter_count_++] = filter;
        });
    }

    template <class Part>
    [[nodiscard]] Query filtered() const noexcept {
        Query copy = *this;
        copy.position_ = {};
        copy.template add_filters<Part>();
        return copy;
    }

    [[nodiscard]] Query for_target(Entity target) const noexcept {
        Query copy = *this;
        copy.filters_[filter_count_ - 1].has_target = true;
        copy.filters_[filter_count_ - 1].target = target;
        return copy;
    }

    [[nodiscard]] static bool matches(const detail::Selection& selected, Entity entity) noexcept {
        return detail::is_alive(*selected.store, entity) &&
               detail::Walk(selected, detail::Walk::Purpose::match).matches_now(entity.index());
    }

    [[nodiscard]] detail::Selection selection() const noexcept {
        using Over = detail::QueryLoops<Parts...>;
        detail::Selection selected{store_,        Over::terms, Over::count,       filters_,
                                   filter_count_, host_,       includes_disabled_};
        if (!host_.filter) selected.host.filter = &position_;
        return selected;
    }

    detail::Store* store_;
    detail::QueryHost host_;
    mutable detail::FilterPosition position_;
    std::size_t filter_count_ = 0;
    bool includes_disabled_ = detail::is_one_of<IncludeDisabled, Parts...>;
    detail::Term filters_[detail::max_terms];
};

/// A query's entities, as a forward range. It holds a copy of the query. But so that a change filter moves on, it
/// refers to a query that has one and is not a temporary, and must not outlive that.
template <class... Parts>
class QueryEntities {
public:
    using Iterator = detail::QueryIterator<detail::QueryTerms<Parts...>, true>;

    [[nodiscard]] Iterator begin() const noexcept { return Iterator{(kept_ ? *kept_ : copy_).selection()}; }
    [[nodiscard]] Iterator end() const noexcept { return {}; }

private:
    friend class Query<Parts...>;
    QueryEntities(const Query<Parts...>& query, const Query<Parts...>* kept) noexcept : copy_(query), kept_(kept) {}

    Query<Parts...> copy_;
    const Query<Parts...>* kept_;
};

}  // namespace kitloft

/// \cond
// Their iterators may outlive them. `<span>` declares this trait.
template <class... Parts>
inline constexpr bool std::ranges::enable_borrowed_range<kitloft::Query<Parts...>> = true;
template <class... Parts>
inline constexpr bool std::ranges::enable_borrowed_range<kitloft::QueryEntities<Parts...>> = true;
/// \endcond
