#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include <kitloft/assets/options.hpp>
#include <kitloft/core/worker_pool.hpp>

#include "assets/cache/lock.hpp"
#include "core/external_jobs.hpp"

namespace kitloft::detail {

/// The cache's background threads, or the engine's jobs that stand in for them. Nothing else in the module starts one.
class AssetWorkers {
public:
    /// Does one piece of work, and returns false if there was none. It is called with `mutex` locked.
    using Work = std::function<bool(CacheLock&)>;

    AssetWorkers(std::mutex& mutex, const AssetOptions& options, Work work);

    /// Fewer than were asked for, if the system refused some. With 0, `wake` does nothing.
    [[nodiscard]] unsigned count() const noexcept { return count_; }
    /// Whether a worker that is woken is sure to start, whatever the calling thread does next. An engine's job is not.
    [[nodiscard]] bool start_unaided() const noexcept { return count_ != 0 && !external_; }
    /// Has one more worker, if any is idle, call `work` until that returns false. An engine's job is only noted, for
    /// `enqueue_woken`.
    void wake();
    /// Gives the engine the jobs that `wake` has noted. Call it without the mutex, since they may run at once.
    void enqueue_woken();
    /// Lets each worker end its piece of work, and joins the threads.
    void stop(CacheLock& lock);

private:
    void run_external_job();

    std::mutex& mutex_;
    const Work work_;
    unsigned awake_ = 0;  // Includes `to_enqueue_`.
    bool stopped_ = false;
    std::atomic<unsigned> to_enqueue_{0};
    std::atomic<bool> enqueuing_{false};
    std::unique_ptr<WorkerPool> pool_;
    std::unique_ptr<ExternalJobs> external_;
    unsigned count_ = 0;
};

}  // namespace kitloft::detail
