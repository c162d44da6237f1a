// How `AssetJobs` frees the records that nobody holds.

#include <cstddef>

#include "assets/jobs/jobs.hpp"

namespace kitloft::detail {

bool AssetJobs::free_if_unheld(AssetRecord& record) {
    if (!store_.index().remove_if_unheld(record)) return false;
    observer_.freeing(record);
    cancel(record);
    store_.remove(record);
    return true;
}

void AssetJobs::free_all_unheld(CacheLock& lock) {
    notifier_.flush(lock);
    for (AssetRecord* record : store_.records().all()) store_.index().add_to_lru(*record);
    while (AssetRecord* oldest = store_.index().pop_any()) {
        free_if_unheld(*oldest);
        notifier_.flush(lock);
    }
}

void AssetJobs::free_dropped_loads(CacheLock& lock) {
    for (bool freed = true; freed;) {
        freed = false;
        for (auto next = droppable_.begin(); next != droppable_.end();) {
            // Freeing it takes it out of the set.
            AssetRecord& record = *store_.records().find(*next++);
            if (record.job->stage != Job::Stage::decoding && free_if_unheld(record)) freed = true;
        }
        // Destroying a job drops its handles to its dependencies.
        if (freed) notifier_.flush(lock);
    }
}

void AssetJobs::free_excess_records(CacheLock& lock) {
    while (AssetRecord* record = budget_.next_excess_record()) {
        free_if_unheld(*record);
        notifier_.flush(lock);
    }
}

bool AssetJobs::make_room(CacheLock& lock, std::size_t size_bytes) {
    notifier_.flush(lock);
    if (!budget_.could_make_room(size_bytes)) return false;
    AssetBudget::Eviction eviction{size_bytes};
    while (AssetRecord* record = budget_.next_to_evict(eviction)) {
        free_if_unheld(*record);
        // Destroying the value drops its handles, which may leave more to evict.
        notifier_.flush(lock);
    }
    return budget_.has_room(size_bytes);
}

}  // namespace kitloft::detail
