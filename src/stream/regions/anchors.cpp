#include "stream/regions/anchors.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "stream/region_memory.hpp"

namespace kitloft::detail {
namespace {

/// Not-a-number counts as 0 too.
float at_least_zero(float number) noexcept {
    return number > 0 ? number : 0;
}

}  // namespace

void Anchors::update(const World& world, bool is_3d) {
    std::vector<Anchor> now;
    world.query<const StreamAnchor>().include_disabled().each([&](Entity entity, const StreamAnchor& given) {
        const std::optional<glm::vec3> position = position_of(world, entity, is_3d);
        if (!position || !world.enabled(entity)) return;
        Anchor anchor{
            entity,
            {at_least_zero(given.radius), at_least_zero(given.look_ahead), at_least_zero(given.margin), given.depth},
            *position};
        const auto before = std::ranges::lower_bound(anchors_, entity, {}, &Anchor::entity);
        if (before != anchors_.end() && before->entity == entity) {
            const float moved = glm::distance(before->position, *position);
            // A jump of more than the radius is a teleport, which has no direction.
            if (moved > 0 && moved <= anchor.settings.radius) anchor.heading = (*position - before->position) / moved;
        }
        now.push_back(anchor);
    });
    std::ranges::sort(now, {}, &Anchor::entity);
    if (!now.empty()) anchors_ = std::move(now);
}

std::vector<const RegionPlace*> Anchors::to_load(const WorldLayout& layout) const {
    std::vector<const RegionPlace*> places;
    for (const Anchor& anchor : anchors_) {
        const StreamAnchor& settings = anchor.settings;
        const auto add_around = [&](glm::vec3 point) {
            for (const RegionPlace* place : layout.within(point, settings.radius)) {
                if (place->depth == settings.depth) places.push_back(place);
            }
        };
        add_around(anchor.position);
        if (anchor.heading != glm::vec3{0})
            add_around(anchor.position + anchor.heading * (settings.radius * settings.look_ahead));
    }
    return places;
}

bool Anchors::keeps(const RegionPlace& place) const noexcept {
    // In every direction as far as it looks ahead, so that turning round drops nothing.
    return std::ranges::any_of(anchors_, [&](const Anchor& anchor) {
        const StreamAnchor& settings = anchor.settings;
        return place.depth == settings.depth && place.bounds.distance_to(anchor.position) <=
                                                    settings.radius * (1 + settings.look_ahead + settings.margin);
    });
}

bool Anchors::needs(const RegionPlace& place) const noexcept {
    return std::ranges::any_of(anchors_, [&](const Anchor& anchor) {
        return place.depth == anchor.settings.depth &&
               place.bounds.distance_to(anchor.position) <= anchor.settings.radius;
    });
}

float Anchors::distance_to(const RegionPlace& place) const noexcept {
    float nearest = std::numeric_limits<float>::infinity();
    for (const Anchor& anchor : anchors_) {
        if (place.depth == anchor.settings.depth)
            nearest = std::min(nearest, place.bounds.distance_to(anchor.position));
    }
    return nearest;
}

bool Anchors::any_at_depth(int depth) const noexcept {
    return std::ranges::any_of(anchors_, [depth](const Anchor& anchor) { return anchor.settings.depth == depth; });
}

std::vector<Entity> roots_of_anchors(const World& world) {
    std::vector<Entity> roots;
    world.query<const StreamAnchor>().include_disabled().each(
        [&](Entity entity, const StreamAnchor&) { roots.push_back(root_of(world, entity)); });
    std::ranges::sort(roots);
    return roots;
}

}  // namespace kitloft::detail
