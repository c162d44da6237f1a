#include "stream/regions/migration.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>

#include "stream/phases/holder.hpp"

namespace kitloft::detail {
namespace {

glm::vec3 as_point(glm::vec2 position) noexcept {
    return {position, 0};
}
glm::vec3 as_point(glm::vec3 position) noexcept {
    return position;
}

const RegionMemory* awake_memory(const World& world, Entity holder) noexcept {
    const auto* memory = world.find<RegionMemory>(holder);
    return memory != nullptr && memory->phase == RegionPhase::awake ? memory : nullptr;
}

/// Where the entities of a region may be without a second look.
RegionBounds bounds_to_stay_in(const World& world, Entity holder) noexcept {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const auto* memory = world.find<RegionMemory>(holder);
    if (memory == nullptr || memory->phase == RegionPhase::asleep) return {glm::vec3{infinity}, glm::vec3{-infinity}};
    // While they come and go, they are under the holder.
    return memory->phase == RegionPhase::awake ? memory->bounds
                                               : RegionBounds{glm::vec3{-infinity}, glm::vec3{infinity}};
}

/// The entities with no parent that are not inside an awake region of their own.
template <class Local>
std::vector<Entity> find_outside(const World& world) {
    std::vector<Entity> outside;
    // Those of one region mostly lie together.
    Entity last_region;
    RegionBounds bounds = bounds_to_stay_in(world, last_region);
    world.query<const Streamed, const Local>().include_disabled().each(
        [&](Entity entity, const Streamed& streamed, const Local& local) {
            if (StreamedAccess::holder(streamed) != last_region) {
                last_region = StreamedAccess::holder(streamed);
                bounds = bounds_to_stay_in(world, last_region);
            }
            if (!bounds.contains(as_point(local.position)) && !world.parent(entity)) outside.push_back(entity);
        });
    return outside;
}

/// An entity keeps to the depth of its region, `own`. One that has none goes by the anchors' depths. Where regions
/// overlap, one that is awake comes first.
const RegionPlace* region_for(const World& world, glm::vec3 position, const RegionMemory* own,
                              const WorldLayout& layout, const Anchors& anchors, const HolderIndex& holders) {
    std::vector<const RegionPlace*> places = layout.within(position, 0);
    if (own != nullptr) std::erase_if(places, [own](const RegionPlace* place) { return place->depth != own->depth; });
    const auto best = std::ranges::min_element(places, {}, [&](const RegionPlace* place) {
        return std::tuple{!holders.is_awake(world, place->id), !anchors.any_at_depth(place->depth), place->depth != 0};
    });
    return best != places.end() ? *best : nullptr;
}

Entity nearest_awake_holder(const World& world, glm::vec3 position) {
    Entity nearest;
    float least = std::numeric_limits<float>::infinity();
    world.query<const RegionMemory>().include_disabled().each([&](Entity holder, const RegionMemory& memory) {
        if (memory.phase != RegionPhase::awake) return;
        const float distance = memory.bounds.distance_to(position);
        if (nearest && !(distance < least)) return;
        nearest = holder;
        least = distance;
    });
    return nearest;
}

}  // namespace

std::vector<std::uint64_t> migrate_entities(World& world, const WorldLayout& layout, const Anchors& anchors,
                                            HolderIndex& holders) {
    const std::vector<Entity> anchored = roots_of_anchors(world);
    std::vector<std::uint64_t> with_arrivals;
    for (const Entity entity : layout.is_3d() ? find_outside<Transform3d>(world) : find_outside<Transform>(world)) {
        // An observer may have changed it since.
        const auto* streamed = world.find<const Streamed>(entity);
        const std::optional<glm::vec3> position = position_of(world, entity, layout.is_3d());
        if (streamed == nullptr || !position || world.parent(entity) || world.has<Sleeper>(entity)) continue;
        const RegionMemory* own = awake_memory(world, StreamedAccess::holder(*streamed));
        const StreamOrigin* origin = origin_of(world, entity);
        if (own != nullptr && origin != nullptr && origin->overhang == position) continue;

        const RegionPlace* place = region_for(world, *position, own, layout, anchors, holders);
        // Its region is of the world before this one, and is about to sleep.
        if (place != nullptr && own != nullptr && layout.find(region_id(own->name)) == nullptr) continue;
        const bool transient = world.has<Transient>(entity);
        if (place == nullptr) {
            if (own == nullptr)
                StreamedAccess::holder(world.get<Streamed>(entity)) = nearest_awake_holder(world, *position);
        } else if (holders.is_awake(world, place->id)) {
            // One that its file brings back must go when its own region sleeps, or there would be two.
            if (!transient || origin == nullptr || !origin->comes_back || own == nullptr)
                StreamedAccess::holder(world.get<Streamed>(entity)) = holders.find(world, place->id);
        } else if (std::ranges::binary_search(anchored, entity)) {
            continue;
        } else if (transient) {
            world.despawn(entity);
        } else {
            add_arrival(world, holders.find_or_spawn(world, *place), *place, entity);
            with_arrivals.push_back(place->id);
        }
    }
    return with_arrivals;
}

}  // namespace kitloft::detail
