// What the cache tells: the log, events, totals and the listing.

#include <algorithm>
#include <tuple>
#include <utility>

#include "assets/cache.hpp"

namespace kitloft::detail {
namespace {

AssetInfo describe(const AssetRecord& record) {
    const AssetState unready = record.slot->failed ? AssetState::failed : AssetState::loading;
    AssetInfo info{.id = record.id,
                   .path = record.path,
                   .type = record.type,
                   .state = record.object ? AssetState::ready : unready,
                   .version = record.slot->version,
                   .size_bytes = record.slot->size_bytes,
                   .handles = record.slot->handles,
                   .files = record.files_read,
                   .load_time = std::chrono::duration_cast<std::chrono::microseconds>(record.load_time),
                   .first_asked = record.first_asked,
                   .warnings = record.warnings};
    if (const Error* error = record.last_error()) info.error = *error;
    // One entry for each handle that the cache itself keeps.
    for (const AnyHandle& dependency : record.dependencies) info.dependencies.push_back(dependency.id());
    if (!record.blocker.empty()) info.dependencies.push_back(record.blocker.id());
    if (record.job) {
        for (const Dependency& dependency : record.job->dependencies)
            info.dependencies.push_back(dependency.handle.id());
    }
    return info;
}

/// Calls, outside the lock, those numbered up to `newest`. A call may add or remove any of them.
template <class Callbacks, class... Arguments>
void call_each(std::unique_lock<std::mutex>& lock, const Callbacks& callbacks, std::uint64_t newest,
               const Arguments&... arguments) {
    for (auto next = callbacks.begin(); next != callbacks.end() && next->first <= newest;) {
        auto [number, callback] = std::pair{next->first, next->second};
        lock.unlock();
        (*callback)(arguments...);
        callback.reset();
        lock.lock();
        next = callbacks.upper_bound(number);
    }
}

}  // namespace

void AssetCache::log(LogLevel level, std::string message) {
    if (options_.log.wants(level)) errands_.push_back({.level = level, .message = std::move(message)});
}

void AssetCache::warn(std::string message) {
    const Lock lock(mutex_);
    log(LogLevel::warning, std::move(message));
}

void AssetCache::announce(AssetEventKind kind, const AssetRecord& record) {
    if (kind == AssetEventKind::reloaded) {
        log(LogLevel::info, "reloaded " + record.path);
    } else if (kind != AssetEventKind::failed && options_.log.wants(LogLevel::debug)) {
        log(LogLevel::debug, (kind == AssetEventKind::loaded ? "loaded " : "freed ") + record.path);
    }
    if (subscribers_.empty()) return;
    Errand errand{.event = AssetEvent{kind, record.id, record.type}, .path = record.path};
    if (kind == AssetEventKind::failed) errand.error = *record.error;
    errands_.push_back(std::move(errand));
}

void AssetCache::discard(Erased garbage) {
    if (garbage) errands_.push_back({.garbage = std::move(garbage)});
}

void AssetCache::run_errands(Lock& lock) {
    // One at a time, so that they keep their order when one of them calls back in.
    while (!errands_.empty()) {
        Errand errand = std::move(errands_.front());
        errands_.pop_front();
        const std::uint64_t newest = last_number_;
        lock.unlock();
        errand.garbage.reset();
        if (!errand.message.empty()) options_.log.write(errand.level, errand.message);
        lock.lock();
        if (!errand.event) continue;

        errand.event->path = errand.path;
        errand.event->error = errand.error ? &*errand.error : nullptr;
        call_each(lock, subscribers_, newest, *errand.event);
    }
}

void AssetCache::run_update_hooks(Lock& lock) {
    call_each(lock, update_hooks_, last_number_);
}

std::uint64_t AssetCache::on_update(std::function<void()> hook) {
    const Lock lock(mutex_);
    update_hooks_.emplace(++last_number_, std::make_shared<const std::function<void()>>(std::move(hook)));
    return last_number_;
}

std::uint64_t AssetCache::subscribe(Subscriber subscriber) {
    const Lock lock(mutex_);
    subscribers_.emplace(++last_number_, std::make_shared<const Subscriber>(std::move(subscriber)));
    return last_number_;
}

void AssetCache::unsubscribe(std::uint64_t number) {
    Lock lock(mutex_);
    const auto removed = subscribers_.extract(number);
    const auto removed_hook = update_hooks_.extract(number);
    lock.unlock();
}

AssetStats AssetCache::stats() {
    const Lock lock(mutex_);
    const Holds::Counts quick = holds_->counts();
    AssetStats totals = stats_;
    totals.hits += quick.hits;
    totals.saved_bytes += quick.saved_bytes;
    return totals;
}

std::vector<AssetInfo> AssetCache::list() {
    std::vector<AssetInfo> infos;
    std::vector<std::size_t> own_handles;
    {
        const Lock lock(mutex_);
        own_handles.resize(records_.end_index());
        for (const AssetRecord* record : records_.all()) infos.push_back(describe(*record));
    }
    for (AssetInfo& info : infos) {
        for (const AssetId dependency : info.dependencies) ++own_handles[dependency.index];
        std::ranges::sort(info.dependencies);
        info.dependencies.erase(std::ranges::unique(info.dependencies).begin(), info.dependencies.end());
    }
    for (AssetInfo& info : infos) info.handles -= own_handles[info.id.index];
    std::ranges::sort(infos, {}, [](const AssetInfo& info) { return std::tie(info.path, info.id); });
    return infos;
}

}  // namespace kitloft::detail
