#include "assets/cache/poller.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace kitloft::detail {

AssetRecords FilePoller::check_now(CacheLock& lock, std::span<AssetRecord* const> records) {
    auto sweep = std::make_shared<FileSweep>(mounts_);
    AssetRecords changed = check(lock, records, *sweep, Vanished::is_a_change);
    notifier_.destroy_later(std::move(sweep));
    return changed;
}

bool FilePoller::begin_if_due() {
    if (poll_) return false;
    const Clock::time_point now = Clock::now();
    if (now < next_poll_) return false;
    next_poll_ = now + interval_;
    poll_.emplace(Poll{});
    return true;
}

std::optional<AssetRecords> FilePoller::check_batch(CacheLock& lock) {
    constexpr std::size_t batch_size = 128;
    if (!poll_ || poll_->busy) return std::nullopt;
    if (!poll_->sweep) {
        if (nothing_has_changed(lock)) {
            poll_.reset();
            return AssetRecords{};
        }
        // After the stamps, so that it covers every mount that they do.
        poll_->sweep = std::make_shared<FileSweep>(mounts_);
    }
    AssetRecords batch;
    batch.reserve(batch_size);
    for (; poll_->next_index < records_.end_index() && batch.size() < batch_size; ++poll_->next_index) {
        AssetRecord* record = records_.at(poll_->next_index);
        if (record == nullptr) continue;
        batch.push_back(record);
        // Its job may have read a file before the change that this poll is for.
        if (record->job) poll_->conclusive = false;
    }
    const Clock::time_point begun = Clock::now();
    poll_->busy = true;
    AssetRecords changed = check(lock, batch, *poll_->sweep, Vanished::is_a_change_the_second_time);
    poll_->busy = false;
    const Clock::time_point now = Clock::now();
    poll_->time_spent += now - begun;
    if (poll_->next_index == records_.end_index()) {
        // However many files there are, and however slow their disk, polling rests at least as long as it works.
        if (interval_.count() > 0) next_poll_ = std::max(next_poll_, now + poll_->time_spent);
        settled_ = poll_->conclusive ? std::move(poll_->stamps) : std::nullopt;
        notifier_.destroy_later(std::move(poll_->sweep));
        poll_.reset();
    }
    return changed;
}

bool FilePoller::nothing_has_changed(CacheLock& lock) {
    poll_->busy = true;
    lock.unlock();
    std::optional<MountStamps> stamps = mounts_.overall_stamps();
    lock.lock();
    poll_->busy = false;
    poll_->stamps = std::move(stamps);
    return poll_->stamps && poll_->stamps == settled_;
}

AssetRecords FilePoller::check(CacheLock& lock, std::span<AssetRecord* const> records, FileSweep& sweep,
                               Vanished vanished) {
    struct Check {
        AssetId id;
        std::shared_ptr<const FileWatches> watches;
        FileChange change = FileChange::none;
    };
    std::vector<Check> checks;
    checks.reserve(records.size());
    for (const AssetRecord* record : records) {
        if (!record->job && record->watches) checks.push_back({record->id, record->watches});
    }
    lock.unlock();
    for (Check& each : checks) each.change = sweep.check(*each.watches);
    lock.lock();

    AssetRecords changed;
    for (const Check& each : checks) {
        if (poll_ && each.change != FileChange::none) poll_->conclusive = false;
        AssetRecord* record = records_.find(each.id);
        if (record == nullptr || record->watches != each.watches) continue;
        const bool vanished_before = std::exchange(record->seen_vanished, each.change == FileChange::vanished);
        const bool may_come_back = record->seen_vanished && !vanished_before && vanished != Vanished::is_a_change;
        if (each.change != FileChange::none && !may_come_back) changed.push_back(record);
    }
    return changed;
}

}  // namespace kitloft::detail
