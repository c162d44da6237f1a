#pragma once

#include <memory>
#include <optional>
#include <span>

#include <glm/ext/vector_float2.hpp>

#include <kitloft/collide/nav_grid.hpp>

namespace kitloft {

/// The way from everywhere on a `NavGrid` to the nearest of some goals, for any number of agents. With diagonals, the
/// directions are at any angle, not only eight. Keep one, so that it reuses its memory (16 bytes for each cell).
/// It depends only on the arguments of the last `rebuild`, and is the same on every system. Any threads may call the
/// `const` members at once.
class FlowField {
public:
    /// Until it is rebuilt, no goal can be reached.
    FlowField() noexcept;
    FlowField(FlowField&& other) noexcept;
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    /// Takes time linear in the grid's cells, and keeps a copy of the grid. Each goal is in its
    /// `NavGrid::nearest_open` cell; one that has none is left out, as is a second goal in one cell.
    void rebuild(const NavGrid& grid, std::span<const glm::vec2> goals);
    void rebuild(const NavGrid& grid, glm::vec2 goal);

    /// Returns the unit direction in which to walk, blended between neighbouring cells. In a closed cell it leads back
    /// to an open one, and in a goal's cell straight to the goal. Zero on a goal, and where none can be reached.
    /// It takes constant time on open ground. Beside an obstacle it also casts the agent ahead, to steer round it.
    [[nodiscard]] glm::vec2 direction(glm::vec2 point) const noexcept;

    /// Returns the length, weighted by costs, of the way from the centre of the point's `NavGrid::nearest_open` cell
    /// to that of a goal's. Nothing if no goal can be reached.
    [[nodiscard]] std::optional<float> distance(glm::vec2 point) const noexcept;

private:
    class Field;
    std::unique_ptr<Field> field_;
};

}  // namespace kitloft
