#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <kitloft/core/rect.hpp>

#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

/// Changes the wanted offset, as far as the contents go. Returns false if it was already at that end.
bool scroll_by(Widget& scroller, double distance);

/// Scrolls each scroller that holds the widget as little as shows it. Returns true if any moved.
bool scroll_into_view(WidgetTree& tree, int index);

/// Moves what a finger has flung, and slows it.
void advance_flings(WidgetTree& tree, float seconds);

/// The part of a scroller's bar that moves.
[[nodiscard]] Rect scroll_thumb(const Widget& scroller);

struct RowRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The rows that a list must declare, by ascending `begin`. They may overlap. `view_height` is 0 if it is not known.
[[nodiscard]] std::array<RowRange, 4> rows_to_declare(const ScrollState& list, float view_height,
                                                      std::optional<std::size_t> focus_row);

}  // namespace kitloft::detail::inline menus
