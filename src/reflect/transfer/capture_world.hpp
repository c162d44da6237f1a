#pragma once

#include <kitloft/reflect/deltas.hpp>

#include "reflect/transfer/captured_state.hpp"
#include "reflect/transfer/network_ids.hpp"

namespace kitloft::detail {

/// Fills `into`, which has only its schema. Issues ids to the chosen entities, and to others that those refer to.
Result<void> capture_world(const World& world, const CaptureOptions& options, NetworkIds& ids, CapturedState& into);

}  // namespace kitloft::detail
