#include "stream/phases/holder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "stream/regions/anchors.hpp"

namespace kitloft::detail {
namespace {

Entity spawn_sleeper(World& world, Entity region) {
    const Entity sleeper = world.spawn();
    world.set_enabled(sleeper, false);
    world.add(sleeper, Sleeper{region ? region : sleeper});
    return sleeper;
}

void move_children(World& world, Entity from, Entity to) {
    for (const Entity child : world.children(from)) world.set_parent(child, to);
}

/// Leaves the region with no parent of arrivals.
void move_arrivals(World& world, Entity holder, Entity to) {
    const auto* memory = world.find<const RegionMemory>(holder);
    const Entity arrivals = memory != nullptr ? memory->arrivals : Entity{};
    if (!arrivals) return;
    move_children(world, arrivals, to);
    world.despawn(arrivals);
    if (auto* still = world.find<RegionMemory>(holder)) still->arrivals = {};
}

}  // namespace

Entity spawn_holder(World& world, const RegionPlace& place) {
    const Entity holder = spawn_sleeper(world, {});
    RegionMemory memory{.name = place.name};
    set_place(memory, place);
    world.add(holder, std::move(memory));
    return holder;
}

void set_place(RegionMemory& memory, const RegionPlace& place) {
    memory.position = place.position;
    memory.bounds = place.bounds;
    memory.depth = place.depth;
}

void take_in_own(World& world, Entity holder) {
    const std::vector<Entity> anchored = roots_of_anchors(world);
    std::vector<Entity> own;
    std::as_const(world).query<const Streamed>().include_disabled().each([&](Entity entity, const Streamed& streamed) {
        if (StreamedAccess::holder(streamed) == holder && !world.parent(entity) &&
            !std::ranges::binary_search(anchored, entity))
            own.push_back(entity);
    });
    for (const Entity entity : own) world.set_parent(entity, holder);
    // Last, so that it is still awake if an observer throws.
    if (auto* memory = world.find<RegionMemory>(holder)) memory->phase = RegionPhase::recording;
}

void add_arrival(World& world, Entity holder, const RegionPlace& place, Entity entity) {
    // The region may have been moved since it slept, and its next record has coordinates of today.
    if (auto& memory = world.get<RegionMemory>(holder); memory.contents == 0 && memory.phase != RegionPhase::spawning)
        set_place(memory, place);
    Entity arrivals = world.get<const RegionMemory>(holder).arrivals;
    if (!world.alive(arrivals)) {
        arrivals = spawn_sleeper(world, holder);
        world.get<RegionMemory>(holder).arrivals = arrivals;
    }
    StreamedAccess::holder(world.get<Streamed>(entity)) = holder;
    world.set_parent(entity, arrivals);
}

bool has_arrivals(const World& world, Entity holder) noexcept {
    const auto* memory = world.find<RegionMemory>(holder);
    return memory != nullptr && world.alive(memory->arrivals);
}

void take_in_arrivals(World& world, Entity holder) {
    world.get<RegionMemory>(holder).phase = RegionPhase::recording;
    move_arrivals(world, holder, holder);
}

void let_out(World& world, Entity holder) {
    world.get<RegionMemory>(holder).phase = RegionPhase::awake;
    move_children(world, holder, {});
    move_arrivals(world, holder, {});
}

}  // namespace kitloft::detail
