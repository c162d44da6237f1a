#pragma once

#include "ui/widget_tree.hpp"

namespace kitloft::detail::inline menus {

/// Gives every widget its size, and finds which scroll and which take the focus. Linear in their number.
void size_widgets(WidgetTree& tree);

/// Gives every sized widget its areas, at the scrollers' wanted offsets.
void place_widgets(WidgetTree& tree);

/// In the image's pixels; 0 while that is not known.
[[nodiscard]] glm::vec2 picture_size(const Widget& widget);

/// The width of a slider's knob, whose middle stops half of that from each end of the track.
[[nodiscard]] float knob_width(const Widget& slider);

}  // namespace kitloft::detail::inline menus
