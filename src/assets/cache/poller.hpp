#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "assets/cache/lock.hpp"
#include "assets/cache/notifier.hpp"
#include "assets/cache/record_table.hpp"
#include "assets/files/file_watch.hpp"

namespace kitloft::detail {

/// Finds the assets whose files have changed since they were loaded. It only reports them, and the caller reloads them.
/// Assets that have a job are not checked. Sources are called without the mutex. A poll checks nothing while every
/// mount's `Source::overall_stamp` is what it was when all assets were last found up to date.
class FilePoller {
public:
    FilePoller(const RecordTable& records, const Mounts& mounts, AssetNotifier& notifier,
               std::chrono::milliseconds interval) noexcept
        : records_(records), mounts_(mounts), notifier_(notifier), interval_(interval) {}

    /// Checks `records` at once, and returns those that have changed.
    [[nodiscard]] AssetRecords check_now(CacheLock& lock, std::span<AssetRecord* const> records);

    /// Begins a poll of every asset, unless one is in progress or the interval has not passed. Returns whether it did.
    bool begin_if_due();
    [[nodiscard]] bool in_progress() const noexcept { return poll_.has_value(); }
    /// Checks the poll's next batch of assets, on any thread, and returns those that have changed. A file that is
    /// missing or empty is reported only if the poll before found it so too.
    /// Returns nothing if there is no poll, or another thread is checking a batch.
    [[nodiscard]] std::optional<AssetRecords> check_batch(CacheLock& lock);

private:
    using Clock = std::chrono::steady_clock;

    enum class Vanished { is_a_change, is_a_change_the_second_time };

    struct Poll {
        std::shared_ptr<FileSweep> sweep{};
        std::uint32_t next_index = 0;
        Clock::duration time_spent{};
        bool busy = false;
        std::optional<MountStamps> stamps{};  ///< From before its first check.
        bool conclusive = true;               ///< Every asset so far was checked, and is up to date.
    };

    bool nothing_has_changed(CacheLock& lock);
    AssetRecords check(CacheLock& lock, std::span<AssetRecord* const> records, FileSweep& sweep, Vanished vanished);

    const RecordTable& records_;
    const Mounts& mounts_;
    AssetNotifier& notifier_;  // Destroys the sweeps, since one may be the last to have an unmounted source.
    std::chrono::milliseconds interval_;
    std::optional<Poll> poll_;
    Clock::time_point next_poll_;
    std::optional<MountStamps> settled_;  // Those of the last poll, if it was conclusive.
};

}  // namespace kitloft::detail
