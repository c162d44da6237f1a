#pragma once

// A loop as a forward iterator. Its fields never have their address taken, so the compiler keeps them in registers.

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/loops.hpp>
#include <kitloft/ecs/query_row.hpp>

namespace kitloft::detail {

/// The loop that an iterator and its copies hold open. One that needs more rows while it shares it takes a fork.
struct SharedWalk {
    explicit SharedWalk(const Selection& selection) noexcept : walk(selection, Walk::Purpose::visit) {}
    SharedWalk(Walk::Fork fork, const Walk& other) noexcept : walk(fork, other) {}

    Walk walk;
    std::size_t holders = 1;
    std::size_t reached = 0;  ///< How far into the run those that have let go had come.
    std::span<const std::uint32_t> candidates;
};

[[nodiscard]] SharedWalk* open_walk(const Selection& selection) noexcept;
void release_walk(SharedWalk* shared, std::size_t visited) noexcept;
/// These let go of `shared`, and return a loop that has found its next rows, or null at the end.
[[nodiscard]] SharedWalk* with_next_run(SharedWalk* shared, std::size_t visited) noexcept;
[[nodiscard]] SharedWalk* with_next_candidates(SharedWalk* shared) noexcept;

template <class Terms, class Positions>
struct RunPosition;

/// A place among the rows of tables.
template <class... Ts, std::size_t... at>
struct RunPosition<TypeList<Ts...>, std::index_sequence<at...>> {
    SharedWalk* shared = nullptr;  ///< Null at the end.
    const Store* store = nullptr;
    const Table* source = nullptr;
    const std::uint32_t* indices = nullptr;
    std::size_t row = 0;
    std::size_t rows = 0;
    EditCount seen{};
    void* cells[sizeof...(Ts) + 1] = {};

    [[nodiscard]] KITLOFT_ALWAYS_INLINE std::uint32_t entity_index() const noexcept { return indices[row]; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Entity current() const noexcept {
        const Record& record = store->records.data[indices[row]];
        // The loop's body may have despawned it, which advances its slot's generation.
        return make_entity(indices[row], record.generation - (record.table == dead_table ? 1 : 0));
    }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE std::size_t visited() const noexcept { return row + 1; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE QueryRow<TermArgument<Ts>...> get() const noexcept {
        return {current(), cursor_of<Ts>(cells[at])[row]...};
    }

    KITLOFT_ALWAYS_INLINE void start() noexcept {
        shared = with_next_run(shared, row);
        if (!shared) return;
        const Run& run = shared->walk.run();
        source = shared->walk.source();
        seen = source->edits;
        indices = run.indices;
        row = 0;
        rows = run.count;
        ((cells[at] = run.cells[at]), ...);
    }

    KITLOFT_ALWAYS_INLINE void advance() noexcept {
        ++row;
        // As in `visit_rows`, the test compiles to nothing if the loop's body cannot reach the world.
        const EditCount before = seen;
        seen = source->edits;
        if (seen != before) [[unlikely]] {
            if (source->indices + source->pending_end > indices + row) rows = row;
        }
        if (row == rows) [[unlikely]] {
            start();
        }
    }
};

template <class Terms, class Positions>
struct CandidatePosition;

/// A place in a loop that has a sparse term, and so looks each entity up, as `visit_candidates` does.
template <class... Ts, std::size_t... at>
struct CandidatePosition<TypeList<Ts...>, std::index_sequence<at...>> {
    SharedWalk* shared = nullptr;  ///< Null at the end.
    const Store* store = nullptr;
    const std::uint32_t* next = nullptr;
    const std::uint32_t* end = nullptr;
    Entity entity;
    std::uint32_t last_checked_table = 0;
    const Component* components[sizeof...(Ts)] = {};
    void* values[sizeof...(Ts)] = {};

    [[nodiscard]] KITLOFT_ALWAYS_INLINE std::uint32_t entity_index() const noexcept { return entity.index(); }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Entity current() const noexcept { return entity; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE static std::size_t visited() noexcept { return 1; }
    [[nodiscard]] KITLOFT_ALWAYS_INLINE QueryRow<TermArgument<Ts>...> get() const noexcept {
        return {entity, to_argument<Ts>(values[at])...};
    }

    KITLOFT_ALWAYS_INLINE void start() noexcept { advance(); }

    KITLOFT_ALWAYS_INLINE void advance() noexcept {
        while (next != end || refill()) {
            const std::uint32_t* const candidate = next++;
            const Record record = store->records.data[*candidate];
            if (record.table > last_checked_table) [[likely]] {
                ((values[at] = value_for_term<Ts>(*components[at], *candidate, record)), ...);
                if (((!std::is_pointer_v<Ts> && !values[at]) || ...)) continue;
            } else {
                if (!shared->walk.check_candidate(candidate)) continue;
                ((values[at] = value_or_null<TermComponent<Ts>>(shared->walk.run().cells[at])), ...);
            }
            entity = make_entity(*candidate, record.generation);
            return;
        }
    }

    KITLOFT_ALWAYS_INLINE bool refill() noexcept {
        shared = with_next_candidates(shared);
        if (!shared) return false;
        next = shared->candidates.data();
        end = next + shared->candidates.size();
        last_checked_table = shared->walk.checks_every_candidate() ? no_row : pending_table;
        ((components[at] = shared->walk.component(at)), ...);
        return true;
    }
};

template <class Terms, bool only_entities>
class QueryIterator;

template <class... Ts, bool only_entities>
class QueryIterator<TypeList<Ts...>, only_entities> {
public:
    using value_type = std::conditional_t<only_entities, Entity, QueryRow<TermArgument<Ts>...>>;
    using reference = value_type;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    /// The end.
    KITLOFT_ALWAYS_INLINE QueryIterator() noexcept = default;
    KITLOFT_ALWAYS_INLINE explicit QueryIterator(const Selection& selection) noexcept {
        position_.shared = open_walk(selection);
        position_.store = selection.store;
        position_.start();
    }
    KITLOFT_ALWAYS_INLINE QueryIterator(const QueryIterator& other) noexcept : position_(other.position_) {
        if (position_.shared) ++position_.shared->holders;
    }
    KITLOFT_ALWAYS_INLINE QueryIterator(QueryIterator&& other) noexcept : position_(other.position_) {
        other.position_.shared = nullptr;
    }
    KITLOFT_ALWAYS_INLINE QueryIterator& operator=(QueryIterator other) noexcept {
        std::swap(position_, other.position_);
        return *this;
    }
    KITLOFT_ALWAYS_INLINE ~QueryIterator() {
        if (position_.shared) release_walk(position_.shared, position_.visited());
    }

    [[nodiscard]] KITLOFT_ALWAYS_INLINE value_type operator*() const noexcept {
        if constexpr (only_entities) {
            return position_.current();
        } else {
            return position_.get();
        }
    }
    KITLOFT_ALWAYS_INLINE QueryIterator& operator++() noexcept {
        position_.advance();
        return *this;
    }
    QueryIterator operator++(int) noexcept {
        QueryIterator before = *this;
        position_.advance();
        return before;
    }
    KITLOFT_ALWAYS_INLINE friend bool operator==(const QueryIterator& a, const QueryIterator& b) noexcept {
        if (!a.position_.shared || !b.position_.shared) return a.position_.shared == b.position_.shared;
        return a.position_.entity_index() == b.position_.entity_index();
    }

private:
    std::conditional_t<(is_sparse<TermComponent<Ts>> || ...),
                       CandidatePosition<TypeList<Ts...>, std::index_sequence_for<Ts...>>,
                       RunPosition<TypeList<Ts...>, std::index_sequence_for<Ts...>>>
        position_;
};

}  // namespace kitloft::detail
