#pragma once

// Which system, or which part of a parallel loop, each thread is running in one world. It is kept in the world and not
// in thread-local variables, of which each shared library with its own copy of Kitloft would have another.

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

#include <kitloft/ecs/detail/walk.hpp>

namespace kitloft::detail {

class TaskFrame;

struct Tasks {
    std::mutex mutex;
    std::condition_variable some_ended;
    std::vector<const TaskFrame*> running;  ///< Each thread's innermost comes after its others.
    std::atomic<std::size_t> split_loops{0};
};

/// One `each_parallel`, for as long as its tasks run.
class SplitLoop {
public:
    SplitLoop(Tasks& tasks, std::size_t count, const TaskFrame* caller);
    SplitLoop(const SplitLoop&) = delete;
    SplitLoop& operator=(const SplitLoop&) = delete;
    ~SplitLoop();

private:
    friend class TaskFrame;

    Tasks& tasks_;
    const TaskFrame* caller_;
    std::vector<bool> ended_;
    std::size_t first_unfinished_ = 0;
};

/// While it lives, the calling thread is running a system, or one task of a split loop.
class TaskFrame {
public:
    TaskFrame(Tasks& tasks, WorkerPool* pool, Commands& commands, bool alone);
    TaskFrame(SplitLoop& loop, std::size_t index, Commands& commands, Commands& events);
    TaskFrame(const TaskFrame&) = delete;
    TaskFrame& operator=(const TaskFrame&) = delete;
    ~TaskFrame();

    /// The calling thread's innermost, or null.
    [[nodiscard]] static const TaskFrame* current(Tasks& tasks) noexcept;

    /// The threads of the schedule that it runs under, or null.
    [[nodiscard]] WorkerPool* pool() const noexcept { return pool_; }
    [[nodiscard]] Commands& commands() const noexcept { return commands_; }
    /// Where the events that it sends wait for its split loop to end. Null for a system, which sends them at once.
    [[nodiscard]] Commands* events() const noexcept { return events_; }
    /// Whether it has the world to itself.
    [[nodiscard]] bool alone() const noexcept { return alone_; }

    /// Blocks until all that one thread would have run before this task has ended, in each split loop around it.
    /// That cannot deadlock, since a pool starts a loop's tasks in order, and never one on top of an earlier one, even
    /// on an engine's job system.
    void wait_for_earlier_tasks() const noexcept;

private:
    [[nodiscard]] bool is_earliest() const noexcept;

    Tasks& tasks_;
    WorkerPool* pool_;
    Commands& commands_;
    Commands* events_ = nullptr;
    bool alone_ = false;
    SplitLoop* loop_ = nullptr;
    std::size_t index_ = 0;
    std::thread::id thread_ = std::this_thread::get_id();
};

/// The calling thread's innermost frame if some split loop is running, or else null. That saves the lock.
inline const TaskFrame* frame_if_split(Tasks& tasks) noexcept {
    return tasks.split_loops.load(std::memory_order_relaxed) == 0 ? nullptr : TaskFrame::current(tasks);
}

/// Call it before using what all of a split loop's tasks share, so that they use it one by one, in visiting order.
inline void wait_for_turn(Tasks& tasks) noexcept {
    if (const TaskFrame* task = frame_if_split(tasks)) task->wait_for_earlier_tasks();
}

}  // namespace kitloft::detail
