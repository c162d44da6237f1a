#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/record.hpp"

namespace kitloft::detail {

/// Owns the records, gives them their ids, and finds them by id or by identity.
class RecordTable {
public:
    AssetRecord& add(std::unique_ptr<AssetRecord> record) {
        if (free_.empty()) {
            free_.push_back(end_index());
            places_.emplace_back();
        }
        Place& place = places_[free_.back()];
        record->id = {free_.back(), ++place.generation};
        free_.pop_back();
        by_key_.emplace(record->key, record.get());
        place.record = std::move(record);
        return *place.record;
    }

    [[nodiscard]] std::unique_ptr<AssetRecord> remove(AssetRecord& record) {
        auto entry = by_key_.equal_range(record.key).first;
        while (entry->second != &record) ++entry;
        by_key_.erase(entry);
        // An index whose generations have run out is not used again.
        if (record.id.generation != UINT32_MAX) free_.push_back(record.id.index);
        return std::move(places_[record.id.index].record);
    }

    [[nodiscard]] AssetRecord* find(AssetId id) const noexcept {
        return id.index < places_.size() && places_[id.index].generation == id.generation ? at(id.index) : nullptr;
    }

    [[nodiscard]] AssetRecord* find(TypeId type, std::string_view key, const AssetSettings& settings) const {
        return find_if(key,
                       [&](const AssetRecord& record) { return record.type == type && record.settings == settings; });
    }

    template <class Fits>
    [[nodiscard]] AssetRecord* find_if(std::string_view key, const Fits& fits) const {
        for (auto [entry, last] = by_key_.equal_range(key); entry != last; ++entry) {
            if (fits(*entry->second)) return entry->second;
        }
        return nullptr;
    }

    /// Null where the index is free.
    [[nodiscard]] AssetRecord* at(std::uint32_t index) const noexcept { return places_[index].record.get(); }
    [[nodiscard]] std::uint32_t end_index() const noexcept { return static_cast<std::uint32_t>(places_.size()); }

    [[nodiscard]] std::vector<AssetRecord*> all() const {
        std::vector<AssetRecord*> records;
        records.reserve(by_key_.size());
        for (const Place& place : places_) {
            if (place.record) records.push_back(place.record.get());
        }
        return records;
    }

private:
    struct Place {
        std::unique_ptr<AssetRecord> record;
        std::uint32_t generation = 0;
    };

    std::vector<Place> places_;
    std::vector<std::uint32_t> free_;
    std::unordered_multimap<std::string_view, AssetRecord*> by_key_;
};

}  // namespace kitloft::detail
