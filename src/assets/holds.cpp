#include "assets/holds.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace kitloft::detail {

void Holds::give_slot(AssetRecord& record) {
    const std::lock_guard lock(lock_);
    if (record.id.index / slab_size == slabs_.size())
        slabs_.push_back(std::make_unique<std::array<HotSlot, slab_size>>());
    record.slot = std::construct_at(&slot_at(record.id.index));
    record.slot->id = record.id;
    record.slot->type = record.type;
    record.slot->path = record.path.c_str();
    record.slot->record = &record;
}

bool Holds::is_spelled(const AssetRecord& record, std::string_view text) noexcept {
    return std::ranges::find(record.spellings, text) != record.spellings.end();
}

void Holds::remember(AssetRecord& record, std::string_view spelling) {
    // Further spellings still work, by the slower way, and cannot make a record grow without end.
    constexpr std::ptrdiff_t most_spellings = 8;

    const std::uint32_t hash = hash_of(record.type, spelling);
    const std::lock_guard lock(lock_);
    if (std::distance(record.spellings.begin(), record.spellings.end()) == most_spellings) return;
    if (is_spelled(record, spelling)) return;
    if (2 * (used_ + 1) > table_.size()) grow();
    record.spellings.emplace_front(spelling);
    enter({record.id.index, hash});
    ++used_;
    HotSlot& slot = *record.slot;
    if (slot.spelling_size == 0 && spelling.size() <= slot.spelling.size()) {
        slot.spelling_size = static_cast<std::uint8_t>(spelling.copy(slot.spelling.data(), spelling.size()));
    }
}

void Holds::enter(Entry entry) noexcept {
    std::size_t place = entry.hash & mask_;
    while (table_[place].index != no_index) place = (place + 1) & mask_;
    table_[place] = entry;
}

void Holds::grow() {
    const std::vector<Entry> old = std::exchange(table_, std::vector<Entry>(2 * table_.size()));
    mask_ = table_.size() - 1;
    for (const Entry& entry : old) {
        if (entry.index != no_index) enter(entry);
    }
}

void Holds::erase(std::size_t place) noexcept {
    // Moves back each later entry of the run that the gap would hide from its search.
    for (std::size_t next = (place + 1) & mask_; table_[next].index != no_index; next = (next + 1) & mask_) {
        if (((next - table_[next].hash) & mask_) >= ((next - place) & mask_)) {
            table_[place] = table_[next];
            place = next;
        }
    }
    table_[place] = {};
    --used_;
}

Holds::Counts Holds::counts() noexcept {
    const std::lock_guard lock(lock_);
    return counts_;
}

TypeId Holds::make_type(std::string_view name) {
    const std::lock_guard lock(lock_);
    MadeType& made = made_types_.emplace_front(MadeType{std::string{name}, {}});
    // The hash differs from that of a C++ type of this name, which another binary would take for the same.
    made.info = {made.name, ~hash_type_name(name), &this_binary};
    return TypeId{made.info};
}

void Holds::release_last(AssetRecord& record) noexcept {
    Holds& holds = *record.holds;
    {
        const std::lock_guard lock(holds.lock_);
        if (record.slot->handles.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
        if (!record.orphan) {
            holds.unlink(record);
            holds.append(record);
            return;
        }
    }
    delete &record;
}

void Holds::offer(AssetRecord& record) noexcept {
    const std::lock_guard lock(lock_);
    if (!record.listed && !record.held()) append(record);
}

AssetRecord* Holds::take_oldest() noexcept {
    const std::lock_guard lock(lock_);
    while (AssetRecord* record = oldest_) {
        unlink(*record);
        if (!record->held()) return record;
    }
    return nullptr;
}

bool Holds::has_offers() noexcept {
    const std::lock_guard lock(lock_);
    return oldest_ != nullptr;
}

std::vector<AssetRecord*> Holds::oldest_worth(std::size_t size_bytes) {
    std::vector<AssetRecord*> records;
    const std::lock_guard lock(lock_);
    for (AssetRecord* next = oldest_; next != nullptr && size_bytes > 0;) {
        AssetRecord& record = *std::exchange(next, next->newer);
        if (record.held()) {
            unlink(record);
        } else {
            records.push_back(&record);
            size_bytes -= std::min<std::size_t>(size_bytes, record.slot->size_bytes);
        }
    }
    return records;
}

bool Holds::retire(AssetRecord& record) noexcept {
    const std::lock_guard lock(lock_);
    if (record.held()) return false;
    forget(record);
    return true;
}

void Holds::abandon(std::unique_ptr<AssetRecord> record) noexcept {
    const std::lock_guard lock(lock_);
    forget(*record);
    if (record->held()) record.release()->orphan = true;
}

void Holds::forget(AssetRecord& record) noexcept {
    unlink(record);
    for (const std::string& spelling : record.spellings) {
        const std::uint32_t hash = hash_of(record.type, spelling);
        std::size_t place = hash & mask_;
        while (table_[place].index != record.id.index || table_[place].hash != hash) place = (place + 1) & mask_;
        erase(place);
    }
}

void Holds::append(AssetRecord& record) noexcept {
    record.listed = true;
    record.older = newest_;
    record.newer = nullptr;
    (newest_ != nullptr ? newest_->newer : oldest_) = &record;
    newest_ = &record;
}

void Holds::unlink(AssetRecord& record) noexcept {
    if (!std::exchange(record.listed, false)) return;
    (record.older != nullptr ? record.older->newer : oldest_) = record.newer;
    (record.newer != nullptr ? record.newer->older : newest_) = record.older;
}

}  // namespace kitloft::detail
