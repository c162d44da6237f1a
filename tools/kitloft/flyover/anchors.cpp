#include "flyover/anchors.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <utility>

#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
#include <kitloft/stream/components.hpp>

namespace kitloft::tool {

bool CappedAnchors::place(World& world, const RegionList& list, glm::vec3 focus, float reach) {
    std::vector<std::pair<float, int>> nearest;
    nearest.reserve(list.regions.size());
    wanted_ = 0;
    for (const RegionInfo& region : list.regions) {
        nearest.emplace_back(glm::distance(focus, glm::clamp(focus, region.low, region.high)), region.depth);
        if (nearest.back().first <= reach) ++wanted_;
    }
    // A region stays until it is a little out of reach, but not if that would go over the cap.
    float keep = reach * 1.25F;
    if (nearest.size() > cap_) {
        const auto first_over = nearest.begin() + static_cast<std::ptrdiff_t>(cap_);
        std::ranges::nth_element(nearest, first_over);
        keep = std::min(keep, first_over->first * 0.999F);
        nearest.resize(cap_);
    }
    std::set<int> depths;
    for (const auto& [distance, depth] : nearest) {
        if (distance <= keep) depths.insert(depth);
    }
    const float radius = std::min(reach, keep);
    // Either none is near, or more than the cap overlap right here. With no anchor, the regions would stay as they are.
    if (depths.empty() || !(keep > 0)) depths = {std::numeric_limits<int>::min()};

    for (; anchors_.size() > depths.size(); anchors_.pop_back()) world.despawn(anchors_.back());
    while (anchors_.size() < depths.size()) anchors_.push_back(world.spawn());
    auto anchor = anchors_.begin();
    for (const int depth : depths) {
        world.add(*anchor, Transform{glm::vec2{focus}});
        world.add(*anchor, Transform3d{focus});
        world.add(*anchor++, StreamAnchor{radius, 0, radius > 0 ? keep / radius - 1 : 0, depth});
    }
    return std::exchange(last_place_, glm::vec4{focus, radius}) != glm::vec4{focus, radius};
}

void CappedAnchors::remove_cap() noexcept {
    cap_ = SIZE_MAX;
}

bool CappedAnchors::adapt_cap(Assets& assets) {
    if (cap_ > highest_cap) return false;
    // The renderer's copies are left out: they come some frames later, which would make the cap swing.
    constexpr std::size_t light_bytes = std::size_t{128} << 20U;
    if (assets.stats().resident_bytes > light_bytes) assets.free_unused();
    const std::size_t bytes = assets.stats().resident_bytes;
    const std::size_t before = cap_;
    if (bytes > 4 * light_bytes) {
        cap_ = std::max<std::size_t>(cap_ / 2, 1);
    } else if (bytes <= light_bytes && wanted_ > cap_) {
        cap_ = std::min(cap_ * 2, highest_cap);
    }
    return cap_ != before;
}

}  // namespace kitloft::tool
