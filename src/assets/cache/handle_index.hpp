#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "assets/cache/record.hpp"
#include "assets/cache/slot_table.hpp"

namespace kitloft::detail {

/// What taking and dropping a handle need, under a mutex of its own so that neither waits for the cache's: the slots, a
/// map from a path, exactly as spelled, to its slot, and the LRU lists of unheld records: one of failures, and one of
/// the rest. Every call is safe on any thread, with or without the cache's mutex. Records share the index, so it
/// outlives the cache if a handle does.
class HandleIndex {
public:
    struct Counts {
        std::size_t hits = 0;
        std::uint64_t saved_bytes = 0;
    };

    /// Returns a handle to the record remembered under this spelling if it is on the fast path, or else an empty one.
    [[nodiscard]] AnyHandle find(TypeId type, std::string_view spelling) noexcept {
        const std::uint32_t hash = hash_of(type, spelling);
        const std::lock_guard lock(mutex_);
        HotSlot* slot = by_spelling_.find(hash, [&](std::uint32_t index) {
            HotSlot& each = slot_at(index);
            const std::string_view first{each.spelling.data(), each.spelling_size};
            return each.type == type && (first == spelling || has_spelling(*each.record, spelling)) ? &each : nullptr;
        });
        if (slot == nullptr || !slot->fast_path.load(std::memory_order_relaxed)) return {};
        ++counts_.hits;
        counts_.saved_bytes += slot->size_bytes.load(std::memory_order_relaxed);
        return HandleAccess::hold(*slot);
    }

    /// Gives a new record the slot that goes with its id.
    void give_slot(AssetRecord& record);
    void remember(AssetRecord& record, std::string_view spelling);
    /// The totals of the requests that `find` has served.
    [[nodiscard]] Counts counts() noexcept;

    /// Makes a type at run time. It is kept here because handles refer to it.
    [[nodiscard]] TypeId make_type(std::string_view name);

    /// Counts a device's copy of the record's value. The result expires with that value.
    [[nodiscard]] std::weak_ptr<std::size_t> add_copy(AssetRecord& record, std::size_t size_bytes);
    void remove_copy(const std::weak_ptr<std::size_t>& account, std::size_t size_bytes) noexcept;
    /// For a value that is going. Its device frees the copies when it next looks.
    void forget_copies(AssetRecord& record) noexcept;
    [[nodiscard]] std::size_t device_bytes(const AssetRecord& record) noexcept;
    [[nodiscard]] std::size_t device_bytes() const noexcept { return device_bytes_; }

    /// Drops what may be a record's last handle. If it is, the record becomes the newest in its LRU list.
    static void release_last(AssetRecord& record) noexcept;

    /// Adds a record to the LRU list for its state, if it is unheld and not there.
    void add_to_lru(AssetRecord& record) noexcept;
    /// Removes and returns the record that has been unheld for longest, failures aside. Null if there is none.
    [[nodiscard]] AssetRecord* pop_oldest() noexcept;
    /// The same, and then the failures.
    [[nodiscard]] AssetRecord* pop_any() noexcept;
    /// The same from a list whose bookkeeping is over its limit. The newest of a list always stays.
    [[nodiscard]] AssetRecord* pop_excess(std::size_t failure_limit_bytes, std::size_t other_limit_bytes) noexcept;
    [[nodiscard]] bool lru_empty() noexcept;
    /// Returns unheld records, oldest first, until their sizes and their copies add up to `size_bytes`.
    [[nodiscard]] AssetRecords oldest_totalling(std::size_t size_bytes);

    /// Forgets a record so that it can be deleted, unless it is held. Returns whether it did.
    [[nodiscard]] bool remove_if_unheld(AssetRecord& record) noexcept;
    /// For shutdown: deletes the record now if it is unheld, and otherwise with its last handle.
    void delete_when_unheld(std::unique_ptr<AssetRecord> record) noexcept;

private:
    static constexpr std::uint32_t slab_size = 256;
    using Slab = std::array<HotSlot, slab_size>;

    struct MadeType {
        std::string name;
        TypeInfo info;
    };

    static std::uint32_t hash_of(TypeId type, std::string_view spelling) noexcept {
        return static_cast<std::uint32_t>(std::hash<std::string_view>{}(spelling) + type.hash());
    }
    [[nodiscard]] HotSlot& slot_at(std::uint32_t index) const noexcept {
        return (*slabs_[index / slab_size])[index % slab_size];
    }
    static bool has_spelling(const AssetRecord& record, std::string_view spelling) noexcept;
    void forget(AssetRecord& record) noexcept;
    LruList& list_for(const AssetRecord& record) noexcept { return record.slot->failed ? failures_ : others_; }
    void append(AssetRecord& record) noexcept;
    static AssetRecord* pop(LruList& list) noexcept;
    static void weigh(AssetRecord& record) noexcept;
    static void unlink(AssetRecord& record) noexcept;

    std::mutex mutex_;
    Counts counts_;
    std::atomic<std::size_t> device_bytes_{0};  // Written only under the mutex.
    std::vector<std::unique_ptr<Slab>> slabs_;
    SlotTable by_spelling_;
    LruList failures_;
    LruList others_;
    std::forward_list<MadeType> made_types_;
};

}  // namespace kitloft::detail
