#pragma once

// Moves entities in and out of a region's holder, which disables and enables each with its descendants.

#include "stream/region_memory.hpp"
#include "stream/regions/layout.hpp"

namespace kitloft::detail {

[[nodiscard]] Entity spawn_holder(World& world, const RegionPlace& place);
/// Notes where the region is. What its entities have must be in step with that.
void set_place(RegionMemory& memory, const RegionPlace& place);

/// Takes in every entity of an awake region that is not in an anchor's tree, and starts `RegionPhase::recording`.
void take_in_own(World& world, Entity holder);
/// Sets aside an entity that has walked into a region that is not awake.
void add_arrival(World& world, Entity holder, const RegionPlace& place, Entity entity);
[[nodiscard]] bool has_arrivals(const World& world, Entity holder) noexcept;
/// Takes in the arrivals of a region that is asleep, and starts `RegionPhase::recording`.
void take_in_arrivals(World& world, Entity holder);
/// Lets out its entities and its arrivals, and starts `RegionPhase::awake`.
void let_out(World& world, Entity holder);

}  // namespace kitloft::detail
