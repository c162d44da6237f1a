#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/store.hpp>

#include "atomic_words.hpp"
#include "changes.hpp"
#include "deferred.hpp"
#include "events.hpp"
#include "guarded_pages.hpp"
#include "hierarchy.hpp"
#include "observers.hpp"
#include "relations.hpp"
#include "table.hpp"
#include "table_history.hpp"
#include "tasks.hpp"
#include "write_log.hpp"

namespace kitloft::detail {

struct SnapshotList;

/// Every `Component` is one of these.
struct FullComponent : Component {
    bool public_name = false;  ///< Another shared library can mean the same type.
    ObserverList on_add;
    ObserverList on_replace;
    ObserverList on_remove;
    ObserverList on_event;
    std::unique_ptr<EventQueue> events;
    std::size_t edge_misses = 0;
};

/// Every `Store` is one of these: all of a world.
struct State : Store {
    State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    Array<Table*> tables;  ///< By number. Null for the reserved ones and the free ones.
    Array<std::uint32_t> free_table_ids;
    Array<Table*> table_order;       ///< By rank, which is the order of first use. Empty tables too.
    TableHistory table_history;      ///< In step with `table_order`.
    Array<Table*> active_tables;     ///< By rank: all that have rows, and a few more.
    std::size_t tables_emptied = 0;  ///< Since empty ones were last looked for.
    Array<Component*> sparse_components;
    Hierarchy hierarchy;
    Deferred deferred;
    Observers observers;
    mutable ChangeTracking changes;
    mutable Tasks tasks;
    std::unique_ptr<GuardedPages> guard;  ///< Null unless references are checked.

    FullComponent absent;
    std::vector<std::unique_ptr<FullComponent>> components;
    Array<FullComponent*> component_index;  ///< Open addressing, by the name's hash.
    std::unordered_multimap<std::uint64_t, std::unique_ptr<Table>> table_index;
    SpawnPlan no_plan;
    std::unordered_map<const TypeInfo*, SpawnPlan> plans;
    Array<EventQueue*> event_queues;
    RelationTypes relations;

    /// Lets a schedule see that a world it has served is gone.
    std::shared_ptr<const void> lifetime_token;
    unsigned schedules_running = 0;
    std::shared_ptr<SnapshotList> snapshots;
    std::uint64_t restores = 0;
    std::uint64_t restored_snapshot = 0;  ///< See `Timeline`.

    std::uint64_t write_log_resets = 0;
    std::shared_ptr<void> attachment;   ///< See `StorageView::attachment`.
    std::weak_ptr<WorkerPool> workers;  ///< Of the last schedule with workers to run it, while that has them.
};

inline State& full(Store& store) noexcept {
    return static_cast<State&>(store);
}
inline const State& full(const Store& store) noexcept {
    return static_cast<const State&>(store);
}
inline FullComponent& full(Component& component) noexcept {
    return static_cast<FullComponent&>(component);
}

// Types.

[[nodiscard]] Component& look_up_component(const State& state, TypeId type) noexcept;
/// Recomputes which of a type's changes leave the inline paths, after a change to what that depends on.
void refresh_flags(State& state, Component& component) noexcept;

// Tables.

/// The table of these table components, given in any order. It may have no rank yet.
Table& find_or_make_table(State& state, std::vector<Component*> components) noexcept;
/// Gives the next rank to a table that has none.
void append_to_order(State& state, Table& table) noexcept;
/// Takes their ranks from all tables but the first `length`. Those must be empty.
void truncate_order(State& state, std::size_t length) noexcept;
/// `find_or_make_table`, and then gives it a rank if it has none.
Table& table_for(State& state, std::vector<Component*> components) noexcept;
/// A table with the same components and no rank, to be owned through `Table::overflow`.
Table& make_overflow_table(State& state, const Table& table) noexcept;
Table& find_neighbour(State& state, const Table& table, Component& component) noexcept;

/// The table that differs from `table` in just `component`.
inline Table& neighbour(State& state, const Table& table, Component& component) noexcept {
    if (component.edges.size != 0) {
        const Edge& edge = component.edges[table.rank & (component.edges.size - 1)];
        if (edge.from_rank == table.rank) return *edge.to;
    }
    return find_neighbour(state, table, component);
}

/// For an inactive table that is about to get a row. Inside a loop it only gets a number: call again afterwards.
void activate_table(State& state, Table& table) noexcept;
/// Makes the empty tables inactive, unless they are few. None may have room reserved that is yet to be filled.
void set_aside_empty_tables(State& state) noexcept;
/// For when a table loses its last row. Now and then it calls `set_aside_empty_tables`.
void note_emptied_table(State& state) noexcept;
/// Deletes the empty tables, and closes the gaps that they leave in ranks and numbers.
void free_empty_tables(State& state) noexcept;
void destroy_tables(State& state) noexcept;

// Checking references.

/// Moves a table's values into guarded memory for `capacity` rows, and retires the old.
void move_to_fresh_pages(Table& table, std::size_t capacity) noexcept;
void grow_guarded_table(Table& table, std::size_t needed) noexcept;
void renew_guarded_table(Table& table) noexcept;
void renew_disturbed_tables(State& state) noexcept;

/// Ends a call that took rows out of tables or sets. Every cell must hold a value.
inline void invalidate_references(State& state) noexcept {
    if (state.guard && state.depth == 0) renew_disturbed_tables(state);
}

// Entities.

KITLOFT_ALWAYS_INLINE void free_slot(State& state, Record& record, std::uint32_t index) noexcept {
    record.table = dead_table;
    end_epoch(state);
    // A generation that has wrapped to 0 would make old ids valid again, so that slot is retired.
    if (record.generation != 0) record.row = std::exchange(state.first_free, index);
}

/// Destroys a stored entity's components and frees its slot, whose generation has been advanced.
void erase_entity(State& state, std::uint32_t index) noexcept;
bool despawn(State& state, Entity entity);
void despawn_all(State& state);
/// Whether `despawn` is working on this living entity.
[[nodiscard]] bool is_despawning(const State& state, std::uint32_t index) noexcept;
/// For an entity that is not alive: "entity 41v2 was despawned; its slot now holds 41v3."
[[nodiscard]] std::string why_gone(const Store& store, Entity entity);

[[noreturn]] KITLOFT_COLD void stop_shared(std::string_view what, std::string_view type) noexcept;

inline void expect_unshared(const Store& store, std::string_view what) noexcept {
    if (is_shared(store)) stop_shared(what, {});
}
inline void expect_unshared(const Store& store, std::string_view what, const Component& component) noexcept {
    if (is_shared(store)) stop_shared(what, component.info->name);
}

/// What a loop that writes no component adds to `Store::depth`. Several threads may run those at once.
inline constexpr std::uint32_t read_only_depth = 1U << 16U;

/// Whether the tables show the whole world, and no running loop is writing to them.
inline bool is_settled(const Store& store) noexcept {
    return load_relaxed(store.depth) % read_only_depth == 0 && !store.has_deferred;
}

/// Lets several threads read a world for as long as it lives.
class SharedReadScope {
public:
    SharedReadScope(Store& store, std::uint32_t added_depth) noexcept : store_(store), added_depth_(added_depth) {
        if (added_depth_ != read_only_depth && store_.in_place.set) make_in_place_edits_pending(full(store_));
        add_relaxed(store_.depth, added_depth_);
        add_relaxed(store_.sharers, std::uint32_t{1});
    }
    SharedReadScope(const SharedReadScope&) = delete;
    SharedReadScope& operator=(const SharedReadScope&) = delete;
    ~SharedReadScope() {
        subtract_relaxed(store_.sharers, std::uint32_t{1});
        if (subtract_relaxed(store_.depth, added_depth_) == added_depth_ && store_.has_deferred) apply_deferred(store_);
    }

private:
    Store& store_;
    std::uint32_t added_depth_;
};

}  // namespace kitloft::detail
