#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/ext/vector_double2.hpp>

#include <kitloft/collide/nav_grid.hpp>

namespace kitloft::detail {

/// The contents of a `NavGrid`. Its cells are counted from the first, not from (0, 0).
struct NavCells {
    /// Clockwise on screen from the right, so the odd ones are diagonal. A set of them is a byte.
    static constexpr std::array<int, 8> step_x{1, 1, 0, -1, -1, -1, 0, 1};
    static constexpr std::array<int, 8> step_y{0, 1, 1, 1, 0, -1, -1, -1};

    struct Cell {
        std::uint8_t cost = 0;
        std::uint8_t steps = 0;        ///< Those that can be taken from here.
        std::uint8_t clear_steps = 0;  ///< Those that no obstacle is in the way of.
        bool fits : 1 = false;         ///< No obstacle overlaps an agent at its centre.
        bool cluttered : 1 = false;    ///< An obstacle reaches into it.
        bool tight : 1 = false;        ///< An agent in it may touch an obstacle.
        bool open : 1 = false;
    };

    CellGrid grid{};
    float radius = 0;
    bool diagonals = true;
    Obstacles obstacles{};
    std::vector<Cell> cells{};

    [[nodiscard]] bool contains(glm::ivec2 cell) const noexcept {
        return cell.x >= 0 && cell.x < grid.columns && cell.y >= 0 && cell.y < grid.rows;
    }
    [[nodiscard]] int index_of(glm::ivec2 cell) const noexcept { return cell.y * grid.columns + cell.x; }
    [[nodiscard]] glm::ivec2 cell_of(int index) const noexcept { return {index % grid.columns, index / grid.columns}; }
    /// What a step adds to a cell's index.
    [[nodiscard]] int stride(int step) const noexcept { return step_y[step] * grid.columns + step_x[step]; }

    [[nodiscard]] double step_length(int step) const noexcept {
        const double x = double{grid.cell_size.x} * step_x[step];
        const double y = double{grid.cell_size.y} * step_y[step];
        return std::sqrt(x * x + y * y);
    }

    /// A point measured in cells.
    [[nodiscard]] glm::dvec2 in_cells(glm::vec2 point) const noexcept {
        return {(double{point.x} - grid.origin.x) / grid.cell_size.x - grid.first_column,
                (double{point.y} - grid.origin.y) / grid.cell_size.y - grid.first_row};
    }
    /// Rounds down. What is too far for an `int`, or NaN, is far outside the grid.
    [[nodiscard]] static int whole(double cells) noexcept {
        const double limited = cells > -0x1p30 ? std::min(cells, 0x1p30) : -0x1p30;
        const int truncated = static_cast<int>(limited);
        return truncated - (limited < truncated ? 1 : 0);
    }
    [[nodiscard]] glm::vec2 center_of(glm::dvec2 cell) const noexcept {
        return glm::dvec2{grid.origin.x + (cell.x + grid.first_column + 0.5) * grid.cell_size.x,
                          grid.origin.y + (cell.y + grid.first_row + 0.5) * grid.cell_size.y};
    }
    /// How many cells the agent's radius reaches across, along each axis, but no more than the grid has.
    [[nodiscard]] glm::ivec2 reach() const noexcept {
        return {std::min(whole(radius / grid.cell_size.x + 0.5), grid.columns),
                std::min(whole(radius / grid.cell_size.y + 0.5), grid.rows)};
    }

    /// Calls `visit` for the grid's cells from `low` to `high`, inclusive.
    template <class Visit>
    void each_cell(glm::ivec2 low, glm::ivec2 high, const Visit& visit) const {
        for (int y = std::max(low.y, 0); y <= std::min(high.y, grid.rows - 1); ++y) {
            for (int x = std::max(low.x, 0); x <= std::min(high.x, grid.columns - 1); ++x) visit(glm::ivec2{x, y});
        }
    }

    /// See `NavGrid::nearest_open`. `own` is the cell under the point.
    [[nodiscard]] std::optional<glm::ivec2> nearest_open(glm::vec2 point, glm::ivec2 own) const noexcept {
        if (contains(own) && cells[index_of(own)].open && !cells[index_of(own)].cluttered) return own;
        return search_for_open(point, own);
    }
    [[nodiscard]] std::optional<glm::ivec2> nearest_open(glm::vec2 point) const noexcept {
        const glm::dvec2 at = in_cells(point);
        return nearest_open(point, {whole(at.x), whole(at.y)});
    }
    [[nodiscard]] std::optional<glm::ivec2> search_for_open(glm::vec2 point, glm::ivec2 own) const noexcept;
};

}  // namespace kitloft::detail
