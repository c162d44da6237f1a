#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <kitloft/scene/detail/placed_maps.hpp>
#include <kitloft/stream/collision.hpp>
#include <kitloft/stream/region_collider.hpp>

#include "stream/streamer.hpp"

namespace kitloft {
namespace {

constexpr Rect everywhere{-0x1p40F, -0x1p40F, 0x1p41F, 0x1p41F};

/// What there is to meet in some regions.
struct Surroundings {
    std::vector<const Level*> levels;
    std::vector<detail::PlacedMap> maps;  ///< One for each of `levels`.
    std::vector<Rect> walls;

    Surroundings() = default;
    Surroundings(const World& world, const detail::Streamer& streamer,
                 const std::vector<const detail::RegionPlace*>& places) {
        for (const detail::RegionPlace* place : places) {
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
            if (level == nullptr || !level->map.ready() || !position || !world.enabled(entity)) continue;
            levels.push_back(level);
            maps.push_back({level->map.get(), *position});
        }
    }
};

Surroundings around_box(const World& world, const detail::Streamer& streamer, const Rect& box, glm::vec2 motion) {
    const glm::vec2 half{box.width / 2, box.height / 2};
    // Twice its size, since a box that starts in a tile is pushed out of it.
    const float reach = 2 * glm::length(half) + glm::length(motion) + 1;
    return {world, streamer, streamer.layout().within({box.x + half.x, box.y + half.y, 0}, reach)};
}

/// The regions that are not asleep and those around them, in the file's order.
Surroundings around_regions_in_use(const World& world, const detail::Streamer& streamer) {
    std::vector<const detail::RegionPlace*> places;
    for (const std::uint64_t id : streamer.regions_in_use()) {
        const detail::RegionPlace* place = streamer.layout().find(id);
        if (place == nullptr) continue;
        const auto& [low, high] = place->bounds;
        const auto around = streamer.layout().within((low + high) / 2.0F, glm::length(high - low));
        places.insert(places.end(), around.begin(), around.end());
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return {world, streamer, places};
}

}  // namespace

GridMove move_through_regions(const World& world, const Rect& box, glm::vec2 motion, const TileRules& rules) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr || !streamer->layout().ready()) return {.box = box};
    const Surroundings around = around_box(world, *streamer, box, motion);
    return detail::move_through_maps(around.maps, around.walls, box, motion, rules);
}

bool overlaps_region_tiles(const World& world, const Rect& box, const TileRules& rules) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr) return false;
    return detail::overlaps_maps(around_box(world, *streamer, box, {0, 0}).maps, {}, box, rules);
}

RegionCollider::RegionCollider(ObstacleRules rules) : rules_(std::move(rules)), walls_{everywhere} {
    gather();
}

bool RegionCollider::update(const World& world) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    const bool ready = streamer != nullptr && streamer->layout().ready();
    Surroundings around = ready ? around_regions_in_use(world, *streamer) : Surroundings{};
    if (!ready) around.walls = {everywhere};

    bool changed = around.walls != walls_ || around.levels.size() != levels_.size();
    walls_ = std::move(around.walls);
    for (std::size_t i = 0; i < around.levels.size(); ++i) {
        const Handle<TileMap>& map = around.levels[i]->map;
        const auto here = levels_.begin() + static_cast<std::ptrdiff_t>(i);
        const auto shows_map = [&](const PlacedCollider& placed) { return placed.collider.map() == map; };
        const auto kept = std::find_if(here, levels_.end(), shows_map);
        changed = changed || kept != here || kept == levels_.end() || kept->position != around.maps[i].position;
        if (kept == levels_.end()) {
            levels_.insert(here, {MapCollider{map, rules_}, {0, 0}});
        } else {
            std::rotate(here, kept, kept + 1);
        }
        levels_[i].position = around.maps[i].position;
        changed = levels_[i].collider.update() || changed;
    }
    levels_.resize(around.levels.size());
    if (changed) gather();
    return changed;
}

void RegionCollider::gather() {
    ObstacleBuilder builder;
    for (const Rect& wall : walls_) builder.add_box(wall, ObstacleKind::sealed);
    obstacles_ = builder.build();
    for (const auto& [collider, position] : levels_) obstacles_.add(collider.obstacles(), position);
}

}  // namespace kitloft
