#include <algorithm>
#include <numeric>
#include <utility>

#include <glm/common.hpp>

#include <kitloft/media/map_world.hpp>

namespace kitloft {

MapWorld::MapWorld(std::vector<WorldMap> maps) : maps_(std::move(maps)), by_name_(maps_.size()), boxes_(maps_.size()) {
    maps_.shrink_to_fit();
    std::iota(by_name_.begin(), by_name_.end(), std::size_t{0});
    by_place_ = by_name_;
    std::ranges::sort(by_name_, {},
                      [this](std::size_t map) { return std::pair{std::string_view{maps_[map].name}, map}; });
    index_places(0, maps_.size());
}

MapWorld::Box MapWorld::box_of(std::size_t map) const noexcept {
    const glm::dvec2 corner{maps_[map].position};
    return {corner, corner + glm::dvec2{maps_[map].size}};
}

void MapWorld::index_places(std::size_t first, std::size_t end) {
    if (first == end) return;
    Box all = box_of(by_place_[first]);
    for (std::size_t at = first; at < end; ++at) {
        const Box box = box_of(by_place_[at]);
        all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
    }
    const std::size_t middle = std::midpoint(first, end);
    boxes_[middle] = all;
    const int axis = all.high.x - all.low.x >= all.high.y - all.low.y ? 0 : 1;
    std::size_t* const places = by_place_.data();
    std::nth_element(places + first, places + middle, places + end,
                     [&](std::size_t a, std::size_t b) { return maps_[a].position[axis] < maps_[b].position[axis]; });
    index_places(first, middle);
    index_places(middle + 1, end);
}

void MapWorld::gather(std::size_t first, std::size_t end, const Box& area, std::vector<const WorldMap*>& found) const {
    const auto meets = [&](const Box& box) {
        return box.low.x < area.high.x && area.low.x < box.high.x && box.low.y < area.high.y && area.low.y < box.high.y;
    };
    const std::size_t middle = std::midpoint(first, end);
    if (first == end || !meets(boxes_[middle])) return;
    if (meets(box_of(by_place_[middle]))) found.push_back(&maps_[by_place_[middle]]);
    gather(first, middle, area, found);
    gather(middle + 1, end, area, found);
}

const WorldMap* MapWorld::find(std::string_view name) const noexcept {
    const auto name_of = [this](std::size_t map) { return std::string_view{maps_[map].name}; };
    const auto found = std::ranges::lower_bound(by_name_, name, {}, name_of);
    return found != by_name_.end() && name_of(*found) == name ? &maps_[*found] : nullptr;
}

std::vector<const WorldMap*> MapWorld::maps_over(const Rect& area) const {
    std::vector<const WorldMap*> found;
    const glm::dvec2 corner{area.x, area.y};
    gather(0, maps_.size(), {corner, corner + glm::dvec2{area.width, area.height}}, found);
    std::ranges::sort(found);
    return found;
}

Rect MapWorld::bounds() const noexcept {
    if (maps_.empty()) return {};
    const Box& all = boxes_[maps_.size() / 2];
    const glm::vec2 corner{all.low};
    const glm::vec2 size{all.high - all.low};
    return {corner.x, corner.y, size.x, size.y};
}

}  // namespace kitloft
