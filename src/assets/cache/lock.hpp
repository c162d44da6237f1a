#pragma once

#include <cstdint>
#include <mutex>
#include <thread>
#include <utility>

namespace kitloft::detail {

/// A held lock on the cache's one mutex, which guards all of the cache's parts. Their functions expect it to be held.
/// One that takes the lock as a parameter may release it for a while, to run user code or to wait, so records can
/// change or be freed during the call. The others never release it.
using CacheLock = std::unique_lock<std::mutex>;

/// `lock.lock()`, for a worker between two loads. The mutex is held so briefly that sleeping for it would cost more.
inline void lock_after_spinning(CacheLock& lock) {
    constexpr int tries = 200;
    for (int i = 0; i < tries; ++i) {
        if (lock.try_lock()) return;
    }
    lock.lock();
}

class AssetWorkers;

/// The lock of a call that may wake workers. As it goes, it releases the mutex and then enqueues the engine's jobs.
class WakingLock : public CacheLock {
public:
    WakingLock(CacheLock lock, AssetWorkers& workers) noexcept : CacheLock(std::move(lock)), workers_(&workers) {}
    ~WakingLock();
    WakingLock(const WakingLock&) = delete;
    WakingLock& operator=(const WakingLock&) = delete;

private:
    AssetWorkers* workers_;
};

/// Which thread owns an `Assets`, and the count of its "Owner" calls.
class OwningThread {
public:
    /// Holds the mutex for one "Owner" call.
    class Call : public WakingLock {
    public:
        Call(CacheLock lock, AssetWorkers& workers, OwningThread& owner) noexcept
            : WakingLock(std::move(lock), workers), owner_(&owner) {
            if (owner.depth_++ == 0) ++owner.calls_;
        }
        ~Call() { --owner_->depth_; }
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;

    private:
        OwningThread* owner_;
    };

    /// Whether the calling thread is the owner, or there is no owner yet.
    [[nodiscard]] bool allows_this_thread() const noexcept {
        return id_ == std::thread::id{} || id_ == std::this_thread::get_id();
    }
    void become() noexcept { id_ = std::this_thread::get_id(); }

    /// How many calls are in progress. Above 1, user code has called back in.
    [[nodiscard]] int depth() const noexcept { return depth_; }
    /// How many outermost calls have begun.
    [[nodiscard]] std::uint64_t calls() const noexcept { return calls_; }

private:
    std::thread::id id_;
    int depth_ = 0;
    std::uint64_t calls_ = 0;
};

}  // namespace kitloft::detail
