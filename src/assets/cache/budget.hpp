#pragma once

#include <cstddef>
#include <vector>

#include "assets/cache/store.hpp"

namespace kitloft::detail {

/// The memory budget and its eviction policy (LRU). It chooses what to evict, and the caller frees it.
class AssetBudget {
public:
    /// The state of one attempt to make room.
    struct Eviction {
        std::size_t size_bytes = 0;    ///< How much more must fit.
        std::vector<AssetId> loads{};  ///< Unheld loads that were passed over, oldest first.
    };

    AssetBudget(const AssetStore& store, std::size_t limit_bytes) noexcept : store_(store), limit_bytes_(limit_bytes) {}

    [[nodiscard]] std::size_t limit_bytes() const noexcept { return limit_bytes_; }
    void set_limit_bytes(std::size_t limit_bytes) noexcept { limit_bytes_ = limit_bytes; }

    /// Whether an unheld load has to fit in the budget. True unless set otherwise.
    [[nodiscard]] bool limits_loads() const noexcept { return limits_loads_; }
    void set_limits_loads(bool limits) noexcept { limits_loads_ = limits; }

    /// Whether this much more fits now. A budget of 0 has no room even for assets of size 0.
    [[nodiscard]] bool has_room(std::size_t size_bytes) const noexcept {
        return limit_bytes_ != 0 && size_bytes <= limit_bytes_ && store_.used_bytes() <= limit_bytes_ - size_bytes;
    }
    /// Whether an unheld load, whose size is not yet known, has any chance to fit.
    [[nodiscard]] bool worth_reading_unheld() const noexcept;
    /// False if this much more would not fit even after evicting all that is unheld.
    [[nodiscard]] bool could_make_room(std::size_t size_bytes) const;

    /// Returns the next record to free, or null once there is room or nothing is left. Unheld values go first, oldest
    /// first. If `size_bytes` is 0 and that is not enough, unheld loads follow, newest first.
    [[nodiscard]] AssetRecord* next_to_evict(Eviction& eviction);

    /// Failures and tiny assets count for little or nothing in the budget, yet their records take memory. Returns the
    /// next unheld one to free while there are too many, oldest first, and otherwise null.
    [[nodiscard]] AssetRecord* next_excess_record();

private:
    const AssetStore& store_;
    std::size_t limit_bytes_;
    bool limits_loads_ = true;
};

}  // namespace kitloft::detail
