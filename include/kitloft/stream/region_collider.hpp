#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/collide/obstacles.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/scene/map_obstacles.hpp>

namespace kitloft {

class World;

/// Keeps the `map_obstacles` of the `Level`s of all awake regions as one set, in world coordinates. A region beside
/// them that is asleep or loading is `ObstacleKind::sealed`, so that nothing walks or falls into it. A region that has
/// failed is empty, and so is the space between regions. It holds no game state, so snapshots and saved games leave it
/// out.
class RegionCollider {
public:
    static constexpr auto in_snapshots = InSnapshots::skip;

    explicit RegionCollider(ObstacleRules rules = {});

    /// Call it each step, after `update_streaming`. Returns true if the obstacles changed. It builds only those of
    /// maps that have woken or reloaded, and holds each map until the first call after it sleeps.
    bool update(const World& world);

    /// Nothing moves among them until an `update` finds that the world's own file has loaded.
    [[nodiscard]] const Obstacles& obstacles() const noexcept { return obstacles_; }

private:
    struct PlacedCollider {
        MapCollider collider;
        glm::vec2 position;
    };

    void gather();

    ObstacleRules rules_;
    std::vector<PlacedCollider> levels_;
    std::vector<Rect> walls_;
    Obstacles obstacles_;
};

}  // namespace kitloft
