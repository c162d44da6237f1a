#include "formats/ase/pages.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace kitloft::detail::ase {
namespace {

/// The largest texture that WebGL2 promises. Pages are larger only if a frame is.
constexpr int page_side = 2048;
/// Between two frames, each has a border of one pixel.
constexpr int frame_gap = 2;

/// Repeats a frame's outermost pixels around it, so that smooth filtering finds nothing of its neighbours there.
void extrude(Image& page, glm::ivec2 corner, glm::ivec2 size) {
    const glm::ivec2 last = corner + size - 1;
    const int left = std::max(corner.x - 1, 0);
    const int right = std::min(last.x + 1, page.width - 1);
    for (int y = corner.y; y <= last.y; ++y) {
        page.at(left, y) = page.at(corner.x, y);
        page.at(right, y) = page.at(last.x, y);
    }
    if (corner.y > 0) std::copy_n(&page.at(left, corner.y), right - left + 1, &page.at(left, corner.y - 1));
    if (last.y + 1 < page.height) std::copy_n(&page.at(left, last.y), right - left + 1, &page.at(left, last.y + 1));
}

}  // namespace

Result<void> Pages::lay_out() {
    std::map<std::reference_wrapper<const Frame>, std::size_t, std::less<Frame>> seen;
    for (const Frame& frame : file_.frames) {
        const auto [found, is_new] = seen.emplace(frame, places_.size());
        if (is_new) {
            if (Result<void> fits = flattener_.admit(frame); !fits) return fits;
            places_.push_back({static_cast<int>(place_indices_.size()), {{0, 0}, file_.canvas}});
        }
        place_indices_.push_back(found->second);
    }
    // Tiling, nine-patches and outline shaders want whole frames, so they are trimmed only where that saves much.
    pack();
    if (count() > 1) {
        for (Place& place : places_) place.area = flattener_.painted_area(file_.frames[place.frame]);
        pack();
    }
    std::uint64_t pixels = 0;
    for (const glm::ivec2 size : sizes_) pixels += Area{{0, 0}, size}.pixels();
    if (pixels > largest_picture_pixels(limits_)) return too_many_pixels("the frames have", 1, limits_);
    return {};
}

/// In rows, tallest first, on pages that are about square.
void Pages::pack() {
    std::vector<Place*> order;
    double pixels = 0;
    int side = std::min(page_side, limits_.image_side_pixels);
    for (Place& place : places_) {
        place.page = 0;
        place.corner = {0, 0};
        if (place.area.empty()) continue;
        order.push_back(&place);
        side = std::max({side, place.area.size().x, place.area.size().y});
        pixels += static_cast<double>(place.area.size().x + frame_gap) * (place.area.size().y + frame_gap);
    }
    std::ranges::stable_sort(order, std::greater{}, [](const Place* place) { return place->area.size().y; });
    const double wanted_width = std::sqrt(pixels);

    sizes_.assign(1, {1, 1});
    glm::ivec2 next{0, 0};

    for (Place* place : order) {
        const glm::ivec2 size = place->area.size();
        const bool first = place == order.front();
        if (!first && (next.x >= wanted_width || next.x + size.x > side)) next = {0, sizes_.back().y + frame_gap};
        const glm::ivec2 end = glm::max(next + size, sizes_.back());
        if (!first && std::max(end.x, end.y) > side) {
            sizes_.emplace_back(1, 1);
            next = {0, 0};
        }
        place->page = sizes_.size() - 1;
        place->corner = next;
        sizes_.back() = glm::max(next + size, sizes_.back());
        next.x += size.x + frame_gap;
    }
}

Result<Image> Pages::draw(std::size_t page) {
    Image image = Image::filled(sizes_[page].x, sizes_[page].y);
    for (const Place& place : places_) {
        if (place.page != page || place.area.empty()) continue;
        const Result<void> drawn = flattener_.draw(file_.frames[place.frame], place.area, image, place.corner);
        if (!drawn) return drawn.error();
        extrude(image, place.corner, place.area.size());
    }
    return image;
}

}  // namespace kitloft::detail::ase
