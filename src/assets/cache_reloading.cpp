// What makes an asset load again: a changed file or dependency, a new mount, a new loader.

#include <algorithm>
#include <limits>
#include <utility>

#include "assets/cache.hpp"

namespace kitloft::detail {

void AssetCache::reload(AssetRecord& record) {
    // Ahead of streaming, since someone is watching for the change.
    if (!record.job) start(record, {.priority = std::numeric_limits<int>::max()});
}

void AssetCache::reload_dependents(const AssetRecord& record, bool only_blocked) {
    for (const AssetId id : record.dependents) {
        AssetRecord& dependent = *records_.find(id);
        if (only_blocked && (dependent.cut_short || HandleAccess::record(dependent.blocker) != &record)) continue;
        // A job that has not begun its second step will see the change by itself.
        if (dependent.job) dependent.job->repeat = dependent.job->stage == Job::Stage::finishing;
        reload(dependent);
    }
}

void AssetCache::mount(std::shared_ptr<Source> source) {
    mounts_.add(std::move(source));
    Lock lock(mutex_);
    std::vector<AssetRecord*> records = records_.all();
    std::erase_if(records, [](const AssetRecord* record) { return record->object && !record->error; });
    check_now(lock, records, Asker::mount);
}

void AssetCache::add_loader(ErasedLoader loader, const LoaderOptions& options) {
    const TypeId type = loader.type;
    loaders_.add(std::move(loader), options);
    const Lock lock(mutex_);
    ++loaders_added_;
    for (AssetRecord* record : records_.all()) {
        if (record->lacks_loader && record->type == type) reload(*record);
    }
}

void AssetCache::reload_changed() {
    OwnerLock lock = lock_as_owner("reload_changed");
    if (!replaying()) check_now(lock, records_.all(), Asker::game);
}

void AssetCache::check_now(Lock& lock, std::span<AssetRecord* const> records, Asker asker) {
    for (AssetRecord* record : records) {
        if (record->job && record->job->stage != Job::Stage::queued) record->job->recheck = true;
    }
    FileSweep sweep{mounts_};
    check(lock, records, sweep, asker);
}

/// Reloads those whose files have changed. In a poll, a file that has gone gets until the next one to come back.
void AssetCache::check(Lock& lock, std::span<AssetRecord* const> records, FileSweep& sweep, Asker asker) {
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
    for (const Check& each : checks) {
        AssetRecord* record = records_.find(each.id);
        if (record == nullptr || record->watches != each.watches) continue;
        const bool vanished_before = std::exchange(record->seen_vanished, each.change == FileChange::vanished);
        if (each.change == FileChange::none) continue;
        if (asker == Asker::poll && record->seen_vanished && !vanished_before) continue;
        if (asker != Asker::mount) note_move(AssetMove::Kind::changed, *record);
        // A job that began meanwhile may have read the file before this change.
        if (record->job) record->job->recheck = true;
        reload(*record);
    }
}

void AssetCache::begin_poll_if_due() {
    if (!options_.hot_reload || poll_) return;
    const Clock::time_point now = Clock::now();
    if (now < next_poll_) return;
    next_poll_ = now + options_.poll_interval;
    poll_.emplace(Poll{FileSweep{mounts_}});
    wake_worker();
}

/// Does a short share of the poll under way, unless there is none or another thread is at it.
bool AssetCache::poll_some(Lock& lock) {
    constexpr std::size_t share = 128;
    if (!poll_ || poll_->busy) return false;
    std::vector<AssetRecord*> records;
    records.reserve(share);
    for (; poll_->next_index < records_.end_index() && records.size() < share; ++poll_->next_index) {
        if (AssetRecord* record = records_.at(poll_->next_index)) records.push_back(record);
    }
    const Clock::time_point begun = Clock::now();
    poll_->busy = true;
    check(lock, records, poll_->sweep, Asker::poll);
    poll_->busy = false;
    const Clock::time_point now = Clock::now();
    poll_->time_spent += now - begun;
    if (poll_->next_index == records_.end_index()) {
        // However many files there are, and however slow their disk, polling rests at least as long as it works.
        if (options_.poll_interval.count() > 0) next_poll_ = std::max(next_poll_, now + poll_->time_spent);
        poll_.reset();
        progressed_.notify_one();
    }
    return true;
}

}  // namespace kitloft::detail
