// The transitions of `AssetJobs` into and out of the stage `reading`.

#include <algorithm>
#include <utility>

#include "assets/jobs/jobs.hpp"

namespace kitloft::detail {

bool AssetJobs::may_defer(const Job& job) const noexcept {
    return blocking_scopes_ == 0 && job.key.rank > Rank::urgent && !job.blocks;
}

ReadAnswer AssetJobs::request_read(Job& job, DeferredRead wanted) {
    if (job.record == nullptr) return {.later = true};
    // One that it has is used whatever the stamp is now, or a file that keeps changing would never load.
    const auto [place, is_new] = job.reads.try_emplace(wanted.name);
    if (is_new) place->second = reads_.use(std::move(wanted));
    const std::shared_ptr<DeferredRead> read = place->second;
    if (read->stage == DeferredRead::Stage::ended) return {.ended = read->result ? read : nullptr};
    if (job.stage == Job::Stage::decoding && may_defer(job)) {
        job.awaited_reads.push_back(read);
        return {.later = true};
    }
    job.reads.erase(place);
    reads_.release(read);
    return {};
}

void AssetJobs::await_reads(Job& job) {
    std::erase_if(job.awaited_reads, [](const auto& read) { return read->stage == DeferredRead::Stage::ended; });
    if (job.awaited_reads.empty()) {
        decode_again(job);
    } else if (!may_defer(job)) {
        stop_deferring(job);
    } else {
        job.pending_reads = job.awaited_reads.size();
        for (const auto& read : job.awaited_reads) read->waiters.push_back(job.weak_from_this());
        queue_.set_stage(job, Job::Stage::reading);
    }
    // Eviction passes over a job that is decoding, and may have taken it out of the list.
    store_.index().add_to_lru(*job.record);
}

void AssetJobs::decode_again(Job& job) {
    job.awaited_reads.clear();
    queue_.set_stage(job, Job::Stage::queued);
    workers_.wake();
}

void AssetJobs::stop_deferring(Job& job) {
    job.blocks = true;
    decode_again(job);
}

bool AssetJobs::stop_deferring_next(Rank lowest) {
    Job* job = queue_.next_reading(lowest);
    if (job != nullptr) stop_deferring(*job);
    return job != nullptr;
}

void AssetJobs::begin_blocking() {
    ++blocking_scopes_;
    while (stop_deferring_next(Rank::unheld)) {
    }
}

void AssetJobs::collect_reads(CacheLock& lock) {
    DeferredReadList ended;
    reads_.collect(lock, ended);
    release_readers(ended);
}

void AssetJobs::begin_reads(CacheLock& lock) {
    DeferredReadList chosen;
    for (Job* job = queue_.next_reading(Rank::unheld); job != nullptr && chosen.size() < reads_.free_slots();) {
        const QueueKey place = job->key;
        if (queue_.demote_if_unheld(*job)) {
            // It comes up again, behind those that are held.
        } else if (!worth_reading(*job)) {
            skip(*job);
        } else {
            for (const auto& read : job->awaited_reads) {
                const bool is_new = read->stage == DeferredRead::Stage::wanted && chosen.size() < reads_.free_slots();
                if (is_new && std::ranges::find(chosen, read) == chosen.end()) chosen.push_back(read);
            }
        }
        job = queue_.reading_after(place);
    }
    DeferredReadList ended;
    reads_.begin(lock, chosen, ended);
    release_readers(ended);
}

void AssetJobs::release_readers(const DeferredReadList& ended) {
    for (const std::shared_ptr<DeferredRead>& read : ended) {
        for (const std::weak_ptr<Job>& waiter : std::exchange(read->waiters, {})) {
            const std::shared_ptr<Job> job = waiter.lock();
            if (job && job->record != nullptr && job->stage == Job::Stage::reading && --job->pending_reads == 0) {
                decode_again(*job);
            }
        }
    }
}

}  // namespace kitloft::detail
