#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/jobs/jobs.hpp"
#include "assets/jobs/live_job_driver.hpp"
#include "assets/replay/replay_tape.hpp"

namespace kitloft::detail {

/// The implementation of `Assets`: it owns the parts and the one mutex that guards them. Each call takes the mutex,
/// checks the thread if it is an "Owner" call, and hands the work to a part. See docs/internals/asset-jobs.md.
class AssetCache {
public:
    explicit AssetCache(AssetOptions options);

    // These have locks of their own.
    [[nodiscard]] const Mounts& mounts() const noexcept { return mounts_; }
    [[nodiscard]] const LoaderSet& loaders() const noexcept { return loaders_; }
    [[nodiscard]] HandleIndex& index() const noexcept { return store_.index(); }

    [[nodiscard]] CacheLock lock() { return CacheLock{mutex_}; }
    /// Stops the program, naming `call`, on a thread that is not the owner or inside a loader's first step.
    [[nodiscard]] OwningThread::Call lock_as_owner(std::string_view call);
    /// Use it under one of those two locks.
    [[nodiscard]] ReplayTape& tape() noexcept { return tape_; }

    // On any thread.
    AnyHandle request(TypeId type, std::string_view spelling, const LoadOptions& options, std::source_location where);
    AnyHandle find(AssetId id);
    void set_priority(const AnyHandle& handle, int priority);
    void mount(std::shared_ptr<Source> source);
    /// False if `mount` is null, or gone already.
    bool unmount(const std::shared_ptr<Mount>& mount);
    void mount_failed(const Error& error);
    void add_loader(ErasedLoader loader, const LoaderOptions& options);
    void retry_device_failures(TypeId type);
    std::uint64_t add_guard(TypeId type);
    bool is_newest_guard(TypeId type, std::uint64_t number);
    void set_budget_bytes(std::size_t budget_bytes);
    std::size_t budget_bytes();
    void warn(std::string message);
    std::uint64_t subscribe(AssetNotifier::Subscriber subscriber);
    std::uint64_t on_update(AssetNotifier::UpdateHook hook);
    std::uint64_t add_device_check(AssetNotifier::UpdateHook hook);
    void unsubscribe(std::uint64_t number);
    AssetStats stats();
    std::vector<AssetInfo> list();
    void become_owner();
    bool may_own();

    // "Owner" calls.
    void update();
    void wait();
    void wait(const AnyHandle& handle);
    void reload_changed();
    std::size_t free_unused();
    AnyHandle insert(TypeId type, std::string_view name, Erased value, void (*replace)(void*, void*),
                     std::size_t size_bytes, std::source_location where);
    void mark_changed(const AnyHandle& handle, std::optional<std::size_t> size_bytes);
    void set_fallback(TypeId type, Erased value);
    void remove_loaders(TypeId type);

    /// Makes the calling thread the owner, joins the workers and destroys every asset.
    void shut_down();

private:
    [[nodiscard]] WakingLock lock_to_start_jobs() { return {lock(), workers_}; }
    JobDriver& driver() noexcept;
    /// Null for an empty handle. Stops the program, naming `call`, if the asset is another cache's.
    AssetRecord* own_record(const AnyHandle& handle, std::string_view call) const;
    bool do_background_work(CacheLock& lock);

    const AssetOptions options_;
    Mounts mounts_;
    LoaderSet loaders_;
    const LoadServices services_;

    std::mutex mutex_;
    OwningThread owner_;
    std::unordered_map<TypeId, std::uint64_t> newest_guards_;
    AssetNotifier notifier_{options_.log};
    AssetStore store_{notifier_};
    AssetBudget budget_{store_, options_.budget_bytes};
    FilePoller poller_{store_.records(), mounts_, notifier_, options_.poll_interval};
    DeferredReads reads_{options_.reads_in_flight, options_.file_limit_bytes};
    JobQueue queue_;
    AssetWorkers workers_;
    const CacheParts parts_{options_, notifier_, store_, budget_, poller_, reads_, queue_, workers_};
    ReplayTape tape_{parts_, jobs_, owner_};
    AssetJobs jobs_{parts_, services_, tape_};
    LiveJobDriver live_driver_{parts_, jobs_, owner_};
};

}  // namespace kitloft::detail
