#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace kitloft::detail::inline drawing {

/// Numbers addresses in the order they are first met. It is asked once for each sprite, and emptied every frame, which
/// a node-based map does several times slower and with an allocation for each key.
class PointerIndex {
public:
    /// The number of `key`, which must not be null. A new key gets the count of those before it.
    std::uint32_t number(const void* key) { return number(reinterpret_cast<std::uintptr_t>(key)); }
    /// The same for a key that is any number but 0.
    std::uint32_t number(std::uintptr_t key) {
        Slot& slot = find(key);
        if (slot.key != 0) return slot.number;
        slot = {key, count_++};
        if (std::size_t{count_} * 4 > slots_.size()) grow();
        return count_ - 1;
    }

    void clear() noexcept {
        std::ranges::fill(slots_, Slot{});
        count_ = 0;
    }

private:
    struct Slot {
        std::uintptr_t key = 0;
        std::uint32_t number = 0;
    };

    Slot& find(std::uintptr_t key) noexcept {
        const std::size_t mask = slots_.size() - 1;
        const std::uint64_t mixed = std::uint64_t{key} * 0x9E3779B97F4A7C15U;
        auto at = static_cast<std::size_t>(mixed >> 32) & mask;
        while (slots_[at].key != key && slots_[at].key != 0) at = (at + 1) & mask;
        return slots_[at];
    }

    void grow() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
            if (slot.key != 0) find(slot.key) = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::uint32_t count_ = 0;
};

}  // namespace kitloft::detail::inline drawing
