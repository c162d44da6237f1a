#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "reflect/transfer/captured_state.hpp"

namespace kitloft::detail {

/// The entities and lists that a delta replaces, kept beside the state until all of it has been checked.
struct StateChanges {
    std::map<std::uint64_t, CapturedEntity> entities;  ///< With those that are despawned.
    std::set<std::uint64_t> despawned;
    std::map<std::uint64_t, CapturedChildren> families;
    std::map<std::uint64_t, CapturedRelations> relations;

    /// What the totals of `state` would be after `move_into`.
    [[nodiscard]] StateTotals totals_in(const CapturedState& state) const noexcept;
    /// Allocates nothing, so it cannot stop half-way. `despawned` stays as it is.
    void move_into(CapturedState& state, StateTotals totals) noexcept;
};

}  // namespace kitloft::detail
