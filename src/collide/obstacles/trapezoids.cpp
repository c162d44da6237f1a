#include "collide/obstacles/trapezoids.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kitloft::detail::solids {
namespace {

/// An edge of the polygon that is not level.
struct Flank {
    Vec top;
    Vec bottom;
    std::size_t last_strip = SIZE_MAX;  ///< The latest of which it is the left side.

    [[nodiscard]] double x_at(double y) const noexcept {
        return y == bottom.y ? bottom.x : top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
    }
};

struct Strip {
    const Flank* left;
    const Flank* right;
    double top;
    double bottom;
};

/// Sorts flanks from left to right between two heights. Returns `bottom`, or a height above it at which two cross.
double sort_or_find_crossing(std::vector<Flank*>& flanks, double top, double bottom) {
    const double middle = (top + bottom) / 2;
    std::ranges::sort(flanks, {}, [middle](const Flank* flank) { return std::pair{flank->x_at(middle), flank}; });
    const double least = 1e-9 * (std::abs(top) + std::abs(bottom));
    double first = bottom;
    for (std::size_t i = 1; i < flanks.size(); ++i) {
        const double above = flanks[i]->x_at(top) - flanks[i - 1]->x_at(top);
        const double below = flanks[i]->x_at(bottom) - flanks[i - 1]->x_at(bottom);
        if (above * below >= 0) continue;
        const double y = top + (bottom - top) * above / (above - below);
        if (y > top + least && y < bottom - least) first = std::min(first, y);
    }
    return first;
}

void add_strips(std::span<Flank* const> sorted, double top, double bottom, std::vector<Strip>& strips) {
    for (std::size_t i = 1; i < sorted.size(); i += 2) {
        Flank& left = *sorted[i - 1];
        Strip* above = left.last_strip < strips.size() ? &strips[left.last_strip] : nullptr;
        if (above != nullptr && above->right == sorted[i] && above->bottom == top) {
            above->bottom = bottom;
        } else {
            left.last_strip = strips.size();
            strips.push_back({&left, sorted[i], top, bottom});
        }
    }
}

}  // namespace

std::vector<std::array<Vec, 4>> cut_into_trapezoids(std::span<const Vec> polygon) {
    std::vector<Flank> flanks;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec a = polygon[i];
        const Vec b = polygon[(i + 1) % polygon.size()];
        if (a.y != b.y) flanks.push_back(a.y < b.y ? Flank{a, b} : Flank{b, a});
    }
    if (flanks.empty()) return {};
    std::ranges::stable_sort(flanks, {}, [](const Flank& flank) { return flank.top.y; });

    std::vector<Strip> strips;
    std::vector<Flank*> active;
    auto next = flanks.begin();
    std::int64_t work_left = 1024 * static_cast<std::int64_t>(flanks.size());
    for (double top = next->top.y;;) {
        std::erase_if(active, [top](const Flank* flank) { return flank->bottom.y <= top; });
        for (; next != flanks.end() && next->top.y <= top; ++next) active.push_back(&*next);
        if (active.empty()) break;
        double bottom = next != flanks.end() ? next->top.y : active.front()->bottom.y;
        for (const Flank* flank : active) bottom = std::min(bottom, flank->bottom.y);
        for (double tried = top; tried != bottom;) {
            work_left -= std::ssize(active);
            if (work_left < 0) return {};
            tried = bottom;
            bottom = sort_or_find_crossing(active, top, tried);
        }
        add_strips(active, top, bottom, strips);
        top = bottom;
    }

    std::vector<std::array<Vec, 4>> trapezoids;
    trapezoids.reserve(strips.size());
    for (const auto& [left, right, top, bottom] : strips) {
        trapezoids.push_back({Vec{left->x_at(top), top}, Vec{right->x_at(top), top}, Vec{right->x_at(bottom), bottom},
                              Vec{left->x_at(bottom), bottom}});
    }
    return trapezoids;
}

}  // namespace kitloft::detail::solids
