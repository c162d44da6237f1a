#include "assets/jobs/workers.hpp"

#include <utility>

namespace kitloft::detail {

AssetWorkers::AssetWorkers(std::mutex& mutex, const AssetOptions& options, Work work)
    : mutex_(mutex), work_(std::move(work)) {
    if (options.jobs.enqueue != nullptr) {
        external_ = std::make_unique<ExternalJobs>(options.jobs);
        count_ = options.jobs.workers;
    } else {
        pool_ = std::make_unique<WorkerPool>(options.workers);
        count_ = pool_->workers();
    }
}

void AssetWorkers::wake() {
    if (stopped_ || awake_ == count_) return;
    ++awake_;
    if (external_) {
        ++to_enqueue_;
        return;
    }
    pool_->submit([this] {
        CacheLock lock(mutex_);
        while (!stopped_ && work_(lock)) {
        }
        --awake_;
    });
}

void AssetWorkers::enqueue_woken() {
    // One call at a time, which enqueues for the others too. Otherwise jobs that run inline would nest without limit.
    while (to_enqueue_ != 0 && !enqueuing_.exchange(true)) {
        for (unsigned left = to_enqueue_.exchange(0); left != 0; --left) {
            external_->submit([this] { run_external_job(); });
        }
        enqueuing_ = false;
    }
}

/// One piece of work a job, so that a long queue of loads does not keep the engine's thread from its other jobs.
void AssetWorkers::run_external_job() {
    WakingLock lock(CacheLock{mutex_}, *this);
    const bool worked = !stopped_ && work_(lock);
    --awake_;
    if (worked) wake();
}

void AssetWorkers::stop(CacheLock& lock) {
    stopped_ = true;
    to_enqueue_ = 0;
    lock.unlock();
    pool_.reset();
    if (external_) external_->drain();
    lock.lock();
}

WakingLock::~WakingLock() {
    if (owns_lock()) unlock();
    workers_->enqueue_woken();
}

}  // namespace kitloft::detail
