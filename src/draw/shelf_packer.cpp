#include "draw/shelf_packer.hpp"

#include <algorithm>
#include <climits>

namespace kitloft::detail::inline drawing {

ShelfPacker::ShelfPacker(glm::ivec2 size) : width_(size.x), shelves_{{0, size.y, {{0, size.x}}}} {}

std::optional<glm::ivec2> ShelfPacker::take(glm::ivec2 size) {
    const auto wide_enough = [&](const Gap& gap) { return gap.width >= size.x; };
    // Starting a shelf counts as wasting half the height, so a slightly taller one in use is preferred.
    auto best = shelves_.end();
    int least_waste = INT_MAX;
    for (auto shelf = shelves_.begin(); shelf != shelves_.end(); ++shelf) {
        if (shelf->height < size.y) continue;
        const int waste = unused(*shelf) ? size.y / 2 + 8 : shelf->height - size.y;
        if (waste < least_waste && std::ranges::any_of(shelf->gaps, wide_enough)) {
            best = shelf;
            least_waste = waste;
        }
    }
    if (best == shelves_.end()) return std::nullopt;

    // Heights are rounded up so that glyphs and sprites of nearly one size share a shelf.
    if (const int height = (size.y + 7) / 8 * 8; unused(*best) && height < best->height) {
        const Shelf rest{best->y + height, best->height - height, best->gaps};
        best->height = height;
        best = shelves_.insert(best + 1, rest) - 1;
    }
    const auto gap = std::ranges::find_if(best->gaps, wide_enough);
    const glm::ivec2 corner{gap->x, best->y};
    *gap = {gap->x + size.x, gap->width - size.x};
    if (gap->width == 0) best->gaps.erase(gap);
    return corner;
}

bool ShelfPacker::fits(glm::ivec2 size) const noexcept {
    return std::ranges::any_of(shelves_, [&](const Shelf& shelf) {
        return shelf.height >= size.y &&
               std::ranges::any_of(shelf.gaps, [&](const Gap& gap) { return gap.width >= size.x; });
    });
}

void ShelfPacker::release(glm::ivec2 corner, glm::ivec2 size) {
    auto shelf = std::ranges::lower_bound(shelves_, corner.y, {}, &Shelf::y);
    std::vector<Gap>& gaps = shelf->gaps;
    auto gap = gaps.insert(std::ranges::lower_bound(gaps, corner.x, {}, &Gap::x), {corner.x, size.x});
    const auto join_next_gap = [&](auto left) {
        if (left + 1 == gaps.end() || left->x + left->width != left[1].x) return;
        left->width += left[1].width;
        gaps.erase(left + 1);
    };
    join_next_gap(gap);
    if (gap != gaps.begin()) join_next_gap(gap - 1);

    const auto join_next_shelf = [&](auto upper) {
        if (upper + 1 == shelves_.end() || !unused(upper[0]) || !unused(upper[1])) return;
        upper->height += upper[1].height;
        shelves_.erase(upper + 1);
    };
    join_next_shelf(shelf);
    if (shelf != shelves_.begin()) join_next_shelf(shelf - 1);
}

}  // namespace kitloft::detail::inline drawing
