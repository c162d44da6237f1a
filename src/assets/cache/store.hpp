#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <source_location>
#include <string>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/listing.hpp>

#include "assets/cache/handle_index.hpp"
#include "assets/cache/notifier.hpp"
#include "assets/cache/record_table.hpp"

namespace kitloft::detail {

/// Owns the records and the fallbacks. Every change to an asset's value, error or dependency edges goes through it, so
/// that the totals stay right and the events are sent. It knows nothing of jobs.
class AssetStore {
public:
    explicit AssetStore(AssetNotifier& notifier) : notifier_(notifier) {}

    [[nodiscard]] const RecordTable& records() const noexcept { return records_; }
    /// Needs no lock.
    [[nodiscard]] HandleIndex& index() const noexcept { return *index_; }
    [[nodiscard]] std::size_t resident_bytes() const noexcept { return totals_.resident_bytes; }
    /// That and the devices' copies: all that the budget counts.
    [[nodiscard]] std::size_t used_bytes() const noexcept { return resident_bytes() + index_->device_bytes(); }
    /// All but `loading`, which counts jobs.
    [[nodiscard]] AssetStats stats() const;

    /// Adds a record with no value. `path` is normalised.
    AssetRecord& add(TypeId type, std::string path, const AssetSettings& settings, std::source_location where);
    /// Deletes a record, with its value. `HandleIndex::remove_if_unheld` must have accepted it.
    void remove(AssetRecord& record);
    /// For shutdown: gives up every record. One that is held is deleted with its last handle.
    void release_all();

    void count_miss() noexcept { ++totals_.misses; }
    void count_hit(AssetRecord& record) noexcept;

    /// Makes the asset ready, or counts a reload if it was.
    void store_value(AssetRecord& record, Erased value, std::size_t size_bytes);
    /// Gives a value that was edited in place a new version.
    void mark_changed(AssetRecord& record, std::size_t size_bytes);
    /// Sets the error and keeps any value. Returns whether the error differs from the one before.
    bool store_failure(AssetRecord& record, Error error);
    /// Destroys the value, drops the edges and leaves the asset failed, with no message and no `failed` event.
    void unload(AssetRecord& record, Error reason);
    void set_edges(AssetRecord& record, std::vector<AnyHandle> dependencies, AnyHandle blocker);

    /// Notes that the game itself asked for `path`, and logs what that brings to light.
    void note_game_request(AssetRecord& record, const std::string& path);
    /// Warns, once for each asset, if the game has spelled its path in another letter case than the file has.
    void warn_of_case(AssetRecord& record);

    /// A null `value` removes the type's fallback.
    void set_fallback(TypeId type, Erased value);
    void clear_fallbacks();

private:
    struct Fallback {
        std::shared_ptr<std::atomic<void*>> address = std::make_shared<std::atomic<void*>>(nullptr);
        Erased value;
    };

    void drop_value(AssetRecord& record);
    void subtract_from_totals(const AssetRecord& record) noexcept;
    void add_to_totals(const AssetRecord& record) noexcept;

    AssetNotifier& notifier_;
    const std::shared_ptr<HandleIndex> index_ = std::make_shared<HandleIndex>();
    RecordTable records_;
    std::unordered_map<TypeId, Fallback> fallbacks_;
    AssetStats totals_;
    std::uint64_t values_stored_ = 0;
};

}  // namespace kitloft::detail
