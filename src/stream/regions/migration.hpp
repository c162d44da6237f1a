#pragma once

#include <cstdint>
#include <vector>

#include "stream/regions/anchors.hpp"
#include "stream/regions/holder_index.hpp"

namespace kitloft::detail {

/// Gives each `Streamed` entity that has left its region, or has none, to the region that it is in. Returns the regions
/// that were not awake, and so now have arrivals.
[[nodiscard]] std::vector<std::uint64_t> migrate_entities(World& world, const WorldLayout& layout,
                                                          const Anchors& anchors, HolderIndex& holders);

}  // namespace kitloft::detail
