#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <glm/ext/vector_float2.hpp>

#include <kitloft/collide/nav_grid.hpp>

namespace kitloft {

struct PathOptions {
    /// Leaves out the points that the agent can skip by walking straight, over ground that costs no more.
    bool smooth = false;
};

struct GridPath {
    /// The centres of the cells to walk through, from the start's to the goal's. There is at least one.
    std::vector<glm::vec2> points{};
    /// Before smoothing: the sum of each step's length times the mean cost of its two cells.
    float cost = 0;
};

/// Finds cheapest paths by A*. Keep one, so that it reuses its memory (16 bytes for each cell); use one for each
/// thread. The results depend only on the arguments, and are the same on every system.
class PathFinder {
public:
    PathFinder() noexcept;
    PathFinder(PathFinder&& other) noexcept;
    PathFinder& operator=(PathFinder&& other) noexcept;
    ~PathFinder();

    /// Returns a path between the `NavGrid::nearest_open` cells of two points, or nothing if there is none. To learn
    /// that, it visits every cell that can be reached.
    [[nodiscard]] std::optional<GridPath> find(const NavGrid& grid, glm::vec2 from, glm::vec2 to,
                                               const PathOptions& options = {});

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace kitloft
