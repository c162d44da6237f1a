#pragma once

#include <kitloft/core/color.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/draw_list.hpp>
#include <kitloft/ui/theme.hpp>

namespace kitloft::detail::inline menus {

void fill_rounded(DrawList& list, const Rect& area, float radius, Color color);

/// The outline lies inside the area.
void outline_rounded(DrawList& list, const Rect& area, float radius, float thickness, Color color);

/// The picture's image must be ready. Its edges are `scale` times their size, or less if the area is too small.
void draw_nine_patch(DrawList& list, const ui::StylePicture& picture, const Rect& area, float scale, bool mirrored);

}  // namespace kitloft::detail::inline menus
