#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <set>
#include <source_location>
#include <string>
#include <vector>

#include <kitloft/assets/detail/loader.hpp>
#include <kitloft/assets/handle.hpp>

#include "assets/files/file_watch.hpp"

namespace kitloft::detail {

class HandleIndex;
struct AssetRecord;
struct Job;
struct LabelIndex;

/// Unheld records, from the least recently used to the most. One that is held again stays listed until a walk meets it.
struct LruList {
    AssetRecord* oldest = nullptr;
    AssetRecord* newest = nullptr;
    std::size_t bookkeeping_bytes = 0;  ///< The sum of their `listed_bytes`.
};

/// What a handle points to, and all that a cache hit reads. Slots are packed together in `HandleIndex`, apart from the
/// much larger records, since a hit's time goes in CPU cache and TLB misses.
struct alignas(64) HotSlot : AssetSlot {
    std::atomic<bool> fast_path{false};  ///< A request needs only a handle: there is no job to promote or start.
    std::uint8_t spelling_size = 0;
    std::array<char, 69> spelling{};  ///< The first of the record's spellings that fits.
    AssetRecord* record = nullptr;
    std::atomic<std::size_t> size_bytes{0};
};

/// One asset, from its first request until it is freed or, after shutdown, until its last handle is dropped.
/// The cache's mutex guards every field that is not atomic, constant or marked otherwise.
struct AssetRecord {
    // Guarded by the mutex in `HandleIndex`.
    LruList* lru = nullptr;
    std::size_t listed_bytes = 0;
    bool outlives_cache = false;
    AssetRecord* older = nullptr;
    AssetRecord* newer = nullptr;
    std::forward_list<std::string> spellings;
    std::shared_ptr<std::size_t> device_bytes;  ///< Of devices' copies of this value. Null until there is one.

    // Constant.
    AssetId id;
    TypeId type;
    HotSlot* slot = nullptr;
    std::shared_ptr<HandleIndex> index;
    std::shared_ptr<const std::atomic<void*>> fallback;
    std::string path;
    std::string key;  ///< The `fold_path` of the path.
    AssetSettings settings;
    std::source_location first_asked;

    /// What the record itself takes, without the value. 0 until its first load has ended.
    std::atomic<std::size_t> bookkeeping_bytes{0};

    std::vector<std::shared_ptr<const LabelIndex>> label_indexes;  ///< Only the owning thread uses these.

    Erased object;
    std::unique_ptr<Error> error;
    std::shared_ptr<Job> job;
    std::vector<std::weak_ptr<Job>> waiters;  ///< Jobs that wait for `job` to end.
    std::multiset<int> claims;  ///< The priority that each job which asked for it while it had a job passes on.

    // These edges never form a cycle, so reference counting is enough to free everything.
    std::vector<AnyHandle> dependencies;     ///< Of the value.
    AnyHandle blocker;                       ///< The failed dependency behind `error`.
    const AssetRecord* made_from = nullptr;  ///< The dependency that is of the same file, as a texture's image is.
    std::set<AssetId> dependents;

    std::shared_ptr<const FileWatches> watches;
    std::string file;  ///< The path as its source spells it, without a label. Empty if there is no such file.
    std::vector<std::string> files_read;
    std::vector<Error> warnings;
    std::array<std::string, 2> asked_as;  ///< Of two different spellings, one is sure to differ from the file's.
    std::chrono::nanoseconds load_time{};
    std::uint64_t stored_at = 0;  ///< Orders values by age.
    std::size_t hits_before_ready = 0;
    unsigned height = 1;  ///< The length of the longest dependency chain known to start here.
    bool asked_by_game = false;
    bool warned_of_case = false;
    bool lacks_loader = false;
    bool failed_for_depth = false;  ///< It was too far down a dependency chain, and may load if requested higher up.
    bool seen_vanished = false;     ///< The last check found one of its files missing or empty.

    /// A broken file fails only the asset that decodes it, but counts as a failed reload of those made from that too.
    [[nodiscard]] const Error* last_error() const noexcept {
        const AssetRecord* record = this;
        while (!record->error && record->made_from != nullptr) record = record->made_from;
        return record->error.get();
    }
    [[nodiscard]] bool held() const noexcept { return slot->handles.load(std::memory_order_acquire) != 0; }
};

using AssetRecords = std::vector<AssetRecord*>;

struct HandleAccess {
    /// Null for an empty handle.
    static AssetRecord* record(const AnyHandle& handle) noexcept {
        return handle.empty() ? nullptr : static_cast<HotSlot*>(handle.slot_)->record;
    }

    static void* address(const AnyHandle& handle) noexcept { return handle.address(); }

    /// Needs the cache's mutex or the one in `HandleIndex`: an unheld record is freed only under both.
    static AnyHandle hold(HotSlot& slot) noexcept {
        slot.handles.fetch_add(1, std::memory_order_relaxed);
        AnyHandle handle;
        handle.slot_ = &slot;
        return handle;
    }
};

/// The records that `record` keeps alive: its value's dependencies and its blocker.
[[nodiscard]] inline AssetRecords records_held_by(const AssetRecord& record) {
    AssetRecords records;
    for (const AnyHandle& handle : record.dependencies) records.push_back(HandleAccess::record(handle));
    if (!record.blocker.empty()) records.push_back(HandleAccess::record(record.blocker));
    return records;
}

}  // namespace kitloft::detail
