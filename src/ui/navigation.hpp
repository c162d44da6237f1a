#pragma once

// Which widget a key leads to. Each function returns `no_widget` if there is none.

#include <glm/vec2.hpp>

#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

struct Heading {
    int axis = 1;    ///< 0 for x, and 1 for y.
    float sign = 1;  ///< 1 is right or down.
};

/// The nearest that way, inside `container`. Rows that another scroller hides do not count.
[[nodiscard]] int widget_towards(const WidgetTree& tree, int from, Heading heading, int container);

/// The first that is met by leaving the menu that way, and coming back in at the other side.
[[nodiscard]] int widget_wrapping(const WidgetTree& tree, int from, Heading heading);

/// The farthest above or below, in the same scroller, that is within its height.
[[nodiscard]] int widget_a_page_away(const WidgetTree& tree, int from, float sign);

/// The next or the previous as declared, round and round.
[[nodiscard]] int widget_in_order(const WidgetTree& tree, int from, bool forwards);

}  // namespace kitloft::detail::inline menus
