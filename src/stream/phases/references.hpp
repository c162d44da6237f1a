#pragma once

#include <kitloft/ecs/world.hpp>

#include "stream/memory/tracked_types.hpp"

namespace kitloft::detail {

/// Adds a `KeepsId`, unless the entity has one.
void keep_id(World& world, Entity entity);

/// Adds a `KeepsId` to each entity under `holder` that a described field outside refers to, or that has a relation with
/// an entity outside. Linear in those entities, and in the components and relations that can refer to one.
void keep_referenced_ids(World& world, Entity holder, const TrackedTypes& types);

}  // namespace kitloft::detail
