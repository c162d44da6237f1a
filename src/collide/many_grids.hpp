#pragma once

#include <functional>
#include <span>

#include <kitloft/collide/grid.hpp>

namespace kitloft::detail {

struct FilledGrid {
    CellGrid grid;
    std::function<GridCell(int column, int row)> cell_at;
};

/// `move_through` for all the grids at once, so that the box does not snag where one ends and the next begins.
/// `walls` are solid. From inside one, the box is not pushed out, and moves only towards a side where it sticks out.
[[nodiscard]] GridMove move_through_grids(std::span<const FilledGrid> grids, std::span<const Rect> walls,
                                          const Rect& box, glm::vec2 motion);

}  // namespace kitloft::detail
