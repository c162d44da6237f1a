// What wakes sleeping entities, and which are awake.

#include <algorithm>
#include <memory>

#include "scene/placer.hpp"
#include "scene/row_tasks.hpp"
#include "scene/scenery/columns.hpp"
#include "scene/scenery/tuning.hpp"

namespace kitloft::detail {

Scenery& Scenery::of(World& world) {
    std::shared_ptr<void>& attachment = StorageView{world}.attachment();
    if (!attachment) attachment = std::make_shared<Scenery>(world);
    return *static_cast<Scenery*>(attachment.get());
}

Scenery::TableState& Scenery::state_of(const Table& table) {
    if (table.rank >= tables_.size()) tables_.resize(std::size_t{table.rank} + 1, {.patience = first_patience_});
    return tables_[table.rank];
}

void Scenery::read_write_log() {
    if (std::exchange(log_resets_, storage_.log_resets()) != storage_.log_resets()) wake_everything();
    all_awake_ = storage_.has_deferred();
    for (Table* const table : storage_.tables()) {
        if (!storage_.take_writes(*table)) continue;
        TableState& state = state_of(*table);
        state.unplaced = state.lent = true;
        if (state.asleep) wake_table(*table);
    }
    written_.clear();
    storage_.take_writes(written_);
    if (has_sleepers()) slots_.resize(storage_.slot_limit());
    const Columns columns{storage_};
    for (const std::uint32_t slot : written_) note_write(slot, columns);
}

inline void Scenery::note_write(std::uint32_t slot, const Columns& columns) {
    if (const Table* const table = ranked_table(slot)) {
        state_of(*table).unplaced = true;
        if (table->dormant) {
            Placer2d::unplace(columns.placed.of(slot));
            Placer3d::unplace(columns.placed_3d.of(slot));
        }
    }
    parents_written_ = parents_written_ || storage_.hierarchy().first_child(slot) != 0;
    if (!has_sleepers()) return;
    const SlotState state = slots_[slot];
    // A mere write to a parent wakes no child: placing it will, if it has moved.
    const bool places_otherwise = state.parent_of_sleepers && (state.placed_them_2d != columns.places_2d(slot) ||
                                                               state.placed_them_3d != columns.places_3d(slot));
    places_otherwise ? wake_family(slot) : wake(slot);
}

void Scenery::wake(std::uint32_t slot) {
    SlotState& state = slots_[slot];
    if (state.asleep) ++state.stamp;
    state.asleep = false;
    state.quiet_frames = 0;
    if (state.listed || !in_sleeping_table(slot)) return;
    state.listed = true;
    woken_.push_back(slot);
}

void Scenery::wake_family(std::uint32_t slot) {
    wake(slot);
    if (!slots_[slot].parent_of_sleepers) return;
    slots_[slot].parent_of_sleepers = false;
    const Hierarchy& links = storage_.hierarchy();
    for (std::uint32_t child = links.first_child(slot); child != 0; child = links.next_sibling(child)) wake(child);
}

void Scenery::wake_table(const Table& table) {
    TableState& state = state_of(table);
    // Falling asleep costs several frames' work, so a table that did not sleep for long waits longer next time.
    state.patience =
        state.frames > 8 * state.patience + least_patience ? least_patience : more_patience(state.patience);
    state.frames = 0;
    state.asleep = false;
    state.unplaced = true;
    slots_.resize(storage_.slot_limit());
    for (const std::uint32_t slot : std::span{table.indices, table.size}) wake(slot);
}

void Scenery::wake_everything() {
    // A game that restores a snapshot in every frame would otherwise index its world each time.
    first_patience_ = 2 * least_patience;
    tables_.clear();
    slots_.clear();
    woken_.clear();
    images_ = {};
    models_ = {};
    sleepers_ = 0;
    for (BoxIndex& index : boxes_) index.clear();
}

void Scenery::wake_users_of_changed_assets() {
    const auto wake_users = [this](Kind kind, const std::vector<bool>& changed) {
        if (changed.empty()) return;
        boxes_[static_cast<std::size_t>(kind)].find([](const Box3& /*any*/) { return true; },
                                                    [&](const BoxEntry& entry) {
                                                        if (changed[entry.watch] && is_live(entry)) wake(entry.slot);
                                                    });
    };
    wake_users(Kind::sprites, images_.take_changed());
    wake_users(Kind::models, models_.take_changed());
}

void Scenery::note_all_placed() noexcept {
    parents_written_ = false;
    for (const Table* const table : storage_.tables()) {
        if (table->rank < tables_.size()) tables_[table->rank].unplaced = false;
    }
}

void Scenery::take_rows(std::vector<Rows>& out) {
    const std::size_t others = out.size();
    rows_.take([&](std::uint32_t rank, std::uint32_t first, std::uint32_t count) {
        const Table& table = storage_.table_of_rank(rank);
        Rows* const last = out.size() > others ? &out.back() : nullptr;
        if (last && last->table == table.id && last->first + last->count == first &&
            last->count + count <= rows_per_task) {
            last->count += count;
        } else {
            out.push_back({table.indices + first, count, table.id, first});
        }
    });
}

const AwakeRows& Scenery::awake_rows_where(const std::function<bool(const Table&)>& wanted) {
    awake_.all.clear();
    awake_.written.clear();
    awake_.unwritten.clear();
    if (all_awake_) {
        storage_.append_enabled_rows(awake_.all);
        awake_.written = awake_.all;
        return awake_;
    }
    for (const std::uint32_t slot : woken_) {
        if (in_sleeping_table(slot)) insert_row(slot);
    }
    singles_.clear();
    take_rows(singles_);

    auto single = singles_.begin();
    for (const Table* const table : storage_.tables()) {
        const auto first_single = single;
        while (single != singles_.end() && single->table == table->id) ++single;
        if (table->size == 0 || table->dormant || !wanted(*table)) continue;
        const TableState& state = state_of(*table);
        if (state.asleep) {
            awake_.all.insert(awake_.all.end(), first_single, single);
            awake_.written.insert(awake_.written.end(), first_single, single);
            continue;
        }
        const bool written = state.unplaced || table->size < least_rows_to_trust_log;
        for (std::uint32_t first = 0; first < table->size; first += rows_per_task) {
            awake_.all.push_back(
                {table->indices + first, std::min(rows_per_task, table->size - first), table->id, first});
            (written ? awake_.written : awake_.unwritten).push_back(awake_.all.back());
        }
    }
    return awake_;
}

}  // namespace kitloft::detail
