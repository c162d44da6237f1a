#include "assets/jobs/job_queue.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace kitloft::detail {

void JobQueue::add(Job& job, QueueKey key) {
    ++size_;
    key.sequence = ++last_sequence_;
    move(job, Job::Stage::queued, key);
}

void JobQueue::remove(Job& job) {
    --size_;
    if (Queue* queue = queue_of(job)) queue->erase(job.key);
}

void JobQueue::promote(AssetRecord& record, QueueKey key) {
    AssetRecords pending{&record};
    while (!pending.empty()) {
        Job* job = pending.back()->job.get();
        pending.pop_back();
        if (job == nullptr) continue;
        const QueueKey sooner{std::min(key.rank, job->key.rank), std::max(key.priority, job->key.priority),
                              job->key.sequence};
        if (sooner == job->key) continue;
        move(*job, job->stage, sooner);
        for (const Dependency& dependency : job->dependencies) pending.push_back(&dependency.record());
    }
}

Job* JobQueue::next_to_decode(Rank lowest) {
    while (!closed_ && !paused_ && !queued_.empty() && queued_.begin()->first.rank <= lowest) {
        Job& first = *queued_.begin()->second;
        if (first.key.rank == Rank::unheld || first.record->held()) return &first;
        move(first, Job::Stage::queued, {Rank::unheld, first.key.priority, first.key.sequence});
    }
    return nullptr;
}

Job* JobQueue::next_to_finish(Rank lowest) const noexcept {
    if (closed_ || finishable_.empty() || finishable_.begin()->first.rank > lowest) return nullptr;
    return finishable_.begin()->second;
}

void JobQueue::begin_decoding(Job& job) {
    set_stage(job, Job::Stage::decoding);
    job.thread = std::this_thread::get_id();
    decoding_.push_back(job.shared_from_this());
}

std::shared_ptr<Job> JobQueue::end_decoding(Job& job) {
    const auto place = std::ranges::find(decoding_, &job, [](const auto& running) { return running.get(); });
    std::shared_ptr<Job> ended = std::move(*place);
    decoding_.erase(place);
    notify_of_job();
    return ended;
}

const Job* JobQueue::decoding_on_this_thread() const noexcept {
    const auto found =
        std::ranges::find(decoding_, std::this_thread::get_id(), [](const auto& job) { return job->thread; });
    return found != decoding_.end() ? found->get() : nullptr;
}

bool JobQueue::any_decoding(TypeId type) const noexcept {
    return std::ranges::any_of(decoding_, [type](const auto& job) { return job->type == type; });
}

void JobQueue::wait_for_batch(CacheLock& lock) {
    if (queued_.empty()) {
        wait_for_progress(lock);
        return;
    }
    wants_batch_ = true;
    progressed_.wait_for(lock, std::chrono::milliseconds{1});
    wants_batch_ = false;
}

void JobQueue::notify_of_job() noexcept {
    constexpr std::size_t batch_jobs = 64;
    if (!wants_batch_ || queued_.empty() || finishable_.size() >= batch_jobs) notify_progress();
}

void JobQueue::move(Job& job, Job::Stage stage, QueueKey key) {
    if (Queue* queue = queue_of(job)) queue->erase(job.key);
    job.stage = stage;
    job.key = key;
    if (Queue* queue = queue_of(job)) {
        queue->emplace(key, &job);
        notify_of_job();
    }
}

JobQueue::Queue* JobQueue::queue_of(const Job& job) noexcept {
    if (job.stage == Job::Stage::queued) return &queued_;
    return job.stage == Job::Stage::finishable ? &finishable_ : nullptr;
}

}  // namespace kitloft::detail
