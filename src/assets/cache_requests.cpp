// How a request finds its asset, or starts one.

#include <algorithm>
#include <utility>

#include "assets/cache.hpp"
#include "assets/paths.hpp"

namespace kitloft::detail {

AssetCache::AssetCache(AssetOptions options)
    : options_(std::move(options)), budget_bytes_(options_.budget_bytes), pool_(std::in_place, options_.workers) {}

AssetRecord& AssetCache::add_record(TypeId type, std::string path, const AssetSettings& settings,
                                    std::source_location where) {
    auto record = std::make_unique<AssetRecord>();
    record->type = type;
    record->holds = holds_;
    record->fallback = fallbacks_[type].address;
    record->key = fold_case(path);
    record->path = std::move(path);
    record->settings = settings;
    record->first_asked = where;
    AssetRecord& added = records_.add(std::move(record));
    holds_->give_slot(added);
    return added;
}

bool AssetCache::chain_may_fit(unsigned depth, unsigned height) const noexcept {
    return std::uint64_t{depth} + height - 1 <= options_.chain_limit;
}

AnyHandle AssetCache::find_or_start(TypeId type, const std::string& path, const AssetSettings& settings, Turn turn,
                                    unsigned depth, std::source_location where) {
    AssetRecord* record = records_.find(type, fold_case(path), settings);
    if (record == nullptr) {
        ++stats_.misses;
        record = &add_record(type, path, settings, where);
        start(*record, turn, depth);
        return HandleAccess::hold(*record->slot);
    }
    ++stats_.hits;
    stats_.saved_bytes += record->slot->size_bytes;
    if (record->job) {
        if (!record->object) ++record->hits_before_ready;
        record->job->depth = std::min(record->job->depth, depth);
        hurry(*record, turn);
    } else if (record->cut_short && chain_may_fit(depth, record->height)) {
        start(*record, turn, depth);
    }
    return HandleAccess::hold(*record->slot);
}

AnyHandle AssetCache::request(TypeId type, std::string_view spelling, const LoadOptions& options,
                              std::source_location where) {
    const std::string path = mounts_.from_root(spelling);
    const Lock lock(mutex_);
    AnyHandle handle = find_or_start(type, path, options.settings, {.priority = options.priority}, 1, where);
    AssetRecord& record = *HandleAccess::record(handle);
    if (options.settings.empty()) holds_->remember(record, spelling);
    name_variant(record, nullptr);
    note_spelling(record, path);
    // Until now only loaders had asked, and they answer for what they ask.
    if (!std::exchange(record.asked_by_game, true) && record.slot->failed && !record.job && record.dependents.empty()) {
        log(LogLevel::error, record.error->message);
    }
    return handle;
}

AnyHandle AssetCache::request_dependency(Job& parent, TypeId type, std::string path, const LoadOptions& options,
                                         bool required, std::source_location where) {
    const Lock lock(mutex_);
    // A load that was called off starts no others.
    if (parent.record == nullptr) return {};
    if (!chain_may_fit(parent.depth, 2)) {
        parent.too_deep = true;
        return {};
    }
    // A priority left at its default says nothing, so it does not lift the dependencies of a low one.
    const int priority =
        options.priority != 0 ? std::max(options.priority, parent.turn.priority) : parent.turn.priority;
    AnyHandle handle =
        find_or_start(type, path, options.settings, {parent.turn.rank, priority}, parent.depth + 1, where);
    parent.dependencies.push_back({handle, std::move(path), required});
    name_variant(*HandleAccess::record(handle), &parent);
    return handle;
}

void AssetCache::note_spelling(AssetRecord& record, const std::string& path) {
    auto& [first, second] = record.asked_as;
    if (first.empty()) {
        first = path;
    } else if (first != path && (second.empty() || !path.starts_with(record.file))) {
        second = path;
    }
    warn_of_case(record);
}

void AssetCache::warn_of_case(AssetRecord& record) {
    for (const std::string& asked : record.asked_as) {
        if (record.warned_of_case || asked.empty() || asked.starts_with(record.file)) continue;
        record.warned_of_case = true;
        log(LogLevel::warning, miscased(asked, record.file).message);
    }
}

AnyHandle AssetCache::insert(TypeId type, std::string_view name, Erased value, void (*replace)(void*, void*),
                             std::size_t size_bytes, std::source_location where) {
    std::string path = mounts_.from_root(name);
    if (path.empty() || refuse_path(path)) {
        stop({"Assets::insert: \"", name, "\" is not a path inside the mounts. Give a name like \"made/noise\"."});
    }
    OwnerLock lock = lock_as_owner("insert");
    AssetRecord* found = records_.find(type, fold_case(path), {});
    AssetRecord& record = found != nullptr ? *found : add_record(type, std::move(path), {}, where);
    AnyHandle handle = HandleAccess::hold(*record.slot);
    if (Erased old = record.object) {
        lock.unlock();
        replace(old.get(), value.get());
        value = std::move(old);
        lock.lock();
    }
    call_off(record);
    record.watches.reset();
    record.file.clear();
    record.files_read.clear();
    record.warnings.clear();
    record.height = 1;
    record.lacks_loader = record.cut_short = false;
    record.slot->quiet = true;
    set_edges(record, {}, {});
    store_value(record, std::move(value), size_bytes);
    release_waiters(record);
    run_errands(lock);
    return handle;
}

void AssetCache::set_fallback(TypeId type, Erased value) {
    OwnerLock lock = lock_as_owner("set_fallback");
    Fallback& fallback = fallbacks_[type];
    *fallback.address = value.get();
    discard(std::exchange(fallback.value, std::move(value)));
    run_errands(lock);
}

AnyHandle AssetCache::find(AssetId id) {
    const Lock lock(mutex_);
    AssetRecord* record = records_.find(id);
    if (record == nullptr) return {};
    if (record->job) hurry(*record, {.priority = record->job->turn.priority});
    return HandleAccess::hold(*record->slot);
}

}  // namespace kitloft::detail
