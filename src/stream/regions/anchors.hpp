#pragma once

#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/stream/components.hpp>

#include "stream/regions/layout.hpp"

namespace kitloft::detail {

/// Where the anchors are in this step, and so which regions should be awake.
class Anchors {
public:
    /// With no anchor in the world, the last ones stay.
    void update(const World& world, bool is_3d);
    /// After the world has been replaced, where they were says nothing of where they are going.
    void forget() noexcept { anchors_.clear(); }

    [[nodiscard]] bool empty() const noexcept { return anchors_.empty(); }
    /// The regions to load. One may be listed more than once.
    [[nodiscard]] std::vector<const RegionPlace*> to_load(const WorldLayout& layout) const;
    /// Whether a region that is loaded should stay so.
    [[nodiscard]] bool keeps(const RegionPlace& place) const noexcept;
    /// Whether it is within an anchor's own radius.
    [[nodiscard]] bool needs(const RegionPlace& place) const noexcept;
    /// To the nearest anchor at its depth; infinite if there is none.
    [[nodiscard]] float distance_to(const RegionPlace& place) const noexcept;
    [[nodiscard]] bool any_at_depth(int depth) const noexcept;

private:
    struct Anchor {
        Entity entity{};
        StreamAnchor settings{};
        glm::vec3 position{0};
        glm::vec3 heading{0};  ///< Of length 1, or 0 while it stands still.
    };

    std::vector<Anchor> anchors_;
};

/// The root of each tree that has an anchor in it, sorted. Disabled anchors count here.
[[nodiscard]] std::vector<Entity> roots_of_anchors(const World& world);

}  // namespace kitloft::detail
