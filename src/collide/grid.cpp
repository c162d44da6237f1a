#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <kitloft/collide/grid.hpp>

#include "collide/grid_axis.hpp"
#include "collide/many_grids.hpp"

namespace kitloft {
namespace {

using detail::AxisTravel;
using detail::CellRun;
using detail::GridAxis;
using CellAt = std::function<GridCell(int, int)>;

/// A grid, as a box of one size meets it.
struct GridForBox {
    GridAxis columns;
    GridAxis rows;
    const CellAt* cell_at;  ///< Null for a wall, which is one solid cell.

    static GridForBox of(const CellGrid& grid, const CellAt* cell_at, const Rect& box) {
        return {{grid.origin.x, grid.cell_size.x, grid.first_column, grid.columns, std::max(box.width, 0.F)},
                {grid.origin.y, grid.cell_size.y, grid.first_row, grid.rows, std::max(box.height, 0.F)},
                cell_at};
    }

    static GridForBox of_wall(const Rect& wall, const Rect& box) {
        return {GridAxis::of_wall(wall.x, wall.width, std::max(box.width, 0.F)),
                GridAxis::of_wall(wall.y, wall.height, std::max(box.height, 0.F)), nullptr};
    }

    [[nodiscard]] bool any_blocks(CellRun across, CellRun down, bool landing = false) const {
        if (across.first > across.last) return false;
        if (cell_at == nullptr) return down.first <= down.last;
        for (std::int64_t row = down.first; row <= down.last; ++row) {
            for (std::int64_t column = across.first; column <= across.last; ++column) {
                const GridCell cell = (*cell_at)(static_cast<int>(column), static_cast<int>(row));
                if (cell == GridCell::solid || (landing && cell == GridCell::one_way)) return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool is_solid_at(glm::vec2 position) const {
        return any_blocks(columns.clip(columns.covered(position.x)), rows.clip(rows.covered(position.y)));
    }
};

bool is_solid_at(std::span<const GridForBox> grids, glm::vec2 position) {
    return std::ranges::any_of(grids, [position](const GridForBox& grid) { return grid.is_solid_at(position); });
}

/// Staying, and the positions that leave the last cell covered or the first in any grid, in ascending order.
std::vector<float> escape_positions(std::span<const GridForBox> grids, GridAxis GridForBox::* along, float position) {
    std::vector<float> ways{position};
    for (const GridForBox& grid : grids) {
        const GridAxis& axis = grid.*along;
        const CellRun run = axis.clip(axis.covered(position));
        if (grid.cell_at == nullptr || run.first > run.last) continue;
        for (const float way : {axis.before(run.last), axis.after(run.first)}) {
            if (std::abs(way - position) <= axis.cell_size()) ways.push_back(way);
        }
    }
    std::ranges::sort(ways);
    ways.erase(std::unique(ways.begin(), ways.end()), ways.end());
    return ways;
}

glm::vec2 nearest_free_position(std::span<const GridForBox> grids, glm::vec2 position) {
    glm::vec2 best = position;
    float best_distance = std::numeric_limits<float>::infinity();
    const std::vector<float> lefts = escape_positions(grids, &GridForBox::columns, position.x);
    for (const float top : escape_positions(grids, &GridForBox::rows, position.y)) {
        for (const float left : lefts) {
            const float distance = std::hypot(left - position.x, top - position.y);
            if (distance > 0 && distance < best_distance && !is_solid_at(grids, {left, top})) {
                best = {left, top};
                best_distance = distance;
            }
        }
    }
    return best;
}

/// A box's progress through one grid.
struct GridTravel {
    GridTravel(const GridForBox& through, glm::vec2 start, glm::vec2 motion)
        : grid(&through), along{AxisTravel{through.columns, start.x, motion.x}, {through.rows, start.y, motion.y}} {}

    [[nodiscard]] bool next_cells_block(std::size_t axis, double time) {
        const CellRun entered{along[axis].next_cell(), along[axis].next_cell()};
        return axis == 0 ? grid->any_blocks(entered, along[1].cells_at(time))
                         : grid->any_blocks(along[0].cells_at(time), entered, along[1].forwards());
    }

    const GridForBox* grid;
    std::array<AxisTravel, 2> along;
};

/// When the box next enters a column or a row of any grid.
struct CellEntry {
    double time = AxisTravel::never;
    std::size_t axis = 0;
    GridTravel* travel = nullptr;
};

CellEntry next_entry(std::span<GridTravel> travels) {
    CellEntry next;
    // Sideways first on a tie: a box that meets a corner exactly lands on it.
    for (std::size_t axis = 0; axis < 2; ++axis) {
        for (GridTravel& travel : travels) {
            if (const double time = travel.along[axis].next_time(); time < next.time) next = {time, axis, &travel};
        }
    }
    return next;
}

void note_hit(GridMove& move, std::size_t axis, bool forwards) {
    if (axis == 0) {
        (forwards ? move.hit_right : move.hit_left) = true;
    } else {
        (forwards ? move.hit_bottom : move.hit_top) = true;
    }
}

/// Only the cells that a leading side enters are asked about, so a floor is never met from the side.
/// `travels` must not be empty.
void travel_to_end(std::span<GridTravel> travels, GridMove& move) {
    for (CellEntry next = next_entry(travels); next.time <= 1; next = next_entry(travels)) {
        AxisTravel& leading = next.travel->along[next.axis];
        if (!next.travel->next_cells_block(next.axis, next.time)) {
            leading.enter_next_cell();
            continue;
        }
        note_hit(move, next.axis, leading.forwards());
        leading.stop_at_next_cell(next.time);
        for (GridTravel& other : travels) {
            if (&other != next.travel) other.along[next.axis].stop_at(leading.end_position(), next.time);
        }
    }
    move.box.x = move.box.y = std::numeric_limits<float>::max();
    for (const GridTravel& travel : travels) {
        move.box.x = std::min(move.box.x, travel.along[0].end_position());
        move.box.y = std::min(move.box.y, travel.along[1].end_position());
    }
}

bool usable(const CellGrid& grid, const Rect& box) {
    for (const float value :
         {box.right(), box.bottom(), grid.origin.x + grid.cell_size.x, grid.origin.y + grid.cell_size.y}) {
        if (!std::isfinite(value)) return false;
    }
    return grid.cell_size.x > 0 && grid.cell_size.y > 0;
}

/// Takes from `motion` what would not bring the box out of a wall that it is in.
void hold_in_wall(const GridForBox& wall, GridMove& move, glm::vec2& motion) {
    for (const int axis : {0, 1}) {
        const CellRun run = axis == 0 ? wall.columns.covered(move.box.x) : wall.rows.covered(move.box.y);
        if (!(motion[axis] > 0 && run.last <= 0) && !(motion[axis] < 0 && run.first >= 0)) continue;
        note_hit(move, static_cast<std::size_t>(axis), motion[axis] > 0);
        motion[axis] = 0;
    }
}

}  // namespace

GridMove move_through(const CellGrid& grid, const Rect& box, glm::vec2 motion, const CellAt& cell_at) {
    GridMove move{box};
    if (!usable(grid, box)) return move;

    const GridForBox only = GridForBox::of(grid, &cell_at, box);
    glm::vec2 start{box.x, box.y};
    move.started_inside = only.is_solid_at(start);
    if (move.started_inside) start = nearest_free_position({&only, 1}, start);
    GridTravel travel{only, start, motion};
    travel_to_end({&travel, 1}, move);
    return move;
}

GridMove detail::move_through_grids(std::span<const FilledGrid> grids, std::span<const Rect> walls, const Rect& box,
                                    glm::vec2 motion) {
    GridMove move{box};
    if (!usable({}, box)) return move;

    float push = 0;
    for (const FilledGrid& filled : grids) push = std::max({push, filled.grid.cell_size.x, filled.grid.cell_size.y});
    glm::vec2 start{box.x, box.y};
    std::vector<GridForBox> nearby;
    const auto keep_if_near = [&](const GridForBox& grid) {
        if (grid.columns.is_within_reach(start.x, motion.x, push) && grid.rows.is_within_reach(start.y, motion.y, push))
            nearby.push_back(grid);
    };
    for (const auto& [grid, cell_at] : grids) {
        if (usable(grid, box)) keep_if_near(GridForBox::of(grid, &cell_at, box));
    }
    for (const Rect& wall : walls) {
        if (usable({.cell_size = {wall.width, wall.height}, .origin = {wall.x, wall.y}}, box))
            keep_if_near(GridForBox::of_wall(wall, box));
    }
    if (nearby.empty()) nearby.push_back(GridForBox::of({}, nullptr, box));

    for (const GridForBox& grid : nearby) {
        if (grid.cell_at != nullptr || !grid.is_solid_at(start)) continue;
        move.started_inside = true;
        hold_in_wall(grid, move, motion);
    }
    if (!move.started_inside && is_solid_at(nearby, start)) {
        move.started_inside = true;
        start = nearest_free_position(nearby, start);
    }
    std::vector<GridTravel> travels;
    travels.reserve(nearby.size());
    for (const GridForBox& grid : nearby) travels.emplace_back(grid, start, motion);
    travel_to_end(travels, move);
    return move;
}

}  // namespace kitloft
