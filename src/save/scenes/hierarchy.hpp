#pragma once

// Changes to an instance's tree that leave the game's own entities in it unharmed.

#include <span>
#include <unordered_set>

#include <kitloft/ecs/world.hpp>

namespace kitloft::detail {

/// Despawns these entities and no others. Their other children go to the nearest ancestor that is left, and keep their
/// place in the world. Other entities lose their relations to them, even those that would despawn the source.
void despawn_only(World& world, std::span<const Entity> entities);

/// Puts some of `parent`'s children in the order of `wanted`, in the places that they have between them. Those that are
/// also in `newcomers` have no place yet, and follow the one before them.
void order_children(World& world, Entity parent, std::span<const Entity> wanted,
                    const std::unordered_set<Entity>& newcomers);

/// Deals the `DrawOrder` numbers of these entities, which each have one, out again so that they are drawn in this
/// order.
void order_drawing(World& world, std::span<const Entity> drawn);

}  // namespace kitloft::detail
