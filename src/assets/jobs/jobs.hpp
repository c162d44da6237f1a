#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <source_location>
#include <span>
#include <string>

#include "assets/cache/budget.hpp"
#include "assets/cache/poller.hpp"
#include "assets/jobs/dependencies.hpp"
#include "assets/jobs/job_observer.hpp"
#include "assets/jobs/job_queue.hpp"
#include "assets/jobs/workers.hpp"

namespace kitloft::detail {

/// The parts of a cache that `AssetJobs` and its drivers work with. None of them knows `AssetJobs`.
struct CacheParts {
    const AssetOptions& options;
    AssetNotifier& notifier;
    AssetStore& store;
    AssetBudget& budget;
    FilePoller& poller;
    DeferredReads& reads;
    JobQueue& queue;
    AssetWorkers& workers;
};

/// The state machine of an asset and its job: see docs/internals/asset-jobs.md. It makes each transition when told to;
/// a `JobDriver` decides when.
class AssetJobs {
public:
    AssetJobs(const CacheParts& parts, const LoadServices& services, JobObserver& observer) noexcept;

    // Starting jobs, on any thread.

    /// The game's request: finds the asset or starts loading it. `path` is normalised.
    AnyHandle request(TypeId type, const std::string& path, const LoadOptions& options, std::source_location where);
    /// A loader's request. Returns an empty handle if `parent` has been cancelled or is at the chain limit.
    AnyHandle request_dependency(Job& parent, const DependencyRequest& request);
    /// A loader's request for a file that is `SourceInfo::deferred`.
    ReadAnswer request_read(Job& job, DeferredRead wanted);
    /// Retries the assets of `type` that failed for want of a loader.
    void loader_added(TypeId type);
    /// Retries the assets of `type` that failed for want of a device.
    void device_opened(TypeId type);
    /// Retries the failed assets whose files a mount or an unmount has changed.
    void mounts_changed(CacheLock& lock);
    /// Checks the files of every asset, and reloads those that have changed.
    void reload_changed(CacheLock& lock);
    /// Checks one batch of the poll in progress, and reloads what has changed. False if there was no batch to take.
    bool poll_next(CacheLock& lock);

    // First steps, on any thread.

    /// Takes the first `queued` job of rank `lowest` or better, and decodes or skips it. False if there is none.
    bool decode_next(CacheLock& lock, Rank lowest);
    /// Runs the first step of a `queued` job.
    void decode(CacheLock& lock, Job& job);

    // The rest is for the owning thread.

    /// Cancels the deferred reads that no job wants, polls the rest, and queues the jobs whose files have all come.
    void collect_reads(CacheLock& lock);
    /// Begins the reads of the most urgent `reading` jobs, as many as may be in flight.
    void begin_reads(CacheLock& lock);
    /// Between these, no read is deferred and no job is `reading`. They nest.
    void begin_blocking();
    void end_blocking() noexcept { --blocking_scopes_; }

    /// Finishes the first `finishable` job of rank `lowest` or better, and flushes. False if there is none.
    bool finish_next(CacheLock& lock, Rank lowest);
    /// Completes, cancels or restarts a `finishable` job. The caller keeps `job` alive.
    void finish(CacheLock& lock, Job& job);
    /// Runs or waits for the jobs of `record` and its dependencies, until it has none. The caller holds `record`.
    void wait_for(CacheLock& lock, AssetRecord& record);
    /// Waits for the failed dependencies behind the record's error that are loading again, and so for its own retry.
    /// The caller holds the record.
    void wait_for_blockers(CacheLock& lock, AssetRecord& record);
    /// Cancels the record's job, and queues a new one with its rank and priority.
    void restart(AssetRecord& record);
    /// Detaches the record's job, if it has one. A step that is running goes on, and its result is thrown away.
    void cancel(AssetRecord& record);

    /// Gives the record a value that comes from no file, in place of any job.
    void insert(AssetRecord& record, Erased value, std::size_t size_bytes);
    /// Gives an edited value a new version, and reloads the assets that are made from it.
    void mark_changed(AssetRecord& record, std::size_t size_bytes);
    /// Destroys the record's value even if it is held, and leaves it failed until a loader of its type is added.
    void unload(AssetRecord& record, const Error& reason);
    /// Removes the record, with its job and its value, unless it is held. Returns whether it did.
    bool free_if_unheld(AssetRecord& record);
    /// Frees every unheld record, and those that this leaves unheld.
    void free_all_unheld(CacheLock& lock);
    /// Frees the unheld records whose first load is `cancel_if_dropped`.
    void free_dropped_loads(CacheLock& lock);
    /// Frees the oldest unheld records, failed or ready, while there are too many of them.
    void free_excess_records(CacheLock& lock);
    /// Evicts until `size_bytes` more fit in the budget. Returns whether they do.
    bool make_room(CacheLock& lock, std::size_t size_bytes);

private:
    /// What a job starts with.
    struct JobTerms {
        QueueKey key{};
        unsigned depth = 1;
        std::optional<int> own_priority{};
        bool cancel_if_dropped = false;
    };

    AnyHandle find_or_start(TypeId type, const std::string& path, const AssetSettings& settings, const JobTerms& terms,
                            std::source_location where);
    void start(AssetRecord& record, const JobTerms& terms);
    [[nodiscard]] bool worth_reading(const Job& job) const noexcept;
    void skip(Job& job);
    [[nodiscard]] bool may_defer(const Job& job) const noexcept;
    void await_reads(Job& job);
    void decode_again(Job& job);
    void stop_deferring(Job& job);
    bool stop_deferring_next(Rank lowest);
    void release_readers(const DeferredReadList& ended);
    void await_dependencies(Job& job);
    void stop_waiting(Job& job);
    void release_waiters(AssetRecord& record);
    bool drop_if_unwanted(CacheLock& lock, Job& job);
    void complete(Job& job, Erased value, DependencyReview review);
    void store_value(AssetRecord& record, Erased value, std::size_t size_bytes);
    void store_failure(AssetRecord& record, Error error);
    void keep_warnings(AssetRecord& record, Job& job);

    void reload(AssetRecord& record);
    void reload_dependent(AssetRecord& dependent);
    void reload_for_change(AssetRecord& record);
    AssetRecords find_changed(CacheLock& lock, std::span<AssetRecord* const> records);

    AssetNotifier& notifier_;
    AssetStore& store_;
    AssetBudget& budget_;
    FilePoller& poller_;
    DeferredReads& reads_;
    JobQueue& queue_;
    AssetWorkers& workers_;
    const LoadServices& services_;
    JobObserver& observer_;
    const unsigned chain_limit_;
    std::uint64_t loaders_added_ = 0;
    int nested_waits_ = 0;
    int blocking_scopes_ = 0;
    std::set<AssetId> droppable_;  // Each record whose job is `cancel_if_dropped`.
};

}  // namespace kitloft::detail
