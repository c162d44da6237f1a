#include <cmath>
#include <vector>

#include <kitloft/scene/detail/placed_maps.hpp>
#include <kitloft/stream/collision.hpp>

#include "stream/streamer.hpp"

namespace kitloft {
namespace {

/// What a box can meet within some distance of its centre.
struct Surroundings {
    std::vector<detail::PlacedMap> maps;
    std::vector<Rect> walls;

    Surroundings(const World& world, const detail::Streamer& streamer, const Rect& box, glm::vec2 motion) {
        const glm::vec2 half{box.width / 2, box.height / 2};
        // Twice its size, since a box that starts in a tile is pushed out of it.
        const float reach = 2 * glm::length(half) + glm::length(motion) + 1;
        for (const detail::RegionPlace* place : streamer.layout().within({box.x + half.x, box.y + half.y, 0}, reach)) {
            const RegionState state = streamer.state_of(world, place->id);
            if (state == RegionState::awake) {
                add_levels(world, *streamer.holders().memory_of(world, place->id));
            } else if (state != RegionState::failed && is_in_play(streamer.anchors(), *place)) {
                const glm::vec3 size = place->bounds.high - place->bounds.low;
                walls.push_back({place->bounds.low.x, place->bounds.low.y, size.x, size.y});
            }
        }
    }

    /// The storeys above and below are asleep too, and must not be in the way.
    static bool is_in_play(const detail::Anchors& anchors, const detail::RegionPlace& place) noexcept {
        return anchors.empty() ? place.depth == 0 : anchors.any_at_depth(place.depth);
    }

    void add_levels(const World& world, const detail::RegionMemory& memory) {
        for (const Entity entity : memory.levels) {
            const auto* level = world.find<Level>(entity);
            const std::optional<glm::vec3> position = detail::position_of(world, entity, false);
            if (level != nullptr && level->map.ready() && position && world.enabled(entity))
                maps.push_back({level->map.get(), *position});
        }
    }
};

}  // namespace

GridMove move_through_regions(const World& world, const Rect& box, glm::vec2 motion, const TileRules& rules) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr || !streamer->layout().ready()) return {.box = box};
    const Surroundings around{world, *streamer, box, motion};
    return detail::move_through_maps(around.maps, around.walls, box, motion, rules);
}

bool overlaps_region_tiles(const World& world, const Rect& box, const TileRules& rules) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr) return false;
    return detail::overlaps_maps(Surroundings{world, *streamer, box, {0, 0}}.maps, {}, box, rules);
}

}  // namespace kitloft
