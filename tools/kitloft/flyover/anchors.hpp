#pragma once

#include <cstddef>
#include <vector>

#include <glm/vec4.hpp>

#include <kitloft/assets/assets.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/stream/regions.hpp>

namespace kitloft::tool {

/// Keeps the regions nearest to a point awake, at every depth, up to a cap on their number.
class CappedAnchors {
public:
    static constexpr std::size_t highest_cap = 256;

    /// Calls for those within `reach` of `focus`. Returns whether that differs from what it called for before.
    bool place(World& world, const RegionList& list, glm::vec3 focus, float reach);
    /// Lifts the cap for good.
    void remove_cap() noexcept;
    /// Call it while no region is on its way in or out. The cap starts low, doubles while the assets in use take under
    /// 128 MiB, and halves while they take over 512 MiB. Returns whether it has changed.
    bool adapt_cap(Assets& assets);

private:
    std::vector<Entity> anchors_;
    std::size_t cap_ = 16;
    std::size_t wanted_ = 0;  ///< How many are within reach.
    glm::vec4 last_place_{-1};
};

}  // namespace kitloft::tool
