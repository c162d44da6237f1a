#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <kitloft/reflect/deltas.hpp>

#include "reflect/transfer/archetype_estimate.hpp"
#include "reflect/transfer/state_changes.hpp"
#include "reflect/transfer/world_edit.hpp"

namespace kitloft::detail {

/// All of a delta, read and checked, but not yet applied.
struct DecodedDelta {
    StateChanges changes;
    StateTotals totals;  ///< Of the state that it leads to.
    std::vector<std::uint64_t> spawned;
    WorldEdit edit;                ///< Its entities are `placeholder`s.
    ArchetypeEstimate archetypes;  ///< Those that no earlier delta has led to.
};

/// Reads a delta that should start from `state` into `into`, which must be new. `archetypes` has those that earlier
/// deltas have led to.
Result<void> read_delta(std::string_view delta, const CapturedState& state, const ArchetypeEstimate& archetypes,
                        const HandleLoader& loader, const ApplyDeltaOptions& options, DecodedDelta& into);

}  // namespace kitloft::detail
