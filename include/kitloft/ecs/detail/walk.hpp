#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <kitloft/ecs/detail/store.hpp>

namespace kitloft {
class Commands;
class WorkerPool;
}  // namespace kitloft

namespace kitloft::detail {

inline constexpr std::size_t max_terms = 16;

enum class Need : std::uint8_t { present, optional, absent, changed, related, unrelated };

struct Term {
    const ComponentType* type = nullptr;
    Need need = Need::present;
    bool writes = false;
    bool has_target = false;  ///< Otherwise a relation filter takes any.
    Entity target{};
};

/// How far a query's change filters have looked.
struct FilterPosition {
    Tick seen = 0;
    std::uint64_t id = 0;    ///< Of the world's copy of `seen`, which snapshots hold. 0 until its first loop.
    std::uint64_t name = 0;  ///< For a system's parameter: the same in each schedule that has the system.
};

/// What a system provides to its query parameters.
struct QueryHost {
    FilterPosition* filter = nullptr;
    Tick* clock = nullptr;
    WorkerPool* pool = nullptr;
    Commands* commands = nullptr;
};

/// A type-erased query.
struct Selection {
    Store* store = nullptr;
    const Term* terms = nullptr;  ///< What the callback is given.
    std::size_t term_count = 0;
    const Term* filters = nullptr;
    std::size_t filter_count = 0;
    QueryHost host{};
    bool includes_disabled = false;
};

class RelationFilters;

/// Entities whose cells are contiguous.
struct Run {
    const std::uint32_t* indices;
    std::size_t count;
    void* const* cells;  ///< The first entity's, for each term; null for an optional one that is missing.
};

/// One loop. It finds the entities and stamps what was written; typed code calls the callback. That code has one call
/// site, which it never passes here, so the compiler inlines the callback and keeps its captures in registers.
class Walk {
public:
    /// Only `visit` runs callbacks, so only that freezes the world. `match` ignores what has changed.
    enum class Purpose { visit, count, match };

    Walk(const Selection& selection, Purpose purpose) noexcept;
    Walk& operator=(const Walk&) = delete;
    ~Walk();

    /// Picks the constructor of a second loop, which goes on by itself from where `other` is.
    struct Fork {};
    Walk(Fork /*fork*/, const Walk& other) noexcept;
    /// Stamps what was written to the run's first rows. A loop that is left half-way then stamps no more.
    void stamp_run(std::size_t visited) noexcept;

    /// Before `next_run`, if the callback will see where runs end. They must not end elsewhere for a set's capacity.
    void expose_runs() noexcept;
    /// Finds the next run, given how much of the last was visited. A run is valid up to its first pending row.
    bool next_run(std::size_t visited) noexcept;
    [[nodiscard]] const Run& run() const noexcept { return run_; }
    /// The table or sparse set that the run's `indices` lie in.
    [[nodiscard]] const Table* source() const noexcept { return source_; }

    /// Before `next_run`: the tables to visit, if each that matches is one run. The caller may then go through them
    /// itself, at far less cost for each, until a change is deferred. Otherwise null.
    [[nodiscard]] const Array<Table*>* whole_tables() noexcept;
    /// Takes over from such a caller, which has begun the table before `next`.
    void resume(Table* const* next) noexcept;
    [[nodiscard]] bool has_filters() const noexcept { return part_count_ > term_count_ || skips_tables_; }
    [[nodiscard]] bool table_matches(const Table& table) const noexcept;

    /// Instead of `next_run`: the next list of entities that may match. Empty at the end.
    std::span<const std::uint32_t> next_candidates() noexcept;
    /// Whether even a candidate that is not pending and has the terms must go through `check_candidate`.
    [[nodiscard]] bool checks_every_candidate() const noexcept { return checks_every_candidate_; }
    /// Whether a candidate is to be visited. If so, `run().cells` are its own.
    bool check_candidate(const std::uint32_t* candidate) noexcept;
    [[nodiscard]] const Component* component(std::size_t term) const noexcept { return parts_[term].component; }

    /// Whether a living entity matches as it is now.
    [[nodiscard]] bool matches_now(std::uint32_t index) const noexcept;

private:
    struct Part {
        Component* component;
        const ComponentType* type;
        Need need;
        bool writes;
        bool stamps;
    };

    Walk(const Walk&) = default;

    void block_in_place_edits() noexcept;
    void find_new_components() noexcept;
    void choose_source() noexcept;
    bool next_source() noexcept;
    bool next_in_table() noexcept;
    bool select(const std::uint32_t* candidate) noexcept;
    bool select_or_skip() noexcept;
    [[nodiscard]] bool table_has_terms(const Table& table) const noexcept;
    [[nodiscard]] bool row_matches(std::uint32_t index) const noexcept;
    void stamp(const std::uint32_t* indices, std::size_t count) noexcept;
    void log_set_members() noexcept;

    Store* store_;
    std::uint32_t added_depth_ = 0;
    Part parts_[2 * max_terms];
    std::size_t term_count_;
    std::size_t part_count_;
    bool checks_every_candidate_ = false;
    bool stamps_ = false;
    bool row_filters_ = false;
    bool sparse_terms_ = false;
    bool unregistered_parts_ = false;
    bool logs_ = false;
    bool blocks_in_place_edits_ = false;
    bool exposes_runs_ = false;
    bool skips_disabled_;
    bool skips_tables_ = false;             ///< For being disabled.
    RelationFilters* relations_ = nullptr;  ///< Null if it has none. Forks share it.

    Tick* clock_;
    Tick since_ = 0;
    Tick own_tick_ = 0;

    const Array<Table*>* tables_ = nullptr;
    std::size_t next_table_ = 0;
    const Table* driving_set_ = nullptr;
    const Table* source_ = nullptr;
    std::size_t row_ = 0;
    std::size_t end_ = 0;
    std::size_t filtered_end_ = 0;  ///< The rows from `row_` up to here have passed the row filters.
    std::size_t unstamped_ = 0;

    void* cells_[max_terms];
    Run run_{nullptr, 0, cells_};
};

[[nodiscard]] std::size_t count_matches(const Selection& selection) noexcept;
[[nodiscard]] Entity first_match(const Selection& selection) noexcept;

using VisitRun = void (*)(const void* callback, const Store& store, const Run& run, Commands& commands);
void visit_in_parallel(const Selection& selection, std::size_t entities_per_task, VisitRun visit, const void* callback);

/// Stops the program inside a system that does not run alone, or inside `each_parallel`.
void expect_may_add_change_filter(const Store& store) noexcept;
[[noreturn]] KITLOFT_COLD void stop_too_many_filters(const TypeInfo& type) noexcept;

}  // namespace kitloft::detail
