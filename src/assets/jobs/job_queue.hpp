#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "assets/cache/lock.hpp"
#include "assets/jobs/job.hpp"

namespace kitloft::detail {

/// Keeps jobs in order of rank and priority, tracks the first steps that are running, and lets the owning thread sleep
/// until one of those changes. Only this class writes a job's `stage` and `key`.
class JobQueue {
public:
    /// Queues a new job, behind the others of its rank and priority.
    void add(Job& job, QueueKey key);
    /// Forgets a job that has ended or been cancelled. A first step that is running stays tracked until it ends.
    void remove(Job& job);
    void set_stage(Job& job, Job::Stage stage) { move(job, stage, job.key); }
    /// Raises the rank of `record`'s job, and of its dependencies' jobs, to at least `rank`.
    void promote(AssetRecord& record, Rank rank);
    /// Moves the job up or down, and its dependencies' jobs with it.
    void set_own_priority(Job& job, int priority);
    /// Has a dependency's job inherit the rank of `parent` now, and its priority until `release_claims`.
    void claim(const Job& parent, Dependency& dependency);
    void release_claims(std::vector<Dependency>& dependencies);

    /// The first job that is `queued`, or null if none has rank `lowest` or better. Jobs of unheld assets that reach
    /// the front drop to `Rank::unheld`.
    [[nodiscard]] Job* next_to_decode(Rank lowest);
    /// The same for jobs that are `finishable`.
    [[nodiscard]] Job* next_to_finish(Rank lowest) const noexcept;
    /// The same for jobs that are `reading`, and the first of those that comes after `key`.
    [[nodiscard]] Job* next_reading(Rank lowest) const noexcept;
    [[nodiscard]] Job* reading_after(QueueKey key) const noexcept;
    /// Drops the job to `Rank::unheld` if its asset has no handle. Returns whether that moved it.
    bool demote_if_unheld(Job& job);

    /// Marks the job as `decoding` on this thread, and keeps it alive until `end_decoding` returns it.
    void begin_decoding(Job& job);
    [[nodiscard]] std::shared_ptr<Job> end_decoding(Job& job);
    /// The job whose first step the calling thread is inside, if any.
    [[nodiscard]] const Job* decoding_on_this_thread() const noexcept;
    [[nodiscard]] bool any_decoding(TypeId type) const noexcept;
    [[nodiscard]] bool any_decoding() const noexcept { return !decoding_.empty(); }
    [[nodiscard]] bool any_queued() const noexcept { return !queued_.empty(); }
    /// How many jobs have been added and not removed.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// While paused, `next_to_decode` returns null.
    void set_paused(bool paused) noexcept { paused_ = paused; }
    /// From now on, `next_to_decode` and `next_to_finish` return null.
    void close() noexcept { closed_ = true; }
    [[nodiscard]] bool closed() const noexcept { return closed_; }

    /// Sleeps until a job is queued or becomes finishable, a first step ends, or `notify_progress` is called. It may
    /// also wake for no reason. Owning thread only.
    void wait_for_progress(CacheLock& lock) { progressed_.wait(lock); }
    /// The same for a wait that has many jobs to see through: while more are queued, it sleeps until several are
    /// finishable, or for a millisecond. Waking for each would cost more than loading a small file does.
    void wait_for_batch(CacheLock& lock);
    void notify_progress() noexcept { progressed_.notify_one(); }

private:
    using Queue = std::map<QueueKey, Job*>;

    void move(Job& job, Job::Stage stage, QueueKey key);
    void settle_priority(AssetRecord& record);
    void notify_of_job() noexcept;
    Queue* queue_of(const Job& job) noexcept;

    Queue queued_;
    Queue reading_;
    Queue finishable_;
    std::vector<std::shared_ptr<Job>> decoding_;
    std::size_t size_ = 0;
    std::uint64_t last_sequence_ = 0;
    bool wants_batch_ = false;
    bool paused_ = false;
    bool closed_ = false;
    std::condition_variable progressed_;
};

}  // namespace kitloft::detail
