#include "stream/regions/layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "assets/paths.hpp"
#include "stream/region_memory.hpp"
#include "stream/regions/scene_world_file.hpp"

namespace kitloft::detail {
namespace {

AnyHandle load_world_file(Assets& assets, std::string_view path, std::source_location where) {
    if (!fold_case(path).ends_with(scene_world_extension)) return assets.load<MapWorld>(path, where);
    add_scene_world_loader(assets);
    return assets.load<SceneWorld>(path, where);
}

RegionPlace place_of(const WorldMap& map) {
    const Rect rect = map.rect();
    return {.path = map.path,
            .position = {rect.x, rect.y, 0},
            .bounds = {{rect.x, rect.y, 0}, {rect.right(), rect.bottom(), 0}},
            .depth = map.depth};
}

RegionPlace place_of(const SceneRegion& region, bool is_3d) {
    const glm::vec3 axes{1, 1, is_3d ? 1 : 0};
    const glm::vec3 low = region.position + region.corner;
    RegionBounds bounds{low * axes, (low + region.size) * axes};
    if (is_3d && region.size.y == 0) {
        bounds.high.y = std::numeric_limits<float>::infinity();
        bounds.low.y = -bounds.high.y;
    }
    return {.name = region.name,
            .path = normalise(region.scene),
            .position = region.position * axes,
            .bounds = bounds,
            .is_scene = true};
}

glm::vec2 from_above(glm::vec3 point, bool is_3d) noexcept {
    return {point.x, is_3d ? point.z : point.y};
}

}  // namespace

WorldLayout::WorldLayout(Assets& assets, std::string_view path, std::source_location where)
    : file_(load_world_file(assets, path, where)) {}

void WorldLayout::update() {
    if (!file_.ready() || file_.version() == seen_version_) return;
    seen_version_ = file_.version();
    const SceneWorld* scenes = file_.as<SceneWorld>().get();
    // One that was made in code has not been through the loader.
    refusal_ = scenes != nullptr ? check_scene_world(*scenes) : Result<void>{};
    if (!refusal_) {
        refusal_ = with_place(file_.path(), refusal_.error());
        return;
    }
    version_ = seen_version_;
    places_.clear();
    by_id_.clear();
    is_3d_ = scenes != nullptr && scenes->is_3d;
    if (scenes != nullptr) {
        for (const SceneRegion& region : scenes->regions) add(place_of(region, is_3d_));
    } else {
        for (const WorldMap& map : file_.as<MapWorld>()->maps()) add(place_of(map));
    }
    index_places();
}

void WorldLayout::add(RegionPlace place) {
    if (place.name.empty()) place.name = place.path;
    if (by_id_.contains(region_id(place.name))) {
        place.name += '@' + std::to_string(std::lround(place.position.x));
        place.name += ',' + std::to_string(std::lround(place.position.y));
        if (is_3d_) place.name += ',' + std::to_string(std::lround(place.position.z));
    }
    place.id = region_id(place.name);
    // The same file in the same place again would only double its entities.
    if (by_id_.emplace(place.id, places_.size()).second) places_.push_back(std::move(place));
}

void WorldLayout::index_places() {
    std::vector<WorldMap> plots;
    plots.reserve(places_.size());
    constexpr double furthest = (1 << 30) - 1;  // So that a size fits in an int too.
    for (const RegionPlace& place : places_) {
        const glm::dvec2 low = glm::clamp(glm::dvec2{from_above(place.bounds.low, is_3d_)}, -furthest, furthest);
        const glm::dvec2 high = glm::clamp(glm::dvec2{from_above(place.bounds.high, is_3d_)}, -furthest, furthest);
        plots.push_back({.position = glm::floor(low), .size = glm::floor(high) - glm::floor(low) + 1.0});
    }
    ground_ = MapWorld{std::move(plots)};
}

const RegionPlace* WorldLayout::find(std::uint64_t id) const noexcept {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? &places_[found->second] : nullptr;
}

std::vector<const RegionPlace*> WorldLayout::within(glm::vec3 point, float distance) const {
    std::vector<const RegionPlace*> found;
    if (!std::isfinite(point.x + point.y + point.z) || !(distance >= 0)) return found;
    const glm::vec2 centre = from_above(point, is_3d_);
    // The search leaves out what only touches its area, which is rounded too.
    const float reach = std::min(distance, 0x1p40F) + 1 + (std::abs(centre.x) + std::abs(centre.y)) * 0x1p-20F;
    for (const WorldMap* plot : ground_.maps_over({centre.x - reach, centre.y - reach, 2 * reach, 2 * reach})) {
        const RegionPlace& place = places_[static_cast<std::size_t>(plot - ground_.maps().data())];
        if (place.bounds.distance_to(point) <= distance) found.push_back(&place);
    }
    return found;
}

}  // namespace kitloft::detail
