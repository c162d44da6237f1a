#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <mutex>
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
        AssetRecord* record = table_[place_of(hash, type, spelling)].record;
        if (record == nullptr || !record->quiet.load(std::memory_order_relaxed)) return {};
        ++counts_.hits;
        counts_.saved_bytes += record->size_bytes.load(std::memory_order_relaxed);
        return HandleAccess::hold(*record);
    }

    void remember(AssetRecord& record, std::string_view spelling);
    [[nodiscard]] Counts counts() noexcept;

    /// Drops what may be a record's last handle.
    static void release_last(AssetRecord& record) noexcept;

    /// Puts an unheld record in the order, unless it is there.
    void offer(AssetRecord& record) noexcept;
    /// Takes the record that has been unheld for longest out of the order. Null if there is none.
    [[nodiscard]] AssetRecord* take_oldest() noexcept;
    [[nodiscard]] bool has_offers() noexcept;

    /// Forgets a record if it is unheld, so that it can be deleted.
    [[nodiscard]] bool retire(AssetRecord& record) noexcept;
    /// For shutdown: deletes the record now if it is unheld, and otherwise with its last handle.
    void abandon(std::unique_ptr<AssetRecord> record) noexcept;

private:
    struct Entry {
        AssetRecord* record = nullptr;
        const char* text = nullptr;
        std::uint32_t size = 0;
        std::uint32_t hash = 0;
    };

    static std::uint32_t hash_of(TypeId type, std::string_view text) noexcept {
        constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
        std::uint64_t hash = type.hash() + text.size();
        const auto absorb = [&hash](std::uint64_t word) {
            hash = (hash ^ word) * odd;
            hash ^= hash >> 32U;
        };
        std::uint64_t word = 0;
        if (text.size() < sizeof word) {
            for (const char letter : text) word = word << 8U | static_cast<unsigned char>(letter);
        } else {
            for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
                std::memcpy(&word, text.data() + at, sizeof word);
                absorb(word);
            }
            std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
        }
        absorb(word);
        return static_cast<std::uint32_t>(hash * odd >> 32U);
    }

    /// The entry for this spelling, or the free one where it would go.
    [[nodiscard]] std::size_t place_of(std::uint32_t hash, TypeId type, std::string_view text) const noexcept {
        for (std::size_t place = hash & mask_;; place = (place + 1) & mask_) {
            const Entry& entry = table_[place];
            if (entry.record == nullptr || (entry.hash == hash && entry.record->type == type &&
                                            std::string_view{entry.text, entry.size} == text)) {
                return place;
            }
        }
    }

    void grow();
    void erase(std::size_t place) noexcept;
    void forget(AssetRecord& record) noexcept;
    void append(AssetRecord& record) noexcept;
    void unlink(AssetRecord& record) noexcept;

    SpinLock lock_;
    Counts counts_;
    std::vector<Entry> table_ = std::vector<Entry>(16);  // Open addressing; never more than half full.
    std::size_t mask_ = 15;
    std::size_t used_ = 0;
    AssetRecord* oldest_ = nullptr;  // A record that is held again stays in the order until it is met.
    AssetRecord* newest_ = nullptr;
};

}  // namespace kitloft::detail
