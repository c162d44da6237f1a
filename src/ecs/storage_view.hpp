#pragma once

// How `scene` goes through a world's rows in bulk, and learns which of them may have been written. Nothing here counts
// as a write, in the log or for change filters, unless it says so.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <kitloft/ecs/world.hpp>

#include "ecs/hierarchy.hpp"

namespace kitloft::detail {

/// Entities in consecutive rows of one table, or one that is pending. Valid until the world's structure next changes.
struct Rows {
    const std::uint32_t* slots = nullptr;
    std::uint32_t count = 0;
    std::uint32_t table = dead_table;  ///< Its number.
    std::uint32_t first = 0;
};

/// The values of one type of table component.
template <class T>
class ColumnView {
public:
    explicit ColumnView(Store& store) noexcept : store_(&store), component_(&component_of<T>(store)) {}

    /// Returns the first row's value, which the others follow; null if they have none.
    [[nodiscard]] T* in(const Rows& rows) const noexcept {
        if (rows.table == pending_table) return of(rows.slots[0]);
        T* column = static_cast<T*>(component_->columns[rows.table]);
        return column != nullptr ? column + rows.first : nullptr;
    }
    /// Returns the value of the entity in that slot; null if it has none, or the slot is free.
    [[nodiscard]] T* of(std::uint32_t slot) const noexcept {
        const Record& record = store_->records[slot];
        if (T* column = static_cast<T*>(component_->columns[record.table])) return column + record.row;
        return record.table == pending_table ? static_cast<T*>(pending_cell(*store_, *component_, slot)) : nullptr;
    }
    [[nodiscard]] bool is_in(const Table& table) const noexcept { return component_->columns[table.id] != nullptr; }

    /// Whether a change filter names the type, so that `note_change` must be called.
    [[nodiscard]] bool watched() const noexcept { return component_->watched; }
    void note_change(std::uint32_t slot) const noexcept { mark_changed(*store_, *component_, slot, store_->tick); }

private:
    Store* store_;
    Component* component_;
};

/// A world that the calling thread has to itself.
class StorageView {
public:
    explicit StorageView(World& world) noexcept;

    template <class T>
    [[nodiscard]] ColumnView<T> column() const noexcept {
        return ColumnView<T>{*store_};
    }
    [[nodiscard]] const Hierarchy& hierarchy() const noexcept { return *hierarchy_; }
    [[nodiscard]] std::size_t slot_limit() const noexcept { return store_->records.size; }
    [[nodiscard]] Entity entity(std::uint32_t slot) const noexcept { return entity_at(*store_, slot); }
    [[nodiscard]] const Record& record(std::uint32_t slot) const noexcept { return store_->records[slot]; }

    /// Whether a running loop has deferred changes, so that the tables do not show the whole world.
    [[nodiscard]] bool has_deferred() const noexcept { return store_->has_deferred; }
    /// Appends every enabled entity as it is now, deferred changes or not.
    void append_enabled_rows(std::vector<Rows>& rows) const;
    /// All the tables that have rows, and a few more, in visiting order.
    [[nodiscard]] std::span<Table* const> tables() const noexcept;
    /// Null for a reserved number.
    [[nodiscard]] const Table* table(std::uint32_t number) const noexcept { return (*by_number_)[number]; }
    [[nodiscard]] Table& table_of_rank(std::uint32_t rank) const noexcept;

    /// Appends the slots of the entities whose logged components may have been written since the last call, or that
    /// have changed their table or parent. One that a valid reference may still lead to is given again next time.
    void take_writes(std::vector<std::uint32_t>& slots) const;
    /// The same for the writes that were logged for a table as a whole. A pointer that was kept from a loop leads to
    /// its component until the next epoch, and games rely on that, so the end of the loop does not end its stamp.
    [[nodiscard]] bool take_writes(Table& table) const noexcept;
    /// Whether `take_writes` would give the slot.
    [[nodiscard]] bool has_write(std::uint32_t slot) const noexcept {
        return slot < store_->writes.size && store_->writes[slot] != 0;
    }
    /// Goes up when anything may have changed with no entry in the log, ranks included, as in `World::restore`.
    [[nodiscard]] std::uint64_t log_resets() const noexcept;

    /// Where the log's one reader keeps what it has worked out. It lasts as long as the world, and is no part of its
    /// state: snapshots and saves leave it alone.
    [[nodiscard]] std::shared_ptr<void>& attachment() const noexcept;
    /// The threads of the last schedule with workers to run the world, if that still has them.
    [[nodiscard]] std::shared_ptr<WorkerPool> workers() const noexcept;

private:
    [[nodiscard]] bool take_stamp(WriteStamp& stamp) const noexcept;

    Store* store_;
    const Hierarchy* hierarchy_;
    const Array<Table*>* by_number_;
};

}  // namespace kitloft::detail
