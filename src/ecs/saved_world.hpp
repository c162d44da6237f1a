#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "state.hpp"

namespace kitloft::detail {

/// A table or a sparse set.
struct SavedTable {
    std::uint32_t id = dead_table;
    Array<std::uint32_t> indices;
    std::vector<Cells> columns;  ///< One for each component, tags too. Those that are skipped are empty.
};

struct SavedEvents {
    Cells events;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> readers;  ///< Each one's id, and how many it had passed.
};

struct SavedWorld {
    std::atomic<std::size_t> references{1};
    Array<Record> records;
    std::uint32_t first_free = 0;
    std::size_t living = 0;
    Hierarchy hierarchy;
    std::deque<SavedTable> tables;  ///< In visiting order.
    std::deque<SavedTable> sets;
    std::vector<Cells> resources;
    std::deque<SavedEvents> queues;
};

inline void* column_of(const Table& table, const Component& component) noexcept {
    return component.type.sparse ? component.set_column : component.columns[table.id];
}

inline void save_cells(Cells& into, const ComponentType& type, const void* cells, std::size_t count) {
    if (type.skipped) count = 0;
    into.reset(type, count);
    into.append_copies(cells, count);
}

/// If a copy throws, the world is as it was.
void restore_world(State& state, const SavedWorld& saved);

}  // namespace kitloft::detail
