#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <iterator>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/core/job_callbacks.hpp>

namespace support {

enum class JobsRun {
    inside_enqueue,
    when_asked,     ///< Only in `run_waiting` and `finish`.
    in_pairs,       ///< Every second `enqueue` runs all that wait, newest first.
    joined_thread,  ///< `enqueue` starts a thread for the job, and joins it.
    one_thread,     ///< Newest first, on a single thread. `finish` only blocks.
};

inline const std::vector<JobsRun> every_way_to_run_jobs{JobsRun::inside_enqueue, JobsRun::when_asked, JobsRun::in_pairs,
                                                        JobsRun::joined_thread, JobsRun::one_thread};

inline std::string name_of_way(const testing::TestParamInfo<JobsRun>& info) {
    const std::vector<std::string> names{"InsideEnqueue", "WhenAsked", "InPairs", "JoinedThread", "OneThread"};
    return names.at(static_cast<std::size_t>(info.param));
}

/// An engine's job system, which claims four workers. It checks that each handle is finished exactly once.
class MockJobSystem {
public:
    explicit MockJobSystem(JobsRun way) : way_(way) {
        if (way == JobsRun::one_thread) thread_ = std::thread{[this] { serve(); }};
    }
    ~MockJobSystem() {
        if (thread_.joinable()) {
            call([this] { closing_ = true; });
            thread_.join();
        }
        run_waiting();
        for (const Job& job : jobs_) EXPECT_EQ(job.finishes, job.needs_finish ? 1 : 0);
    }
    MockJobSystem(const MockJobSystem&) = delete;
    MockJobSystem& operator=(const MockJobSystem&) = delete;

    kitloft::JobCallbacks callbacks() {
        return {
            .enqueue = [](void (*job)(void*), void* data, void* self) -> void* {
                return static_cast<MockJobSystem*>(self)->add(job, data, true);
            },
            .finish = [](void* job, void* self) { static_cast<MockJobSystem*>(self)->finish(*static_cast<Job*>(job)); },
            .context = this,
            .workers = 4};
    }

    kitloft::JobCallbacks callbacks_without_finish() {
        return {.enqueue = [](void (*job)(void*), void* data, void* self) -> void* {
                    return static_cast<MockJobSystem*>(self)->add(job, data, false);
                },
                .context = this,
                .workers = 4};
    }

    /// Runs `work` as one of its own jobs, and waits for it.
    void call(std::function<void()> work) {
        wait(*add([](void* given) { (*static_cast<std::function<void()>*>(given))(); }, &work, false));
    }

    /// Runs the newest job that waits, on this thread. False if there is none.
    bool run_one() {
        std::unique_lock lock(mutex_);
        if (waiting_.empty()) return false;
        run(lock, *waiting_.back());
        return true;
    }
    void run_waiting() {
        while (run_one()) {
        }
    }

    std::size_t enqueued() {
        const std::lock_guard lock(mutex_);
        return jobs_.size();
    }
    std::size_t unfinished() {
        const std::lock_guard lock(mutex_);
        return static_cast<std::size_t>(std::ranges::count(jobs_, 0, &Job::finishes));
    }

private:
    struct Job {
        void (*function)(void*);
        void* data;
        bool needs_finish;
        bool ended = false;
        int finishes = 0;
    };

    Job* add(void (*function)(void*), void* data, bool needs_finish) {
        std::unique_lock lock(mutex_);
        Job& job = jobs_.emplace_back(Job{function, data, needs_finish});
        waiting_.push_back(&job);
        changed_.notify_all();
        const bool runs_now = way_ == JobsRun::inside_enqueue || (way_ == JobsRun::in_pairs && waiting_.size() == 2);
        lock.unlock();
        if (runs_now) run_waiting();
        if (way_ == JobsRun::joined_thread) std::thread{[this] { run_waiting(); }}.join();
        return &job;
    }

    void run(std::unique_lock<std::mutex>& lock, Job& job) {
        std::erase(waiting_, &job);
        lock.unlock();
        job.function(job.data);
        lock.lock();
        job.ended = true;
        changed_.notify_all();
    }

    void wait(Job& job) {
        std::unique_lock lock(mutex_);
        if (way_ != JobsRun::one_thread && std::ranges::count(waiting_, &job) != 0) run(lock, job);
        changed_.wait(lock, [&] { return job.ended; });
    }

    void finish(Job& job) {
        wait(job);
        const std::lock_guard lock(mutex_);
        ++job.finishes;
    }

    void serve() {
        std::unique_lock lock(mutex_);
        while (!closing_) {
            changed_.wait(lock, [this] { return !waiting_.empty(); });
            run(lock, *waiting_.back());
        }
    }

    JobsRun way_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    std::vector<Job*> waiting_;
    bool closing_ = false;  // Only the one thread uses it.
    std::thread thread_;
};

#ifdef __linux__
/// It may still count a thread that has just been joined.
inline std::ptrdiff_t threads_in_process() {
    return std::distance(std::filesystem::directory_iterator{"/proc/self/task"}, {});
}
#endif

}  // namespace support
