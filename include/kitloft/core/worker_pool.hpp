#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include <kitloft/core/job_callbacks.hpp>

namespace kitloft {

/// A thread pool of fixed size. Every call but the destructor is safe from any thread, including the pool's own.
class WorkerPool {
public:
    /// Returns the number of hardware threads, from 1 to 8. In a browser, unless built with `-pthread`, it is 0.
    [[nodiscard]] static unsigned default_workers() noexcept;

    /// With 0 workers, no thread is started and the caller does the work. If the system refuses a thread, the pool
    /// makes do with those that it has, even none.
    explicit WorkerPool(unsigned workers = default_workers());
    /// Starts no thread: its workers are jobs of an engine's job system.
    explicit WorkerPool(const JobCallbacks& jobs);
    /// Finishes the jobs already submitted.
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// The number of threads that were started, or `JobCallbacks::workers`.
    [[nodiscard]] unsigned workers() const noexcept;

    /// Queues `job`, which must not throw. Jobs start in order of submission. With no workers, it runs at once.
    void submit(std::function<void()> job);

    /// A parallel for: calls `task(0)` to `task(count - 1)` on the caller and on any free workers, and returns when all
    /// have ended. Calls may nest. If tasks throw, the others still run, and the lowest index's exception is rethrown.
    void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
