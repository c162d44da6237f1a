#pragma once

#include <kitloft/ecs/world.hpp>
#include <kitloft/stream/components.hpp>

namespace kitloft::detail {

/// Whether it is one of streaming's own entities, which hold what a region remembers and those on their way in or out.
/// The only others that are asleep and have no parent are those that keep their id.
[[nodiscard]] inline bool is_region_bookkeeping(const World& world, Entity entity) noexcept {
    return !world.parent(entity) && is_asleep(world, entity) && !world.has<KeepsId>(entity);
}

/// Its parent, unless that is bookkeeping.
[[nodiscard]] inline Entity shown_parent(const World& world, Entity entity) noexcept {
    const Entity parent = world.parent(entity);
    return parent && is_region_bookkeeping(world, parent) ? Entity{} : parent;
}

}  // namespace kitloft::detail
