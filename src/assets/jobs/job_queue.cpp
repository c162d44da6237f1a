#include "assets/jobs/job_queue.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace kitloft::detail {
namespace {

void set_claim(Dependency& dependency, std::optional<int> priority) {
    std::multiset<int>& claims = dependency.record().claims;
    if (dependency.claim) claims.erase(claims.find(*dependency.claim));
    if (priority) claims.insert(*priority);
    dependency.claim = priority;
}

int due_priority(const Job& job) {
    const std::multiset<int>& claims = job.record->claims;
    if (claims.empty()) return job.own_priority.value_or(job.key.priority);
    return std::max(*claims.rbegin(), job.own_priority.value_or(*claims.rbegin()));
}

}  // namespace

void JobQueue::add(Job& job, QueueKey key) {
    ++size_;
    key.sequence = ++last_sequence_;
    move(job, Job::Stage::queued, key);
}

void JobQueue::remove(Job& job) {
    --size_;
    // First, since a cycle of claims may move the job itself.
    release_claims(job.dependencies);
    if (Queue* queue = queue_of(job)) queue->erase(job.key);
}

void JobQueue::promote(AssetRecord& record, Rank rank) {
    if (!record.job || record.job->key.rank <= rank) return;
    AssetRecords pending{&record};
    while (!pending.empty()) {
        Job* job = pending.back()->job.get();
        pending.pop_back();
        if (job == nullptr || job->key.rank <= rank) continue;
        move(*job, job->stage, {rank, job->key.priority, job->key.sequence});
        for (const Dependency& dependency : job->dependencies) pending.push_back(&dependency.record());
    }
}

void JobQueue::set_own_priority(Job& job, int priority) {
    if (std::exchange(job.own_priority, priority) != priority) settle_priority(*job.record);
}

void JobQueue::claim(const Job& parent, Dependency& dependency) {
    AssetRecord& needed = dependency.record();
    if (!needed.job) return;
    promote(needed, parent.key.rank);
    if (dependency.claim) return;
    set_claim(dependency, inherited_priority(parent, dependency.asked_priority));
    settle_priority(needed);
}

void JobQueue::release_claims(std::vector<Dependency>& dependencies) {
    for (Dependency& dependency : dependencies) {
        if (!dependency.claim) continue;
        set_claim(dependency, std::nullopt);
        settle_priority(dependency.record());
    }
}

/// Breadth first, so that a dependency with many routes to it is not moved once for each.
void JobQueue::settle_priority(AssetRecord& record) {
    if (!record.job || due_priority(*record.job) == record.job->key.priority) return;
    AssetRecords pending{&record};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        Job& job = *pending[next]->job;
        const int priority = due_priority(job);
        if (priority == job.key.priority) continue;
        move(job, job.stage, {job.key.rank, priority, job.key.sequence});
        for (Dependency& dependency : job.dependencies) {
            if (!dependency.claim) continue;
            set_claim(dependency, inherited_priority(job, dependency.asked_priority));
            if (dependency.record().job) pending.push_back(&dependency.record());
        }
    }
}

Job* JobQueue::next_to_decode(Rank lowest) {
    while (!closed_ && !paused_ && !queued_.empty() && queued_.begin()->first.rank <= lowest) {
        Job& first = *queued_.begin()->second;
        if (!demote_if_unheld(first)) return &first;
    }
    return nullptr;
}

bool JobQueue::demote_if_unheld(Job& job) {
    if (job.key.rank == Rank::unheld || job.record->held()) return false;
    move(job, job.stage, {Rank::unheld, job.key.priority, job.key.sequence});
    return true;
}

Job* JobQueue::next_reading(Rank lowest) const noexcept {
    if (closed_ || reading_.empty() || reading_.begin()->first.rank > lowest) return nullptr;
    return reading_.begin()->second;
}

Job* JobQueue::reading_after(QueueKey key) const noexcept {
    const auto next = reading_.upper_bound(key);
    return next != reading_.end() ? next->second : nullptr;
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
    if (job.stage == Job::Stage::reading) return &reading_;
    return job.stage == Job::Stage::finishable ? &finishable_ : nullptr;
}

}  // namespace kitloft::detail
