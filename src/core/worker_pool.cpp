#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <kitloft/core/detail/compiler.hpp>
#include <kitloft/core/worker_pool.hpp>

namespace kitloft {
namespace {

/// One `for_each_index`. A worker may reach it after it has ended; it then finds no index left, and never touches
/// `task_`.
class Batch {
public:
    Batch(std::size_t count, const std::function<void(std::size_t)>& task) : count_(count), task_(&task) {}

    void work() {
        for (std::size_t index = next_++; index < count_; index = next_++) {
            run(index);
            if (++ended_ == count_) {
                const std::lock_guard lock(mutex_);
                all_ended_.notify_all();
            }
        }
    }

    void wait() {
        std::unique_lock lock(mutex_);
        all_ended_.wait(lock, [this] { return ended_ == count_; });
#if KITLOFT_EXCEPTIONS
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
#endif
    }

private:
    void run(std::size_t index) {
#if KITLOFT_EXCEPTIONS
        try {
            (*task_)(index);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!failure_ || index < failed_index_) {
                failure_ = std::current_exception();
                failed_index_ = index;
            }
        }
#else
        (*task_)(index);
#endif
    }

    std::size_t count_;
    const std::function<void(std::size_t)>* task_;
    std::atomic<std::size_t> next_{0};
    std::atomic<std::size_t> ended_{0};
    std::mutex mutex_;
    std::condition_variable all_ended_;
#if KITLOFT_EXCEPTIONS
    std::exception_ptr failure_;
    std::size_t failed_index_ = 0;
#endif
};

}  // namespace

struct WorkerPool::State {
    std::mutex mutex;
    std::condition_variable woken;
    std::deque<std::function<void()>> jobs;
    bool closing = false;
    std::vector<std::thread> threads;

    /// Waits for a job. Returns none once the pool is closing and drained.
    std::function<void()> take() {
        std::unique_lock lock(mutex);
        woken.wait(lock, [this] { return closing || !jobs.empty(); });
        if (jobs.empty()) return {};
        std::function<void()> job = std::move(jobs.front());
        jobs.pop_front();
        return job;
    }
};

unsigned WorkerPool::default_workers() noexcept {
    return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

WorkerPool::WorkerPool(unsigned workers) : state_(std::make_unique<State>()) {
    state_->threads.reserve(workers);
    for (unsigned i = 0; i < workers; ++i) {
        state_->threads.emplace_back([state = state_.get()] {
            while (const std::function<void()> job = state->take()) job();
        });
    }
}

WorkerPool::~WorkerPool() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->closing = true;
    }
    state_->woken.notify_all();
    for (std::thread& thread : state_->threads) thread.join();
}

unsigned WorkerPool::workers() const noexcept {
    return static_cast<unsigned>(state_->threads.size());
}

void WorkerPool::submit(std::function<void()> job) {
    if (!job) return;
    if (workers() == 0) {
        job();
        return;
    }
    {
        const std::lock_guard lock(state_->mutex);
        state_->jobs.push_back(std::move(job));
    }
    state_->woken.notify_one();
}

void WorkerPool::for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 0) return;
    const auto batch = std::make_shared<Batch>(count, task);
    const std::size_t helpers = std::min<std::size_t>(workers(), count - 1);
    for (std::size_t i = 0; i < helpers; ++i) submit([batch] { batch->work(); });
    batch->work();
    batch->wait();
}

}  // namespace kitloft
