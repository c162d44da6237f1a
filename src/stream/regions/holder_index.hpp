#pragma once

#include <cstdint>
#include <unordered_map>

#include "stream/region_memory.hpp"
#include "stream/regions/layout.hpp"

namespace kitloft::detail {

/// Finds a region's holder. A region has one only while it is in use, or has something to remember.
class HolderIndex {
public:
    /// After the world has been replaced.
    void find_all(const World& world);

    /// These two return null if it has none.
    [[nodiscard]] Entity find(const World& world, std::uint64_t region) const noexcept;
    [[nodiscard]] const RegionMemory* memory_of(const World& world, std::uint64_t region) const noexcept {
        return world.find<RegionMemory>(find(world, region));
    }
    [[nodiscard]] bool is_awake(const World& world, std::uint64_t region) const noexcept;

    Entity find_or_spawn(World& world, const RegionPlace& place);
    /// For a region that is asleep.
    void despawn_if_empty(World& world, std::uint64_t region);

private:
    std::unordered_map<std::uint64_t, Entity> by_region_;
};

}  // namespace kitloft::detail
