#pragma once

// What a snapshot holds. Private to `ecs`: other modules use world_access.hpp.

#include <atomic>
#include <cstdint>
#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <source_location>
#include <utility>
#include <vector>

#include <kitloft/core/error.hpp>
#include <kitloft/ecs/snapshot.hpp>

#include "state.hpp"

namespace kitloft::detail {

/// A table or a sparse set.
struct SavedTable {
    std::uint32_t id = dead_table;
    std::uint32_t rank = 0;  ///< For a sparse set, its component's id.
    Array<std::uint32_t> indices;
    std::vector<Cells> columns;  ///< One for each component, tags too. Those that are skipped are empty.

    Tick arrived = 0;
    /// Each column's stamp, or 0 if its type is not watched. After that of a `per_entity` type come its rows'.
    Array<Tick> stamps;
};

/// One type's relations, in order of relating.
struct SavedRelation {
    struct Ends {
        std::uint32_t from;
        std::uint32_t to;
    };
    std::vector<Ends> links;
    Cells values;
};

struct SavedEvents {
    Cells events;
    SavedReaders readers;
};

struct SavedWorld;

/// The snapshots of one world that still exist, oldest first. None of them changes or is destroyed while the mutex is
/// held.
struct SnapshotList {
    std::mutex mutex;
    std::list<SavedWorld*> snapshots;
    std::atomic<std::uint64_t> taken{0};
};

struct SavedWorld {
    ~SavedWorld() { leave_list(); }
    void join_list(std::shared_ptr<SnapshotList> of_world, std::source_location where);
    void leave_list() noexcept;

    std::atomic<std::size_t> references{1};
    Array<Record> records;
    std::uint32_t first_free = 0;
    std::size_t living = 0;
    Hierarchy hierarchy;
    std::vector<ComponentType> types;  ///< By component id.
    TableHistory table_history;
    std::list<SavedTable> tables;  ///< In visiting order. A snapshot has only those with rows.
    std::list<SavedTable> sets;
    std::deque<SavedRelation> relations;
    std::vector<Cells> resources;
    std::deque<SavedEvents> queues;
    Tick tick = 0;
    std::vector<FilterRecord> filters;

    std::uint64_t number = 0;  ///< Among its world's snapshots.
    std::shared_ptr<SnapshotList> list;
    std::list<SavedWorld*>::iterator place;
    std::source_location taken_at;
    std::shared_ptr<const void> search_cache;  ///< What the last search of it found. The list's mutex guards it.
};

inline void* column_of(const Table& table, const Component& component) noexcept {
    return component.type.sparse ? component.set_column : component.columns[table.id];
}

inline void save_cells(Cells& into, const ComponentType& type, const void* cells, std::size_t count) {
    if (type.skipped) count = 0;
    into.reset(type, count);
    into.append_copies(cells, count);
}

/// Whether snapshots and clones can copy a type that they do not skip.
inline bool can_copy(const ComponentType& type) noexcept {
    return type.copy || (!type.relocate && !type.snapshot_refusal);
}
/// Why `call` cannot, and what to try.
[[nodiscard]] Error copy_refusal(const ComponentType& type, std::string_view call);

/// Stops the program if a loop, an observer or an event reader is running.
void expect_no_loop(const State& state, std::string_view call) noexcept;
/// The same for a call that only reads. It lets read-only loops be, since other threads may be running them.
void expect_settled(const State& state, std::string_view call) noexcept;

/// Destroys every entity and unread event, running no observers, and moves in the ids, hierarchy, tables and relations
/// of `from`. A table's rows follow those of an earlier one with the same components. Resources stay.
void replace_entities(State& state, SavedWorld& from);

/// If a copy constructor throws, the world is unchanged.
void restore_world(State& state, const SavedWorld& saved, RestoreOptions options);

}  // namespace kitloft::detail
