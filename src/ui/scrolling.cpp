#include "ui/scrolling.hpp"

#include <algorithm>
#include <cmath>

namespace kitloft::detail::inline menus {

bool scroll_by(Widget& scroller, double distance) {
    ScrollState& scroll = scroller.scroll;
    const double before = scroll.wanted;
    scroll.wanted = std::clamp(before + distance, 0.0, scroll.overflow);
    return scroll.wanted != before;
}

bool scroll_into_view(WidgetTree& tree, int index) {
    bool moved = false;
    double top = tree[index].area.y;
    const double height = tree[index].area.height;
    for (int at = tree[index].scroller; at != no_widget; at = tree[at].scroller) {
        Widget& scroller = tree[at];
        const double room = scroller.area.height - 2 * scroller.padding.y;
        const double start = top - scroller.area.y - scroller.padding.y + scroller.scroll.offset;
        const double end = start + height;
        double wanted = std::min(std::max(scroller.scroll.wanted, end - room), start);
        // A heading above the first widget, or a note below the last, comes into view with it.
        if (end <= room && tree.end_focusable(at, false) == index) {
            wanted = 0;
        } else if (start >= scroller.scroll.overflow && tree.end_focusable(at, true) == index) {
            wanted = scroller.scroll.overflow;
        }
        scroller.scroll.speed = 0;
        moved = scroll_by(scroller, wanted - scroller.scroll.wanted) || moved;
        top -= scroller.scroll.wanted - scroller.scroll.offset;
    }
    return moved;
}

void advance_flings(WidgetTree& tree, float seconds) {
    constexpr float friction = 4;  // The share of its speed that it loses in a second.
    for (Widget& widget : tree.widgets) {
        float& speed = widget.scroll.speed;
        if (speed == 0 || seconds == 0) continue;
        const bool moved = scroll_by(widget, speed * seconds);
        speed /= 1 + friction * seconds;
        if (!moved || std::abs(speed) < widget.style->line_height) speed = 0;
    }
}

Rect scroll_thumb(const Widget& scroller) {
    const Rect& bar = scroller.control;
    const double shown = bar.height / (bar.height + scroller.scroll.overflow);
    const float shortest = std::min(scroller.style->line_height, bar.height / 2);
    const float length = std::floor(std::max(shortest, static_cast<float>(shown) * bar.height));
    const auto along = static_cast<float>(scroller.scroll.offset / scroller.scroll.overflow);
    return {bar.x, bar.y + std::round(along * (bar.height - length)), bar.width, length};
}

std::array<RowRange, 4> rows_to_declare(const ScrollState& list, float view_height,
                                        std::optional<std::size_t> focus_row) {
    if (list.rows == 0) return {};
    constexpr std::size_t unmeasured_page = 128;
    const bool measured = list.row_pitch > 0 && view_height > 0;
    const std::size_t page = measured ? static_cast<std::size_t>(view_height / list.row_pitch) + 2 : unmeasured_page;
    // A page each way holds whatever a key can reach, and whatever scrolling to the focus can show.
    const auto around = [&](std::size_t row) {
        row = std::min(row, list.rows - 1);
        return RowRange{row - std::min(row, page), row + std::min(list.rows - row, page + 1)};
    };
    const double top = list.row_pitch > 0 ? list.wanted / list.row_pitch : 0;
    const RowRange in_sight = around(static_cast<std::size_t>(std::min(top, static_cast<double>(list.rows - 1))));
    std::array<RowRange, 4> ranges{
        {{0, 1}, in_sight, focus_row ? around(*focus_row) : RowRange{}, {list.rows - 1, list.rows}}};
    std::ranges::sort(ranges, {}, &RowRange::begin);
    return ranges;
}

}  // namespace kitloft::detail::inline menus
