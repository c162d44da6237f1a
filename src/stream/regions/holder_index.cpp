#include "stream/regions/holder_index.hpp"

#include "stream/phases/holder.hpp"

namespace kitloft::detail {

void HolderIndex::find_all(const World& world) {
    by_region_.clear();
    world.query<const RegionMemory>().include_disabled().each(
        [this](Entity holder, const RegionMemory& memory) { by_region_.emplace(region_id(memory.name), holder); });
}

Entity HolderIndex::find(const World& world, std::uint64_t region) const noexcept {
    const auto found = by_region_.find(region);
    return found != by_region_.end() && world.has<RegionMemory>(found->second) ? found->second : Entity{};
}

bool HolderIndex::is_awake(const World& world, std::uint64_t region) const noexcept {
    const RegionMemory* memory = memory_of(world, region);
    return memory != nullptr && memory->phase == RegionPhase::awake;
}

Entity HolderIndex::find_or_spawn(World& world, const RegionPlace& place) {
    if (const Entity holder = find(world, place.id)) return holder;
    return by_region_[place.id] = spawn_holder(world, place);
}

void HolderIndex::despawn_if_empty(World& world, std::uint64_t region) {
    const RegionMemory* memory = memory_of(world, region);
    if (memory != nullptr && (!memory->records.empty() || !memory->placeholders.empty())) return;
    world.despawn(find(world, region));
    by_region_.erase(region);
}

}  // namespace kitloft::detail
