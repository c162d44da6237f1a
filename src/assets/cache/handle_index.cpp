#include "assets/cache/handle_index.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace kitloft::detail {

void HandleIndex::give_slot(AssetRecord& record) {
    const std::lock_guard lock(mutex_);
    if (record.id.index / slab_size == slabs_.size()) slabs_.push_back(std::make_unique<Slab>());
    record.slot = std::construct_at(&slot_at(record.id.index));
    record.slot->id = record.id;
    record.slot->type = record.type;
    record.slot->path = record.path.c_str();
    record.slot->record = &record;
}

bool HandleIndex::has_spelling(const AssetRecord& record, std::string_view spelling) noexcept {
    return std::ranges::find(record.spellings, spelling) != record.spellings.end();
}

void HandleIndex::remember(AssetRecord& record, std::string_view spelling) {
    // Further spellings still work, through the cache, and cannot make a record grow without end.
    constexpr std::ptrdiff_t most_spellings = 8;

    const std::lock_guard lock(mutex_);
    if (std::ranges::distance(record.spellings) == most_spellings || has_spelling(record, spelling)) return;
    record.spellings.emplace_front(spelling);
    by_spelling_.insert(hash_of(record.type, spelling), record.id.index);
    HotSlot& slot = *record.slot;
    if (slot.spelling_size == 0 && spelling.size() <= slot.spelling.size()) {
        slot.spelling_size = static_cast<std::uint8_t>(spelling.copy(slot.spelling.data(), spelling.size()));
    }
}

HandleIndex::Counts HandleIndex::counts() noexcept {
    const std::lock_guard lock(mutex_);
    return counts_;
}

TypeId HandleIndex::make_type(std::string_view name) {
    const std::lock_guard lock(mutex_);
    MadeType& made = made_types_.emplace_front(MadeType{std::string{name}, {}});
    // The hash differs from that of a C++ type of this name, which another binary would take for the same.
    made.info = {made.name, ~hash_type_name(name), &this_binary};
    return TypeId{made.info};
}

std::weak_ptr<std::size_t> HandleIndex::add_copy(AssetRecord& record, std::size_t size_bytes) {
    const std::lock_guard lock(mutex_);
    if (!record.device_bytes) record.device_bytes = std::make_shared<std::size_t>(0);
    *record.device_bytes += size_bytes;
    device_bytes_ += size_bytes;
    return record.device_bytes;
}

void HandleIndex::remove_copy(const std::weak_ptr<std::size_t>& account, std::size_t size_bytes) noexcept {
    const std::lock_guard lock(mutex_);
    if (const std::shared_ptr<std::size_t> bytes = account.lock()) {
        *bytes -= size_bytes;
        device_bytes_ -= size_bytes;
    }
}

void HandleIndex::forget_copies(AssetRecord& record) noexcept {
    const std::lock_guard lock(mutex_);
    if (record.device_bytes) device_bytes_ -= *std::exchange(record.device_bytes, nullptr);
}

std::size_t HandleIndex::device_bytes(const AssetRecord& record) noexcept {
    const std::lock_guard lock(mutex_);
    return record.device_bytes ? *record.device_bytes : 0;
}

void HandleIndex::release_last(AssetRecord& record) noexcept {
    HandleIndex& index = *record.index;
    {
        const std::lock_guard lock(index.mutex_);
        if (record.slot->handles.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
        if (!record.outlives_cache) {
            index.unlink(record);
            index.append(record);
            return;
        }
    }
    delete &record;
}

void HandleIndex::add_to_lru(AssetRecord& record) noexcept {
    const std::lock_guard lock(mutex_);
    if (record.lru == &list_for(record)) {
        weigh(record);
        return;
    }
    unlink(record);
    if (!record.held()) append(record);
}

AssetRecord* HandleIndex::pop_oldest() noexcept {
    const std::lock_guard lock(mutex_);
    return pop(others_);
}

AssetRecord* HandleIndex::pop_any() noexcept {
    const std::lock_guard lock(mutex_);
    AssetRecord* record = pop(others_);
    return record != nullptr ? record : pop(failures_);
}

AssetRecord* HandleIndex::pop_excess(std::size_t failure_limit_bytes, std::size_t other_limit_bytes) noexcept {
    const std::lock_guard lock(mutex_);
    for (const auto& [list, limit_bytes] :
         {std::pair{&failures_, failure_limit_bytes}, {&others_, other_limit_bytes}}) {
        while (list->bookkeeping_bytes > limit_bytes && list->oldest != list->newest) {
            AssetRecord& record = *list->oldest;
            unlink(record);
            if (!record.held()) return &record;
        }
    }
    return nullptr;
}

bool HandleIndex::lru_empty() noexcept {
    const std::lock_guard lock(mutex_);
    return others_.oldest == nullptr;
}

AssetRecords HandleIndex::oldest_totalling(std::size_t size_bytes) {
    AssetRecords records;
    const std::lock_guard lock(mutex_);
    for (AssetRecord* next = others_.oldest; next != nullptr && size_bytes > 0;) {
        AssetRecord& record = *std::exchange(next, next->newer);
        if (record.held()) {
            unlink(record);
        } else {
            records.push_back(&record);
            size_bytes -= std::min<std::size_t>(size_bytes, record.slot->size_bytes);
            if (record.device_bytes) size_bytes -= std::min(size_bytes, *record.device_bytes);
        }
    }
    return records;
}

bool HandleIndex::remove_if_unheld(AssetRecord& record) noexcept {
    const std::lock_guard lock(mutex_);
    if (record.held()) return false;
    forget(record);
    return true;
}

void HandleIndex::delete_when_unheld(std::unique_ptr<AssetRecord> record) noexcept {
    const std::lock_guard lock(mutex_);
    forget(*record);
    if (record->held()) record.release()->outlives_cache = true;
}

void HandleIndex::forget(AssetRecord& record) noexcept {
    unlink(record);
    for (const std::string& spelling : record.spellings) {
        by_spelling_.erase(hash_of(record.type, spelling), record.id.index);
    }
}

void HandleIndex::append(AssetRecord& record) noexcept {
    LruList& list = list_for(record);
    record.lru = &list;
    record.older = list.newest;
    record.newer = nullptr;
    (list.newest != nullptr ? list.newest->newer : list.oldest) = &record;
    list.newest = &record;
    weigh(record);
}

AssetRecord* HandleIndex::pop(LruList& list) noexcept {
    while (AssetRecord* record = list.oldest) {
        unlink(*record);
        if (!record->held()) return record;
    }
    return nullptr;
}

void HandleIndex::weigh(AssetRecord& record) noexcept {
    record.lru->bookkeeping_bytes -= std::exchange(record.listed_bytes, record.bookkeeping_bytes.load());
    record.lru->bookkeeping_bytes += record.listed_bytes;
}

void HandleIndex::unlink(AssetRecord& record) noexcept {
    LruList* list = std::exchange(record.lru, nullptr);
    if (list == nullptr) return;
    list->bookkeeping_bytes -= std::exchange(record.listed_bytes, 0);
    (record.older != nullptr ? record.older->newer : list->oldest) = record.newer;
    (record.newer != nullptr ? record.newer->older : list->newest) = record.older;
}

}  // namespace kitloft::detail
