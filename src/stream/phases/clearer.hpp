#pragma once

#include <unordered_map>
#include <vector>

#include "stream/context.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {

/// Despawns the entities under a region's holder, or makes placeholders of them, some at each call. This is
/// `RegionPhase::clearing`. It also undoes `RegionPhase::spawning`, in a world that was saved during that.
class RegionClearer {
public:
    RegionClearer(const World& world, Entity holder);
    /// For work that was dropped, with the list of its entities. The game may have taken some of those out.
    [[nodiscard]] static RegionClearer resume(World& world, Entity holder);

    /// Returns whether it has finished, and so started `RegionPhase::asleep`.
    [[nodiscard]] bool go_on(World& world, const StreamContext& context, Allowance& allowance);

private:
    void unrelate_inside(World& world, Entity entity) const;
    void make_placeholder(World& world, Entity entity, const StreamContext& context) const;

    Entity holder_;
    bool is_undoing_;
    std::unordered_map<Entity, EntityKey> kept_;
    std::vector<Entity> left_;  ///< Parents first, and taken from the back.
};

}  // namespace kitloft::detail
