#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace kitloft {

/// A fixed set of threads. Every call is safe from any thread, including the pool's own.
class WorkerPool {
public:
    /// One per core, 8 at most.
    [[nodiscard]] static unsigned default_workers() noexcept;

    /// With no workers, no thread is started and the caller does the work.
    explicit WorkerPool(unsigned workers = default_workers());
    /// Finishes the jobs already submitted.
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    [[nodiscard]] unsigned workers() const noexcept;

    /// Runs `job` on a worker, in order of submission, or at once if there are none. It must not throw.
    void submit(std::function<void()> job);

    /// Calls `task(0)` to `task(count - 1)` on the caller and on any workers that are free, and returns when all have
    /// ended. Calls may nest. If tasks throw, the others still run, and the lowest index's exception is thrown here.
    void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
