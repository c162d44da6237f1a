#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <forward_list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "assets/record.hpp"

namespace kitloft::detail {

/// For sections of a few instructions. Unlocking is a plain store, where a mutex needs a second atomic operation.
class SpinLock {
public:
    void lock() noexcept {
        while (locked_.exchange(true, std::memory_order_acquire)) {
            while (locked_.load(std::memory_order_relaxed)) std::this_thread::yield();
        }
    }
    void unlock() noexcept { locked_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> locked_{false};
};

/// Where handles begin and end without the cache's mutex: a table from a path, exactly as spelled, to its record, and
/// the order in which records lost their last handle. Records share it, so it outlasts the cache if a handle does.
class Holds {
public:
    struct Counts {
        std::size_t hits = 0;
        std::uint64_t saved_bytes = 0;
    };

    /// A handle to the quiet record that was asked for in just this way before, or an empty one.
    [[nodiscard]] AnyHandle find(TypeId type, std::string_view spelling) noexcept {
        const std::uint32_t hash = hash_of(type, spelling);
        const std::lock_guard lock(lock_);
        HotSlot* slot = slot_of(hash, type, spelling);
        if (slot == nullptr || !slot->quiet.load(std::memory_order_relaxed)) return {};
        ++counts_.hits;
        counts_.saved_bytes += slot->size_bytes.load(std::memory_order_relaxed);
        return HandleAccess::hold(*slot);
    }

    /// Gives a new record the slot that goes with its id.
    void give_slot(AssetRecord& record);
    void remember(AssetRecord& record, std::string_view spelling);
    [[nodiscard]] Counts counts() noexcept;

    /// A type made at run time. It is kept here since handles name it.
    [[nodiscard]] TypeId make_type(std::string_view name);

    /// Drops what may be a record's last handle.
    static void release_last(AssetRecord& record) noexcept;

    /// Puts an unheld record in the order, unless it is there.
    void offer(AssetRecord& record) noexcept;
    /// Takes the record that has been unheld for longest out of the order. Null if there is none.
    [[nodiscard]] AssetRecord* take_oldest() noexcept;
    [[nodiscard]] bool has_offers() noexcept;
    /// The unheld records, oldest first, as far as it takes for their sizes to add up to `size_bytes`.
    [[nodiscard]] std::vector<AssetRecord*> oldest_worth(std::size_t size_bytes);

    /// Forgets a record if it is unheld, so that it can be deleted.
    [[nodiscard]] bool retire(AssetRecord& record) noexcept;
    /// For shutdown: deletes the record now if it is unheld, and otherwise with its last handle.
    void abandon(std::unique_ptr<AssetRecord> record) noexcept;

private:
    static constexpr std::uint32_t no_index = UINT32_MAX;
    static constexpr std::uint32_t slab_size = 256;
    static constexpr std::size_t word_size = sizeof(std::uint64_t);

    struct Entry {
        std::uint32_t index = no_index;
        std::uint32_t hash = 0;
    };

    struct MadeType {
        std::string name;
        TypeInfo info;
    };

    static std::uint64_t word_at(std::string_view text, std::size_t at) noexcept {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + at, word_size);
        return word;
    }

    static std::uint32_t hash_of(TypeId type, std::string_view text) noexcept {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
        std::uint64_t hash = type.hash() + text.size();
        const auto absorb = [&hash](std::uint64_t word) {
            hash = (hash ^ word) * odd;
            hash ^= hash >> 32U;
        };
        if (text.size() < word_size) {
            for (const char letter : text) absorb(static_cast<unsigned char>(letter));
        } else {
            for (std::size_t at = 0; at + word_size < text.size(); at += word_size) absorb(word_at(text, at));
            absorb(word_at(text, text.size() - word_size));
        }
        return static_cast<std::uint32_t>(hash * odd >> 32U);
    }

    [[nodiscard]] HotSlot& slot_at(std::uint32_t index) const noexcept {
        return (*slabs_[index / slab_size])[index % slab_size];
    }

    [[nodiscard]] HotSlot* slot_of(std::uint32_t hash, TypeId type, std::string_view text) const noexcept {
        for (std::size_t place = hash & mask_; table_[place].index != no_index; place = (place + 1) & mask_) {
            if (table_[place].hash != hash) continue;
            HotSlot& slot = slot_at(table_[place].index);
            // So that the slot's two cache lines are fetched side by side.
            KITLOFT_PREFETCH(&slot.spelling.back());
            const std::string_view first{slot.spelling.data(), slot.spelling_size};
            if (slot.type == type && (same_words(first, text) || is_spelled(*slot.record, text))) return &slot;
        }
        return nullptr;
    }

    /// Equality without a call to `memcmp`. False for texts shorter than a word, which `is_spelled` then compares.
    static bool same_words(std::string_view a, std::string_view b) noexcept {
        if (a.size() != b.size() || b.size() < word_size) return false;
        std::uint64_t difference = word_at(a, b.size() - word_size) ^ word_at(b, b.size() - word_size);
        for (std::size_t at = 0; at + word_size < b.size(); at += word_size)
            difference |= word_at(a, at) ^ word_at(b, at);
        return difference == 0;
    }

    static bool is_spelled(const AssetRecord& record, std::string_view text) noexcept;
    void enter(Entry entry) noexcept;
    void grow();
    void erase(std::size_t place) noexcept;
    void forget(AssetRecord& record) noexcept;
    void append(AssetRecord& record) noexcept;
    void unlink(AssetRecord& record) noexcept;

    SpinLock lock_;
    Counts counts_;
    std::vector<Entry> table_ = std::vector<Entry>(16);  // Open addressing; never more than half full.
    std::vector<std::unique_ptr<std::array<HotSlot, slab_size>>> slabs_;
    std::size_t mask_ = 15;
    std::size_t used_ = 0;
    AssetRecord* oldest_ = nullptr;  // A record that is held again stays in the order until it is met.
    AssetRecord* newest_ = nullptr;
    std::forward_list<MadeType> made_types_;
};

}  // namespace kitloft::detail
