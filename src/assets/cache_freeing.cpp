// How assets go: for the budget, on request, with their loaders, and at shutdown.

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "assets/cache.hpp"
#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

/// Orders records so that an asset's destructor can still read its dependencies.
void put_dependents_first(std::vector<AssetRecord*>& records) {
    std::ranges::sort(records, std::ranges::greater{},
                      [](const AssetRecord* record) { return std::tie(record->height, record->stored_at); });
}

std::vector<AssetId> ids_of(const std::vector<AssetRecord*>& records) {
    std::vector<AssetId> ids(records.size());
    std::ranges::transform(records, ids.begin(), [](const AssetRecord* record) { return record->id; });
    return ids;
}

}  // namespace

void AssetCache::set_budget_bytes(std::size_t budget_bytes) {
    const Lock lock(mutex_);
    budget_bytes_ = budget_bytes;
}

std::size_t AssetCache::budget_bytes() {
    const Lock lock(mutex_);
    return budget_bytes_;
}

/// A budget of 0 has no room even for assets that count as nothing.
bool AssetCache::has_room(std::size_t size_bytes) const noexcept {
    return budget_bytes_ != 0 && size_bytes <= budget_bytes_ && stats_.resident_bytes <= budget_bytes_ - size_bytes;
}

/// False if this much more would not fit even with all freed that nobody holds. A handle in an asset's value cannot be
/// told from one in the game, so a dependency counts as freed with the last asset that depends on it.
bool AssetCache::may_make_room(std::size_t size_bytes) {
    if (size_bytes > budget_bytes_) return false;
    if (size_bytes == 0 || has_room(size_bytes)) return true;
    std::size_t lacking = stats_.resident_bytes - (budget_bytes_ - size_bytes);
    std::vector<AssetRecord*> going = holds_->oldest_worth(lacking);
    std::unordered_map<AssetRecord*, std::set<AssetId>> let_go_by;
    for (std::size_t next = 0; next < going.size() && lacking > 0; ++next) {
        const AssetRecord& record = *going[next];
        lacking -= std::min<std::size_t>(lacking, record.slot->size_bytes);
        for (const AnyHandle& dependency : record.dependencies) {
            AssetRecord* needed = HandleAccess::record(dependency);
            std::set<AssetId>& gone = let_go_by[needed];
            if (gone.insert(record.id).second && gone.size() == needed->dependents.size()) going.push_back(needed);
        }
    }
    return lacking == 0;
}

/// Frees unheld assets, oldest first, until this much more would fit. If it cannot, unheld loads are cancelled too.
bool AssetCache::make_room(Lock& lock, std::size_t size_bytes) {
    run_errands(lock);
    if (!may_make_room(size_bytes)) return false;
    std::vector<AssetId> loads;
    while (!has_room(size_bytes)) {
        if (AssetRecord* oldest = holds_->take_oldest()) {
            // A job in a step is judged when that ends, and a failure costs nothing to remember.
            const Job* job = oldest->job.get();
            if (job != nullptr && (job->stage == Job::Stage::decoding || job->stage == Job::Stage::finishing)) continue;
            if (oldest->object) {
                free_if_unheld(*oldest);
            } else if (job != nullptr && !oldest->job->reader.report().failure) {
                loads.push_back(oldest->id);
            }
        } else if (size_bytes == 0 && !loads.empty()) {
            if (AssetRecord* load = records_.find(loads.back())) free_if_unheld(*load);
            loads.pop_back();
        } else {
            return false;
        }
        run_errands(lock);
    }
    return true;
}

void AssetCache::drop_value(AssetRecord& record) {
    count(record, false);
    record.slot->value = nullptr;
    record.slot->size_bytes = 0;
    record.slot->failed = false;
    if (!record.object) return;
    discard(std::move(record.object));
    announce(AssetEventKind::freed, record);
}

bool AssetCache::free_if_unheld(AssetRecord& record) {
    if (!holds_->retire(record)) return false;
    const bool unread = record.job && (record.job->stage == Job::Stage::queued || record.job->skipped);
    if (record.object || record.slot->failed || !unread) note_move(AssetMove::Kind::freed, record);
    call_off(record);
    drop_value(record);
    set_edges(record, {}, {});
    discard(records_.remove(record));
    return true;
}

void AssetCache::free_unheld(Lock& lock) {
    run_errands(lock);
    for (AssetRecord* record : records_.all()) holds_->offer(*record);
    while (AssetRecord* oldest = holds_->take_oldest()) {
        free_if_unheld(*oldest);
        run_errands(lock);
    }
}

std::size_t AssetCache::free_unused() {
    OwnerLock lock = lock_as_owner("free_unused");
    run_update_hooks(lock);
    const std::size_t before = stats_.resident_bytes;
    if (!play_tape(lock)) free_unheld(lock);
    return before - std::min(before, stats_.resident_bytes);
}

/// Destroys an asset's value though it is held, and leaves it failed.
void AssetCache::strand(AssetRecord& record, const Error& reason) {
    call_off(record);
    drop_value(record);
    set_edges(record, {}, {});
    record.error = std::make_unique<Error>(with_place(record.path, reason));
    record.slot->failed = true;
    count(record, true);
    record.watches.reset();
    record.height = 1;
    record.lacks_loader = true;
    record.cut_short = false;
    record.slot->quiet = true;
    release_waiters(record);
}

std::uint64_t AssetCache::add_guard(TypeId type) {
    const Lock lock(mutex_);
    return newest_guards_[type] = ++last_number_;
}

bool AssetCache::is_newest_guard(TypeId type, std::uint64_t number) {
    const Lock lock(mutex_);
    return newest_guards_[type] == number;
}

void AssetCache::remove_loaders(TypeId type) {
    if (const Lock lock(mutex_); closing_) return;
    OwnerLock lock = lock_as_owner("remove_loaders");
    auto removed = std::make_shared<LoaderSet::Loaders>(loaders_.remove(type));
    progressed_.wait(lock, [&] {
        return std::ranges::none_of(decoding_, [&](const std::shared_ptr<Job>& job) { return job->type == type; });
    });
    std::vector<AssetRecord*> records = records_.all();
    std::erase_if(records, [&](const AssetRecord* record) { return record->type != type; });
    put_dependents_first(records);
    const Error reason{"the loaders of " + std::string{type.name()} + " were removed", ErrorCode::cancelled};
    for (const AssetId id : ids_of(records)) {
        AssetRecord* record = records_.find(id);
        if (record != nullptr && !free_if_unheld(*record)) strand(*record, reason);
        run_errands(lock);
    }
    Fallback& fallback = fallbacks_[type];
    *fallback.address = nullptr;
    discard(std::move(fallback.value));
    discard(std::move(removed));
    run_errands(lock);
}

void AssetCache::shut_down() {
    Lock lock(mutex_);
    closing_ = true;
    owner_ = std::this_thread::get_id();
    lock.unlock();
    pool_.reset();
    lock.lock();

    for (AssetRecord* record : records_.all()) call_off(*record);
    free_unheld(lock);
    std::vector<AssetRecord*> records = records_.all();
    put_dependents_first(records);
    const Error reason{"its Assets has been destroyed", ErrorCode::cancelled};
    for (const AssetId id : ids_of(records)) {
        if (AssetRecord* record = records_.find(id)) strand(*record, reason);
        run_errands(lock);
    }
    for (auto& [type, fallback] : fallbacks_) {
        *fallback.address = nullptr;
        discard(std::move(fallback.value));
    }
    discard(std::make_shared<LoaderSet::Loaders>(loaders_.remove_all()));
    run_errands(lock);

    // Destructors and subscribers may have asked for more meanwhile.
    for (AssetRecord* record : records_.all()) strand(*record, reason);
    run_errands(lock);
    for (AssetRecord* record : records_.all()) holds_->abandon(records_.remove(*record));
}

}  // namespace kitloft::detail
