#include "ui/navigation.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

namespace kitloft::detail::inline menus {
namespace {

struct Extent {
    float low;
    float high;
};

/// The rectangle along an axis, with `sign` as the way forwards.
Extent extent_of(const Rect& area, int axis, float sign = 1) {
    const Extent extent = axis == 0 ? Extent{area.x, area.right()} : Extent{area.y, area.bottom()};
    return sign > 0 ? extent : Extent{-extent.high, -extent.low};
}

/// Negative if there is a gap between them.
float overlap_across(const Rect& a, const Rect& b, int axis) {
    const Extent first = extent_of(a, 1 - axis);
    const Extent second = extent_of(b, 1 - axis);
    return std::min(first.high, second.high) - std::max(first.low, second.low);
}

/// Of those that are well in line, the first declared wins, which is the one at the start in either direction of text.
float sideways_cost(const Rect& from, const Rect& to, int axis) {
    const float overlap = overlap_across(from, to, axis);
    const float narrower = axis == 0 ? std::min(from.height, to.height) : std::min(from.width, to.width);
    if (overlap <= 0) return axis == 0 ? 1e4F - overlap : 1 - overlap / 4;
    return 2 * overlap >= narrower ? 0 : 0.5F;
}

/// Moves an area that its scroller hides to the edge behind which it is.
Rect brought_into(Rect area, const Rect& clip) {
    area.height = std::min(area.height, clip.height);
    area.y = std::max(clip.y, std::min(area.y, clip.bottom() - area.height));
    return area;
}

}  // namespace

int widget_towards(const WidgetTree& tree, int from, Heading heading, int container) {
    int best = no_widget;
    float least_cost = std::numeric_limits<float>::max();
    for (const int index : tree.focusable) {
        if (index == from || !tree.is_within(index, container)) continue;
        const bool together = tree[index].scroller == tree[from].scroller;
        const Rect here = together ? tree[from].area : brought_into(tree[from].area, tree[from].clip);
        const Rect there = tree.is_within(from, tree[index].scroller) ? tree[index].area : tree[index].visible();
        const float gap =
            extent_of(there, heading.axis, heading.sign).low - extent_of(here, heading.axis, heading.sign).high;
        if (there.empty() || gap < -1) continue;
        const float cost = gap + sideways_cost(here, there, heading.axis);
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = index;
    }
    return best;
}

int widget_wrapping(const WidgetTree& tree, int from, Heading heading) {
    const Rect here = brought_into(tree[from].area, tree[from].clip);
    int best = no_widget;
    float least_cost = std::numeric_limits<float>::max();
    for (const int index : tree.focusable) {
        const Rect there = tree[index].visible();
        const Extent along = extent_of(there, heading.axis, heading.sign);
        if (there.empty() || along.high > extent_of(here, heading.axis, heading.sign).low + 1) continue;
        if (heading.axis == 0 && overlap_across(here, there, 0) <= 0) continue;
        const float cost = along.low + sideways_cost(here, there, heading.axis);
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = index;
    }
    const int scroller = tree[best != no_widget ? best : from].scroller;
    if (heading.axis == 1 && scroller != no_widget) best = tree.end_focusable(scroller, heading.sign < 0);
    return best != from ? best : no_widget;
}

int widget_a_page_away(const WidgetTree& tree, int from, float sign) {
    const int scroller = tree[from].scroller;
    if (scroller == no_widget) return no_widget;
    const float page = tree[scroller].control.height;
    int best = no_widget;
    float best_score = std::numeric_limits<float>::lowest();
    for (const int index : tree.focusable) {
        const float distance = sign * (tree[index].area.y - tree[from].area.y);
        const float score = distance - sideways_cost(tree[from].area, tree[index].area, 1);
        if (tree[index].scroller != scroller || distance <= 0 || distance > page || score <= best_score) continue;
        best_score = score;
        best = index;
    }
    return best;
}

int widget_in_order(const WidgetTree& tree, int from, bool forwards) {
    const std::size_t count = tree.focusable.size();
    const auto at = static_cast<std::size_t>(std::ranges::find(tree.focusable, from) - tree.focusable.begin());
    return count > 1 ? tree.focusable[(at + (forwards ? 1 : count - 1)) % count] : no_widget;
}

}  // namespace kitloft::detail::inline menus
