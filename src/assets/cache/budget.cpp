#include "assets/cache/budget.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "assets/jobs/job.hpp"

namespace kitloft::detail {

bool AssetBudget::worth_reading_unheld() const noexcept {
    return limit_bytes_ != 0 && (has_room(1) || !store_.index().lru_empty());
}

bool AssetBudget::could_make_room(std::size_t size_bytes) const {
    if (size_bytes > limit_bytes_) return false;
    if (size_bytes == 0 || has_room(size_bytes)) return true;
    const std::size_t allowed = limit_bytes_ - size_bytes;
    std::size_t lacking = std::max(store_.used_bytes(), allowed) - allowed;
    AssetRecords evicted = store_.index().oldest_totalling(lacking);
    // A handle in an asset's value cannot be told from one in the game, so a dependency counts as freed with the last
    // asset that depends on it.
    std::unordered_map<AssetRecord*, std::set<AssetId>> released_by;
    for (std::size_t next = 0; next < evicted.size() && lacking > 0; ++next) {
        const AssetRecord& record = *evicted[next];
        lacking -= std::min<std::size_t>(lacking, record.slot->size_bytes);
        lacking -= std::min(lacking, store_.index().device_bytes(record));
        for (const AnyHandle& dependency : record.dependencies) {
            AssetRecord* needed = HandleAccess::record(dependency);
            std::set<AssetId>& gone = released_by[needed];
            if (gone.insert(record.id).second && gone.size() == needed->dependents.size()) evicted.push_back(needed);
        }
    }
    return lacking == 0;
}

AssetRecord* AssetBudget::next_to_evict(Eviction& eviction) {
    while (!has_room(eviction.size_bytes)) {
        if (AssetRecord* oldest = store_.index().pop_oldest()) {
            // A job in a step returns to the list when the step ends, and a failure counts for no bytes.
            const Job* job = oldest->job.get();
            if (job != nullptr && (job->stage == Job::Stage::decoding || job->stage == Job::Stage::finishing)) continue;
            if (oldest->object) return oldest;
            if (job != nullptr && !job->reader.report().failure) eviction.loads.push_back(oldest->id);
        } else if (eviction.size_bytes == 0 && !eviction.loads.empty()) {
            AssetRecord* load = store_.records().find(eviction.loads.back());
            eviction.loads.pop_back();
            if (load != nullptr) return load;
        } else {
            break;
        }
    }
    return nullptr;
}

AssetRecord* AssetBudget::next_excess_record() {
    constexpr std::size_t for_failures = std::size_t{4} << 20U;
    constexpr std::size_t least_for_others = std::size_t{16} << 20U;
    while (AssetRecord* record = store_.index().pop_excess(for_failures, std::max(limit_bytes_, least_for_others))) {
        // One with a job returns to its list when that ends.
        if (!record->job) return record;
    }
    return nullptr;
}

}  // namespace kitloft::detail
