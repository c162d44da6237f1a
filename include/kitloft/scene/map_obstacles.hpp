#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/collide/nav_grid.hpp>
#include <kitloft/collide/obstacles.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/media/tile_map.hpp>

namespace kitloft {

/// Which of a map's tiles and objects are obstacles. `solid` and `one_way` name boolean properties, as in `TileRules`.
/// They may be on a layer, a tile, an object or one of a tile's shapes, and each of those overrides the ones before.
struct ObstacleRules {
    std::string solid = "solid";
    std::string one_way = "one_way";
    bool shapes_are_solid = true;  ///< A tile's collision shapes are solid unless `solid` is set to false.
    /// Objects of these classes are left out: list those that you spawn as entities which move or go.
    std::vector<std::string> ignored_classes{};
};

/// Returns a map's obstacles, in its pixels and where they are drawn, apart from parallax. Hidden layers count too.
///
/// - A tile or tile object gives its collision shapes, flipped, rotated and scaled with it. An animated one keeps its
///   own, whatever the frame.
/// - A solid or one-way tile that has no shapes gives its whole cell, as does an IntGrid value; such a tile object
///   gives its whole picture.
/// - Any other solid or one-way object gives its own shape.
///
/// It visits every tile, so keep the result. That does not refer to the map.
[[nodiscard]] Obstacles map_obstacles(const TileMap& map, const ObstacleRules& rules = {});

/// Keeps the `map_obstacles` of a map as it loads and reloads. It holds no game state: as a resource, it is left out of
/// snapshots and saved games.
class MapCollider {
public:
    static constexpr auto in_snapshots = InSnapshots::skip;

    MapCollider() = default;
    /// Calls `update`.
    explicit MapCollider(Handle<TileMap> map, ObstacleRules rules = {});

    /// Call it each step. Returns true if it rebuilt the obstacles, since the map has loaded, reloaded or been marked
    /// as changed: then rebuild what you made from them. Otherwise it only compares a number.
    bool update();

    /// Empty until the map is ready.
    [[nodiscard]] const Obstacles& obstacles() const noexcept { return obstacles_; }
    [[nodiscard]] const Handle<TileMap>& map() const noexcept { return map_; }

private:
    Handle<TileMap> map_;
    ObstacleRules rules_;
    std::uint32_t version_ = 0;
    Obstacles obstacles_;
};

struct MapNavOptions {
    float radius = 0;        ///< See `NavOptions::radius`.
    bool diagonals = true;   ///< See `NavOptions::diagonals`.
    int cells_per_tile = 1;  ///< Along each axis, from 1 to 16. Use 2 for an agent that is wider than a tile.
    /// The name of an integer property of tiles or tile layers: see `NavOptions::cost_at`. The topmost tile that has
    /// one decides, and elsewhere it is 1.
    std::string cost = "cost";
};

/// Returns a navigation grid over `TileMap::bounds`, among `obstacles`, which are usually the map's own. On an
/// orthogonal map, cell (0, 0) starts at pixel (0, 0). On others, the cells are still rectangles of a tile's size.
[[nodiscard]] NavGrid map_nav_grid(const TileMap& map, const Obstacles& obstacles, const MapNavOptions& options = {});

}  // namespace kitloft
