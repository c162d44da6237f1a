#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/ecs/world.hpp>

#include "ecs/storage_view.hpp"
#include "scene/ancestor_walk.hpp"
#include "scene/scenery/box_index.hpp"
#include "scene/scenery/row_set.hpp"
#include "scene/scenery/shape_watch.hpp"
#include "scene/sprite_quad.hpp"

namespace kitloft::detail {

/// Each list is in visiting order.
struct AwakeRows {
    std::vector<Rows> all;
    std::vector<Rows> written;    ///< Those whose transforms may have been written since they were last placed.
    std::vector<Rows> unwritten;  ///< The rest.
};

/// Knows which of a world's entities are asleep: placed, still, and not written to. A frame passes over those, and
/// finds the ones in view by their boxes. docs/internals/frame.md describes it.
class Scenery {
public:
    enum class Kind : std::uint8_t { sprites, models };

    /// The world's own, which is made at the first call.
    [[nodiscard]] static Scenery& of(World& world);
    explicit Scenery(World& world) noexcept : storage_(world) {}

    /// Wakes what may have been written. Call it before the rest, whenever the game may have changed the world.
    void read_write_log();

    /// The rows that are awake, of the tables that have that component. Good until the next call.
    template <class T>
    const AwakeRows& awake_rows(const ColumnView<T>& column) {
        return awake_rows_where([&column](const Table& table) { return column.is_in(table); });
    }
    /// Appends, in visiting order, the sleeping rows whose boxes pass the test, and perhaps a few more. A sprite's box
    /// has its layer as z.
    template <class Test>
    void find(Kind kind, const Test& test, std::vector<Rows>& found) {
        if (all_awake_) return;
        boxes_[static_cast<std::size_t>(kind)].find(test, [this](const BoxEntry& entry) {
            if (is_live(entry)) insert_row(entry.slot);
        });
        take_rows(found);
    }

    // For placing.

    [[nodiscard]] bool has_sleepers() const noexcept { return !slots_.empty(); }
    /// Whether a parent may have gained or lost its transform.
    [[nodiscard]] bool parents_were_written() const noexcept { return parents_written_; }
    /// Wakes an entity whose world transform has changed, and its children.
    void note_moved(std::uint32_t slot) {
        if (slot < slots_.size() && (slots_[slot].asleep || slots_[slot].parent_of_sleepers)) wake_family(slot);
    }
    /// The entities that are awake in sleeping tables. Waking one appends it.
    [[nodiscard]] const std::vector<std::uint32_t>& woken() const noexcept { return woken_; }
    void note_all_placed() noexcept;
    [[nodiscard]] AncestorWalk& ancestors() noexcept { return ancestors_; }

    // For painting.

    /// Wakes what depends on an asset that has changed, and puts to sleep what has been quiet. Call it once a frame,
    /// with all transforms placed.
    void settle();
    /// A row's place in the visiting order.
    [[nodiscard]] std::uint64_t place_of(std::uint32_t table, std::uint32_t row) const noexcept {
        return std::uint64_t{storage_.table(table)->rank} << 32U | row;
    }
    /// The earliest at which an instance of the model has fallen asleep, or the greatest number if none has.
    [[nodiscard]] std::uint64_t first_place_of(const Handle<Model>& model) const noexcept {
        const std::uint32_t watch = models_.find(model.get());
        return watch != 0 && sleepers_ != 0 ? first_places_[watch] : UINT64_MAX;
    }
    [[nodiscard]] std::size_t sleepers() const noexcept { return sleepers_; }

private:
    struct TableState {
        bool asleep = false;
        bool unplaced = true;        ///< It may have been written since it was last placed.
        bool lent = false;           ///< A loop has had write access to it since the last `settle`.
        std::uint32_t frames = 0;    ///< For which it has been quiet, or asleep.
        std::uint32_t patience = 0;  ///< The quiet frames that it waits before it sleeps.
        std::uint32_t woken = 0;     ///< Its rows in `woken_`, during `settle`.
    };

    struct SlotState {
        bool asleep : 1 = false;
        bool listed : 1 = false;  ///< In `woken_`.
        bool parent_of_sleepers : 1 = false;
        bool placed_them_2d : 1 = false;  ///< It had that kind of transform when they fell asleep.
        bool placed_them_3d : 1 = false;
        std::uint8_t quiet_frames = 0;
        std::uint16_t stamp = 0;  ///< Changes as it wakes. If it wraps, an old box only leads to one more test.
    };

    struct Columns;

    const AwakeRows& awake_rows_where(const std::function<bool(const Table&)>& wanted);
    TableState& state_of(const Table& table);
    /// Null unless the entity is stored in a table that has a rank.
    [[nodiscard]] const Table* ranked_table(std::uint32_t slot) const noexcept {
        const Table* const table = storage_.table(storage_.record(slot).table);
        return table != nullptr && table->rank != no_row ? table : nullptr;
    }
    [[nodiscard]] bool in_sleeping_table(std::uint32_t slot) const noexcept {
        const Table* const table = ranked_table(slot);
        return table != nullptr && table->rank < tables_.size() && tables_[table->rank].asleep;
    }
    [[nodiscard]] bool is_live(const BoxEntry& entry) const noexcept {
        return slots_[entry.slot].asleep && slots_[entry.slot].stamp == entry.stamp && in_sleeping_table(entry.slot);
    }
    void insert_row(std::uint32_t slot) { rows_.insert(ranked_table(slot)->rank, storage_.record(slot).row); }
    void take_rows(std::vector<Rows>& out);

    void note_write(std::uint32_t slot, const Columns& columns);
    void wake(std::uint32_t slot);
    void wake_family(std::uint32_t slot);
    void wake_table(const Table& table);
    void wake_everything();
    void wake_users_of_changed_assets();

    [[nodiscard]] bool is_restless(std::uint32_t slot, const Columns& columns) const noexcept;
    void put_to_sleep(std::uint32_t slot, const Columns& columns);
    void settle_woken(const Columns& columns);
    void settle_table(const Table& table, const Columns& columns);

    StorageView storage_;
    std::uint64_t log_resets_ = storage_.log_resets();
    bool all_awake_ = false;  ///< For now, since a loop has deferred changes.
    bool parents_written_ = false;
    std::uint32_t first_patience_ = 0;
    std::size_t sleepers_ = 0;

    std::vector<TableState> tables_;  ///< By rank.
    std::vector<SlotState> slots_;    ///< Empty until something sleeps.
    std::vector<std::uint32_t> woken_;
    std::array<BoxIndex, 2> boxes_;  ///< By `Kind`.
    const BoxIndex::IsLive is_live_ = [this](const BoxEntry& entry) { return is_live(entry); };
    ShapeWatch<Image> images_;
    ShapeWatch<Model> models_;
    std::vector<std::uint64_t> first_places_;  ///< By the number of a model's watch.
    CutoutCache cutouts_;

    // Kept for their memory.
    AncestorWalk ancestors_;
    AwakeRows awake_;
    RowSet rows_;
    std::vector<Rows> singles_;
    std::vector<std::uint32_t> written_;
};

}  // namespace kitloft::detail
