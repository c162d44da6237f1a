#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_int2.hpp>

#include <kitloft/collide/grid.hpp>
#include <kitloft/collide/obstacles.hpp>

namespace kitloft {

namespace detail {
struct NavCells;
}

/// What a `NavGrid` is built from.
struct NavOptions {
    /// Of the agent, which must fit at the centre of a cell. If that closes passages that it could walk, use smaller
    /// cells.
    float radius = 0;
    bool diagonals = true;  ///< 8 neighbours instead of 4. A diagonal step never cuts a corner.
    /// The cost of walking in a cell, for each unit of length: from 1 to 255, or 0 if it is blocked. Other values are
    /// clamped. It is called once for each cell, and not kept. If it is empty, every cell costs 1.
    std::function<int(int column, int row)> cost_at{};
    Obstacles obstacles{};  ///< The solid ones close the cells and the steps at which the agent would overlap them.
};

/// Where on a grid an agent of one size can walk, and at what cost, for `PathFinder` and `FlowField`. Outside the grid
/// it cannot. Copies are cheap: they share the cells until one is changed. Any threads may call the `const` members
/// at once.
class NavGrid {
public:
    /// A larger grid has no cells, as has one that is not finite or has no cell size.
    static constexpr int max_cells = 1 << 24;

    /// A grid of no cells.
    NavGrid() noexcept = default;
    /// Takes 4 bytes for each cell, and time linear in the cells, plus those within `radius` of each blocked cell that
    /// borders an unblocked one.
    NavGrid(const CellGrid& grid, const NavOptions& options);

    [[nodiscard]] CellGrid grid() const noexcept;
    /// The cell under a point. It may lie outside the grid.
    [[nodiscard]] glm::ivec2 cell_at(glm::vec2 point) const noexcept;
    [[nodiscard]] glm::vec2 center_of(glm::ivec2 cell) const noexcept;

    /// Whether the agent can stand at the cell's centre.
    [[nodiscard]] bool is_open(glm::ivec2 cell) const noexcept;
    /// Whether it can walk from one cell straight to a neighbouring one.
    [[nodiscard]] bool can_step(glm::ivec2 from, glm::ivec2 to) const noexcept;
    /// The cell from which an agent at `point` starts, or at which it ends: the nearest open one within its
    /// radius and a cell more, which is usually its own. Cells that no obstacle hides from the point come first.
    [[nodiscard]] std::optional<glm::ivec2> nearest_open(glm::vec2 point) const noexcept;

    /// As given by `NavOptions::cost_at`; 0 outside the grid.
    [[nodiscard]] int cost(glm::ivec2 cell) const noexcept;
    /// Changes a cell's cost, as when a door opens. Does nothing outside the grid. It copies the cells if they are
    /// shared, as with a `FlowField`, which keeps the old ones until it is rebuilt.
    void set_cost(glm::ivec2 cell, int cost);

private:
    friend class FlowField;
    friend class PathFinder;
    std::shared_ptr<detail::NavCells> cells_;
};

}  // namespace kitloft
