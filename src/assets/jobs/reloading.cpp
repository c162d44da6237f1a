// How `AssetJobs` finds the assets that are out of date, and starts their jobs again.

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "assets/jobs/jobs.hpp"

namespace kitloft::detail {

void AssetJobs::reload(AssetRecord& record) {
    // Ahead of streaming, since someone is watching for the change.
    constexpr int highest = std::numeric_limits<int>::max();
    if (!record.job) start(record, {.key = {.priority = highest}, .own_priority = highest});
}

void AssetJobs::reload_dependent(AssetRecord& dependent) {
    // A job that has not begun its second step will see the change by itself.
    if (dependent.job) dependent.job->dependency_changed = dependent.job->stage == Job::Stage::finishing;
    reload(dependent);
}

void AssetJobs::reload_for_change(AssetRecord& record) {
    // A job that began during the check may have read the file before this change.
    if (record.job) record.job->recheck_files = true;
    reload(record);
}

AssetRecords AssetJobs::find_changed(CacheLock& lock, std::span<AssetRecord* const> records) {
    for (AssetRecord* record : records) {
        Job* job = record->job.get();
        // One that is queued again may have read files already.
        if (job != nullptr && (job->stage != Job::Stage::queued || !job->reads.empty())) job->recheck_files = true;
    }
    return poller_.check_now(lock, records);
}

void AssetJobs::loader_added(TypeId type) {
    ++loaders_added_;
    for (AssetRecord* record : store_.records().all()) {
        if (record->lacks_loader && record->type == type) reload(*record);
    }
}

void AssetJobs::device_opened(TypeId type) {
    for (AssetRecord* record : store_.records().all()) {
        if (record->type == type && record->error && record->error->code == ErrorCode::device) reload(*record);
    }
}

void AssetJobs::mounts_changed(CacheLock& lock) {
    AssetRecords records = store_.records().all();
    std::erase_if(records, [](const AssetRecord* record) { return record->object && !record->error; });
    for (AssetRecord* record : find_changed(lock, records)) reload_for_change(*record);
}

void AssetJobs::reload_changed(CacheLock& lock) {
    for (AssetRecord* record : find_changed(lock, store_.records().all())) {
        observer_.file_changed(*record);
        reload_for_change(*record);
    }
}

bool AssetJobs::poll_next(CacheLock& lock) {
    const std::optional<AssetRecords> changed = poller_.check_batch(lock);
    if (!changed) return false;
    for (AssetRecord* record : *changed) {
        observer_.file_changed(*record);
        reload_for_change(*record);
    }
    if (!poller_.in_progress()) queue_.notify_progress();
    return true;
}

}  // namespace kitloft::detail
