#pragma once

namespace kitloft {

/// An engine's job system, for a `Schedule`, an `Assets` or a `WorkerPool` to use instead of starting threads.
///
/// Jobs may run in any order, however late, on any thread, and inside `enqueue`. A call that needs a result does the
/// work that no job has begun. So a job can outlast the call that enqueued it, and even its owner; it then does
/// nothing.
///
/// The callbacks must not throw. They may be called on several threads at once, and from inside a job, but never with
/// one of Kitloft's locks held.
struct JobCallbacks {
    /// Must have `job(data)` called exactly once. The job does not throw, and must end on the thread that it began on.
    /// Returns a handle for `finish`, or null if that is not needed. If `enqueue` is null, there is no job system.
    void* (*enqueue)(void (*job)(void* data), void* data, void* context) = nullptr;
    /// Optional. Is given each handle once, to release it. It may wait for the job, but need not.
    /// Only the owner's destructor and `Schedule::set_threads` pass a job that has not run. If you call those from a
    /// job, `finish` must not block the only thread that could run it.
    void (*finish)(void* handle, void* context) = nullptr;
    /// Is passed to both, and must outlive the owner.
    void* context = nullptr;
    /// How many jobs to spread one parallel loop, or loading, over. With 0, none is enqueued.
    unsigned workers = 1;
};

}  // namespace kitloft
