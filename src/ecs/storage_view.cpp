#include "storage_view.hpp"

#include <algorithm>
#include <cstring>

#include "state.hpp"

namespace kitloft::detail {

StorageView::StorageView(World& world) noexcept
    : store_(&store_of(world)), hierarchy_(&full(*store_).hierarchy), by_number_(&full(*store_).tables) {}

void StorageView::append_enabled_rows(std::vector<Rows>& rows) const {
    for (const Table* table : *by_number_) {
        for (std::uint32_t row = 0; table && row < table->size;) {
            const std::uint32_t first = row++;
            const std::uint32_t now_in = record(table->indices[first]).table;
            while (now_in == table->id && row < table->size && record(table->indices[row]).table == now_in) ++row;
            if (now_in == dead_table || is_dormant(*store_, table->indices[first])) continue;
            rows.push_back({table->indices + first, row - first, now_in, first});
        }
    }
}

std::span<Table* const> StorageView::tables() const noexcept {
    return {full(*store_).active_tables.data, full(*store_).active_tables.size};
}

Table& StorageView::table_of_rank(std::uint32_t rank) const noexcept {
    return *full(*store_).table_order[rank];
}

bool StorageView::take_stamp(WriteStamp& stamp) const noexcept {
    if (stamp == 0) return false;
    // Inside a loop, references outlast their epoch.
    if (stamp != store_->epoch && store_->depth == 0) stamp = 0;
    return true;
}

void StorageView::take_writes(std::vector<std::uint32_t>& slots) const {
    Array<std::uint8_t>& blocks = store_->write_blocks;
    for (std::size_t block = 0; block < blocks.size; ++block) {
        const void* const found = std::memchr(blocks.data + block, 1, blocks.size - block);
        if (!found) return;
        block = static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - blocks.data);
        blocks[block] = 0;
        const auto first = static_cast<std::uint32_t>(block * Store::slots_per_block);
        for (std::uint32_t offset = 0; offset < Store::slots_per_block; ++offset) {
            WriteStamp& stamp = store_->writes[first + offset];
            if (!take_stamp(stamp)) continue;
            if (stamp != 0) blocks[block] = 1;
            if (first + offset < slot_limit()) slots.push_back(first + offset);
        }
    }
}

bool StorageView::take_writes(Table& table) const noexcept {
    return take_stamp(table.write_stamp);
}

std::uint64_t StorageView::log_resets() const noexcept {
    return full(*store_).write_log_resets;
}

std::shared_ptr<void>& StorageView::attachment() const noexcept {
    return full(*store_).attachment;
}

std::shared_ptr<WorkerPool> StorageView::workers() const noexcept {
    return full(*store_).workers.lock();
}

}  // namespace kitloft::detail
