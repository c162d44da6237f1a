#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <kitloft/core/job_callbacks.hpp>

namespace kitloft::detail {

/// A queue of work that an engine's job system runs. Each of the engine's jobs takes whichever piece is oldest, so work
/// starts in order however the jobs are ordered, and a job that comes too late finds none.
class ExternalJobs {
public:
    explicit ExternalJobs(const JobCallbacks& callbacks);
    ~ExternalJobs() { drain(); }
    ExternalJobs(const ExternalJobs&) = delete;
    ExternalJobs& operator=(const ExternalJobs&) = delete;

    /// Calls the engine, which may run this or earlier work at once: hold no lock. `work` must not throw.
    void submit(std::function<void()> work, const void* tag = nullptr);
    /// Drops the work with this tag that has not begun. Its jobs serve later work, so a stalled engine is not flooded.
    void withdraw(const void* tag);
    /// Does the work that has not begun, waits for the rest, and hands back every handle. Meanwhile only that work may
    /// submit more.
    void drain();

private:
    struct Queue;
    struct Ticket;

    static void run_job(void* data) noexcept;
    void enqueue_job();
    void finish_jobs(bool only_ended);

    const JobCallbacks callbacks_;
    const std::shared_ptr<Queue> queue_;               // Shared with the jobs, which may outlive this.
    std::vector<std::shared_ptr<Ticket>> unfinished_;  // Under the queue's mutex.
};

}  // namespace kitloft::detail
