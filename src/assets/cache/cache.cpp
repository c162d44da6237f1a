#include "assets/cache/cache.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "assets/cache/listing.hpp"
#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

/// An order in which each asset's destructor can still read its dependencies. Ids, since a destructor may free others.
std::vector<AssetId> dependents_first(AssetRecords records) {
    std::ranges::sort(records, std::ranges::greater{},
                      [](const AssetRecord* record) { return std::tie(record->height, record->stored_at); });
    std::vector<AssetId> ids(records.size());
    std::ranges::transform(records, ids.begin(), [](const AssetRecord* record) { return record->id; });
    return ids;
}

}  // namespace

AssetCache::AssetCache(AssetOptions options)
    : options_(std::move(options)),
      services_{mounts_,
                loaders_,
                options_.file_limit_bytes,
                options_.profiler,
                [this](Job& parent, const DependencyRequest& request) {
                    const CacheLock lock(mutex_);
                    return jobs_.request_dependency(parent, request);
                },
                [this](Job& job, DeferredRead wanted) {
                    const CacheLock lock(mutex_);
                    return jobs_.request_read(job, std::move(wanted));
                }},
      workers_(mutex_, options_, [this](CacheLock& lock) { return do_background_work(lock); }) {}

JobDriver& AssetCache::driver() noexcept {
    JobDriver* player = tape_.driver();
    return player != nullptr ? *player : live_driver_;
}

bool AssetCache::do_background_work(CacheLock& lock) {
    // Polling takes turns with loading, so that neither holds the other up for long.
    bool polled = false;
    while (!queue_.closed() && jobs_.poll_next(lock)) polled = true;
    return jobs_.decode_next(lock, driver().lowest_rank_for_workers()) || polled;
}

OwningThread::Call AssetCache::lock_as_owner(std::string_view call) {
    CacheLock lock(mutex_);
    if (const Job* job = queue_.decoding_on_this_thread()) {
        stop({"Assets::", call, " was called in the first step of a loader of ", job->type.name(),
              ". Use LoadContext::load there, and read the handle in a second step."});
    }
    if (!owner_.allows_this_thread()) {
        stop({"Assets::", call,
              " was called on a thread that does not own the Assets. Use load there, or call become_owner first."});
    }
    owner_.become();
    return {std::move(lock), workers_, owner_};
}

AssetRecord* AssetCache::own_record(const AnyHandle& handle, std::string_view call) const {
    AssetRecord* record = HandleAccess::record(handle);
    if (record != nullptr && record->index.get() != &index()) {
        stop({"Assets::", call, ": \"", record->path, "\" belongs to another Assets."});
    }
    return record;
}

void AssetCache::become_owner() {
    const CacheLock lock(mutex_);
    owner_.become();
}

bool AssetCache::may_own() {
    const CacheLock lock(mutex_);
    return owner_.allows_this_thread() && !queue_.closed() && owner_.depth() == 0 &&
           queue_.decoding_on_this_thread() == nullptr;
}

AnyHandle AssetCache::request(TypeId type, std::string_view spelling, const LoadOptions& options,
                              std::source_location where) {
    const std::string path = mounts_.from_root(spelling);
    const WakingLock lock = lock_to_start_jobs();
    AnyHandle handle = jobs_.request(type, path, options, where);
    if (options.settings.empty()) index().remember(*HandleAccess::record(handle), spelling);
    return handle;
}

AnyHandle AssetCache::find(AssetId id) {
    const CacheLock lock(mutex_);
    AssetRecord* record = store_.records().find(id);
    if (record == nullptr) return {};
    if (record->job) queue_.promote(*record, Rank::normal);
    return HandleAccess::hold(*record->slot);
}

void AssetCache::set_priority(const AnyHandle& handle, int priority) {
    const CacheLock lock(mutex_);
    AssetRecord* record = own_record(handle, "set_priority");
    if (record->job && handle.state() == AssetState::loading) queue_.set_own_priority(*record->job, priority);
}

void AssetCache::mount(std::shared_ptr<Source> source) {
    mounts_.add(std::move(source));
    WakingLock lock = lock_to_start_jobs();
    jobs_.mounts_changed(lock);
}

bool AssetCache::unmount(const std::shared_ptr<Mount>& mount) {
    if (!mounts_.remove(mount)) return false;
    WakingLock lock = lock_to_start_jobs();
    jobs_.mounts_changed(lock);
    return true;
}

void AssetCache::mount_failed(const Error& error) {
    if (mounts_.add_failure(error.message)) warn(error.message);
}

void AssetCache::add_loader(ErasedLoader loader, const LoaderOptions& options) {
    const TypeId type = loader.type;
    loaders_.add(std::move(loader), options);
    const WakingLock lock = lock_to_start_jobs();
    jobs_.loader_added(type);
}

void AssetCache::retry_device_failures(TypeId type) {
    const WakingLock lock = lock_to_start_jobs();
    jobs_.device_opened(type);
}

std::uint64_t AssetCache::add_guard(TypeId type) {
    const CacheLock lock(mutex_);
    return ++newest_guards_[type];
}

bool AssetCache::is_newest_guard(TypeId type, std::uint64_t number) {
    const CacheLock lock(mutex_);
    return newest_guards_[type] == number;
}

void AssetCache::set_budget_bytes(std::size_t budget_bytes) {
    const CacheLock lock(mutex_);
    budget_.set_limit_bytes(budget_bytes);
}

std::size_t AssetCache::budget_bytes() {
    const CacheLock lock(mutex_);
    return budget_.limit_bytes();
}

void AssetCache::warn(std::string message) {
    const CacheLock lock(mutex_);
    notifier_.log(LogLevel::warning, std::move(message));
}

std::uint64_t AssetCache::subscribe(AssetNotifier::Subscriber subscriber) {
    const CacheLock lock(mutex_);
    return notifier_.subscribe(std::move(subscriber));
}

std::uint64_t AssetCache::on_update(AssetNotifier::UpdateHook hook) {
    const CacheLock lock(mutex_);
    return notifier_.on_update(std::move(hook));
}

std::uint64_t AssetCache::add_device_check(AssetNotifier::UpdateHook hook) {
    const CacheLock lock(mutex_);
    return notifier_.add_device_check(std::move(hook));
}

void AssetCache::unsubscribe(std::uint64_t number) {
    CacheLock lock(mutex_);
    const std::shared_ptr<const void> callback = notifier_.unsubscribe(number);
    lock.unlock();
}

AssetStats AssetCache::stats() {
    const CacheLock lock(mutex_);
    AssetStats stats = store_.stats();
    stats.loading = queue_.size();
    return stats;
}

std::vector<AssetInfo> AssetCache::list() {
    return list_assets(lock(), store_.records());
}

void AssetCache::update() {
    OwningThread::Call lock = lock_as_owner("update");
    notifier_.run_update_hooks(lock);
    driver().update(lock);
}

void AssetCache::wait() {
    OwningThread::Call lock = lock_as_owner("wait");
    notifier_.run_update_hooks(lock);
    driver().wait_for_all(lock);
}

void AssetCache::wait(const AnyHandle& handle) {
    OwningThread::Call lock = lock_as_owner("load_now or wait");
    AssetRecord* record = own_record(handle, "wait");
    // A subscriber may reset the caller's handle meanwhile.
    const AnyHandle kept = record != nullptr ? HandleAccess::hold(*record->slot) : AnyHandle{};
    notifier_.flush(lock);
    driver().before_wait_for_one(lock);
    if (record == nullptr) return;
    notifier_.run_device_checks(lock);
    jobs_.wait_for(lock, *record);
    // A check may have retried one of its dependencies. In a nested call, that job may be the caller's own.
    if (notifier_.has_device_checks() && owner_.depth() == 1) jobs_.wait_for_blockers(lock, *record);
}

void AssetCache::reload_changed() {
    OwningThread::Call lock = lock_as_owner("reload_changed");
    driver().reload_changed(lock);
}

std::size_t AssetCache::free_unused() {
    OwningThread::Call lock = lock_as_owner("free_unused");
    notifier_.run_update_hooks(lock);
    const std::size_t before = store_.resident_bytes();
    driver().free_unused(lock);
    return before - std::min(before, store_.resident_bytes());
}

AnyHandle AssetCache::insert(TypeId type, std::string_view name, Erased value, void (*replace)(void*, void*),
                             std::size_t size_bytes, std::source_location where) {
    std::string path = mounts_.from_root(name);
    if (path.empty() || refuse_path(path)) {
        stop({"Assets::insert: \"", name, "\" is not a path inside the mounts. Give a name like \"made/noise\"."});
    }
    OwningThread::Call lock = lock_as_owner("insert");
    AssetRecord* found = store_.records().find(type, path, {});
    AssetRecord& record = found != nullptr ? *found : store_.add(type, std::move(path), {}, where);
    AnyHandle handle = HandleAccess::hold(*record.slot);
    if (Erased old = record.object) {
        lock.unlock();
        replace(old.get(), value.get());
        value = std::move(old);
        lock.lock();
    }
    jobs_.insert(record, std::move(value), size_bytes);
    notifier_.flush(lock);
    return handle;
}

void AssetCache::mark_changed(const AnyHandle& handle, std::optional<std::size_t> size_bytes) {
    OwningThread::Call lock = lock_as_owner("mark_changed");
    AssetRecord* record = own_record(handle, "mark_changed");
    if (record == nullptr || !record->object) return;
    jobs_.mark_changed(*record, size_bytes.value_or(record->slot->size_bytes));
    notifier_.flush(lock);
}

void AssetCache::set_fallback(TypeId type, Erased value) {
    OwningThread::Call lock = lock_as_owner("set_fallback");
    store_.set_fallback(type, std::move(value));
    notifier_.flush(lock);
}

void AssetCache::remove_loaders(TypeId type) {
    if (const CacheLock lock(mutex_); queue_.closed()) return;
    OwningThread::Call lock = lock_as_owner("remove_loaders");
    auto removed = std::make_shared<LoaderSet::Loaders>(loaders_.remove(type));
    while (queue_.any_decoding(type)) queue_.wait_for_progress(lock);
    AssetRecords records = store_.records().all();
    std::erase_if(records, [&](const AssetRecord* record) { return record->type != type; });
    const Error reason{"the loaders of " + std::string{type.name()} + " were removed", ErrorCode::cancelled};
    for (const AssetId id : dependents_first(std::move(records))) {
        AssetRecord* record = store_.records().find(id);
        if (record != nullptr && !jobs_.free_if_unheld(*record)) jobs_.unload(*record, reason);
        notifier_.flush(lock);
    }
    store_.set_fallback(type, nullptr);
    notifier_.destroy_later(std::move(removed));
    notifier_.flush(lock);
}

void AssetCache::shut_down() {
    CacheLock lock(mutex_);
    owner_.become();
    queue_.close();
    workers_.stop(lock);

    const RecordTable& records = store_.records();
    for (AssetRecord* record : records.all()) jobs_.cancel(*record);
    jobs_.collect_reads(lock);
    jobs_.free_all_unheld(lock);
    const Error reason{"its Assets has been destroyed", ErrorCode::cancelled};
    for (const AssetId id : dependents_first(records.all())) {
        if (AssetRecord* record = records.find(id)) jobs_.unload(*record, reason);
        notifier_.flush(lock);
    }
    store_.clear_fallbacks();
    notifier_.destroy_later(std::make_shared<LoaderSet::Loaders>(loaders_.remove_all()));
    notifier_.flush(lock);

    // Destructors and subscribers may have asked for more meanwhile.
    for (AssetRecord* record : records.all()) jobs_.unload(*record, reason);
    notifier_.flush(lock);
    store_.release_all();
}

}  // namespace kitloft::detail
