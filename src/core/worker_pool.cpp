#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifndef _WIN32
#include <pthread.h>
#endif

#include <kitloft/core/detail/compiler.hpp>
#include <kitloft/core/worker_pool.hpp>

#include "core/external_jobs.hpp"
#include "core/tasks.hpp"

namespace kitloft {
namespace {

#ifdef _WIN32

using Thread = std::thread;

template <class Work>
bool start_thread(Thread& thread, Work* work) {
#if KITLOFT_EXCEPTIONS
    try {
        thread = std::thread{[work] { work->run(); }};
    } catch (const std::exception&) {
        return false;
    }
#else
    thread = std::thread{[work] { work->run(); }};
#endif
    return true;
}

void join_thread(Thread& thread) {
    thread.join();
}

#else

// `std::thread` tells of a refusal only by throwing, which a build without exceptions cannot survive.
using Thread = pthread_t;

template <class Work>
bool start_thread(Thread& thread, Work* work) {
    const auto run = [](void* given) noexcept -> void* {
        static_cast<Work*>(given)->run();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#ifdef __APPLE__
    // As the main thread has. The default of 512 KiB is little for a deeply nested file.
    pthread_attr_setstacksize(&attributes, std::size_t{8} << 20U);
#endif
    const bool started = pthread_create(&thread, &attributes, run, work) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void join_thread(Thread& thread) {
    pthread_join(thread, nullptr);
}

#endif

class Batch;

/// Marks the calling thread, for as long as it lives, as working on a batch.
struct TaskScope {
    static inline thread_local const TaskScope* innermost = nullptr;

    explicit TaskScope(const Batch& of) noexcept : batch(&of), interrupted(std::exchange(innermost, this)) {}
    ~TaskScope() { innermost = interrupted; }
    TaskScope(const TaskScope&) = delete;
    TaskScope& operator=(const TaskScope&) = delete;

    const Batch* batch;
    const TaskScope* interrupted;
    std::size_t index = 0;
};

/// One `for_each_index`. A worker may reach it after it has ended; it then finds no index left, and never touches
/// `task_`. A thread takes an index only as it starts that task, so tasks start in order, whenever workers come.
class Batch : public std::enable_shared_from_this<Batch> {
public:
    Batch(std::size_t count, const std::function<void(std::size_t)>& task) : count_(count), task_(&task) {}

    /// The task that started this batch and waits for it, if any.
    [[nodiscard]] const TaskScope* starter() const noexcept { return starter_; }

    void work() {
        TaskScope scope{*this};
        for (scope.index = next_++; scope.index < count_; scope.index = next_++) {
            run(scope.index);
            if (++ended_ == count_) {
                const std::lock_guard lock(mutex_);
                all_ended_.notify_all();
            }
        }
    }

    /// For a worker. An engine may run a job on a thread that is in the middle of a task, while that task waits for
    /// something of the engine's. A later task could then wait for the one beneath it, so the work is left to others.
    void help() {
        if (TaskScope::innermost == nullptr) work();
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
    const TaskScope* starter_ = TaskScope::innermost;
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

std::vector<detail::RunningTask> detail::running_tasks() {
    std::vector<RunningTask> tasks;
    for (const TaskScope* scope = TaskScope::innermost; scope != nullptr; scope = scope->batch->starter()) {
        tasks.insert(tasks.begin(), {scope->batch->shared_from_this(), scope->index});
    }
    return tasks;
}

struct WorkerPool::State {
    std::mutex mutex;
    std::condition_variable woken;
    std::deque<std::function<void()>> jobs;
    bool closing = false;
    std::vector<Thread> threads;
    std::unique_ptr<detail::ExternalJobs> external;  ///< In place of all the above.
    unsigned external_workers = 0;

    void run() {
        while (const std::function<void()> job = take()) job();
    }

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
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return 0;
#else
    return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
#endif
}

WorkerPool::WorkerPool(unsigned workers) : state_(std::make_unique<State>()) {
    state_->threads.reserve(workers);
    for (unsigned i = 0; i < workers; ++i) {
        Thread thread{};
        if (!start_thread(thread, state_.get())) break;
        state_->threads.emplace_back(std::exchange(thread, {}));
    }
}

WorkerPool::WorkerPool(const JobCallbacks& jobs) : WorkerPool(0) {
    if (jobs.enqueue == nullptr || jobs.workers == 0) return;
    state_->external = std::make_unique<detail::ExternalJobs>(jobs);
    state_->external_workers = jobs.workers;
}

WorkerPool::~WorkerPool() {
    if (state_->external) state_->external->drain();
    {
        const std::lock_guard lock(state_->mutex);
        state_->closing = true;
    }
    state_->woken.notify_all();
    for (Thread& thread : state_->threads) join_thread(thread);
}

unsigned WorkerPool::workers() const noexcept {
    return state_->external ? state_->external_workers : static_cast<unsigned>(state_->threads.size());
}

void WorkerPool::submit(std::function<void()> job) {
    if (!job) return;
    if (workers() == 0) {
        job();
        return;
    }
    if (state_->external) {
        state_->external->submit(std::move(job));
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
    detail::ExternalJobs* const external = helpers != 0 ? state_->external.get() : nullptr;
    for (std::size_t i = 0; i < helpers; ++i) {
        if (external != nullptr) {
            external->submit([batch] { batch->help(); }, batch.get());
        } else {
            submit([batch] { batch->work(); });
        }
    }
    batch->work();
    if (external != nullptr) external->withdraw(batch.get());
    batch->wait();
}

}  // namespace kitloft
