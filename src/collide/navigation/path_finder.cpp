#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <tuple>

#include <kitloft/collide/path_finder.hpp>

#include "collide/navigation/nav_cells.hpp"

namespace kitloft {
namespace {

/// Whether the agent can walk straight between two cells' centres, over open ground that costs at most `limit`.
bool can_walk_straight(const detail::NavCells& nav, glm::ivec2 from, glm::ivec2 to, int limit) noexcept {
    // In cells. The agent counts as a box, which must not even graze a corner if it has no size.
    const glm::dvec2 half = double{nav.radius} / glm::dvec2{nav.grid.cell_size} + (nav.radius > 0 ? -1e-9 : 1e-9);
    const glm::dvec2 start = glm::dvec2{from} + 0.5;
    const glm::dvec2 way{to - from};
    const auto whole = detail::NavCells::whole;
    const int top = std::max(whole(std::min(start.y, start.y + way.y) - half.y), 0);
    const int bottom = std::min(whole(std::max(start.y, start.y + way.y) + half.y), nav.grid.rows - 1);
    for (int row = top; row <= bottom; ++row) {
        const auto x_at = [&](double y, double if_level) {
            return start.x + way.x * (way.y == 0 ? if_level : std::clamp((y - start.y) / way.y, 0.0, 1.0));
        };
        const double a = x_at(row - half.y, 0);
        const double b = x_at(row + 1 + half.y, 1);
        const int right = std::min(whole(std::max(a, b) + half.x), nav.grid.columns - 1);
        for (int column = std::max(whole(std::min(a, b) - half.x), 0); column <= right; ++column) {
            const int cost = nav.cells[nav.index_of({column, row})].cost;
            if (cost == 0 || cost > limit) return false;
        }
    }
    const glm::vec2 center = nav.center_of(from);
    return !nav.obstacles.sweep(CollisionCircle{center, nav.radius}, nav.center_of(to) - center);
}

std::vector<glm::ivec2> smoothed(const detail::NavCells& nav, const std::vector<glm::ivec2>& cells) {
    const auto cost_of = [&](glm::ivec2 cell) { return int{nav.cells[nav.index_of(cell)].cost}; };
    std::vector<glm::ivec2> kept{cells.front()};
    int cheapest = cost_of(cells.front());
    for (std::size_t i = 1; i + 1 < cells.size(); ++i) {
        cheapest = std::min({cheapest, cost_of(cells[i]), cost_of(cells[i + 1])});
        const glm::ivec2 before = cells[i] - kept.back();
        const glm::ivec2 after = cells[i + 1] - cells[i];
        const bool goes_straight_on =
            before.x * after.y == before.y * after.x && before.x * after.x + before.y * after.y > 0;
        if (goes_straight_on || can_walk_straight(nav, kept.back(), cells[i + 1], cheapest)) continue;
        kept.push_back(cells[i]);
        cheapest = cost_of(cells[i]);
    }
    if (cells.size() > 1) kept.push_back(cells.back());
    return kept;
}

}  // namespace

class PathFinder::Search {
public:
    /// Returns the cost of the cheapest path, if there is one.
    std::optional<double> run(const detail::NavCells& nav, glm::ivec2 start, glm::ivec2 goal) {
        begin(nav);
        const int last = nav.index_of(goal);
        reach(nav.index_of(start), 0, 0, estimate(nav, goal - start));
        while (!frontier_.empty()) {
            std::ranges::pop_heap(frontier_, std::greater<>{});
            const int index = std::get<2>(frontier_.back());
            frontier_.pop_back();
            Visit& visit = visits_[index];
            if (index == last) return static_cast<double>(visit.cost) * unit_;
            if (visit.done) continue;
            visit.done = true;
            const detail::NavCells::Cell& cell = nav.cells[index];
            const glm::ivec2 to_goal = goal - nav.cell_of(index);
            for (int step = 0; step < 8; ++step) {
                if ((cell.steps >> step & 1) == 0) continue;
                const int next = index + nav.stride(step);
                const std::int64_t cost = visit.cost + lengths_[step] * (cell.cost + nav.cells[next].cost);
                if (visits_[next].search == search_ && visits_[next].cost <= cost) continue;
                const glm::ivec2 taken{detail::NavCells::step_x[step], detail::NavCells::step_y[step]};
                reach(next, step, cost, estimate(nav, to_goal - taken));
            }
        }
        return std::nullopt;
    }

    /// After a `run` that found a path.
    [[nodiscard]] std::vector<glm::ivec2> trace(const detail::NavCells& nav, glm::ivec2 start, glm::ivec2 goal) const {
        std::vector<glm::ivec2> cells{goal};
        for (int index = nav.index_of(goal); cells.back() != start; cells.push_back(nav.cell_of(index)))
            index -= nav.stride(visits_[index].step);
        std::ranges::reverse(cells);
        return cells;
    }

private:
    struct Visit {
        std::int64_t cost = 0;
        std::uint32_t search = 0;  ///< The rest is left over unless this is the current one.
        std::uint8_t step = 0;     ///< By which it was reached.
        bool done = false;
    };

    void begin(const detail::NavCells& nav) {
        if (++search_ == 0) {
            visits_.clear();
            search_ = 1;
        }
        if (visits_.size() < nav.cells.size()) visits_.resize(nav.cells.size());
        frontier_.clear();
        // Whole numbers make equal paths tie exactly, so that on open ground only one of them is followed.
        unit_ = nav.step_length(1) * 0x1p-25;
        for (int step = 0; step < 8; ++step)
            lengths_[step] = std::max<std::int64_t>(1, std::llround(nav.step_length(step) / (2 * unit_)));
    }

    /// The cost over open ground, which is never too high.
    [[nodiscard]] std::int64_t estimate(const detail::NavCells& nav, glm::ivec2 way) const noexcept {
        const int x = std::abs(way.x);
        const int y = std::abs(way.y);
        const int diagonal = nav.diagonals ? std::min(x, y) : 0;
        return 2 * (lengths_[0] * (x - diagonal) + lengths_[1] * diagonal + lengths_[2] * (y - diagonal));
    }

    void reach(int index, int step, std::int64_t cost, std::int64_t left) {
        visits_[index] = {cost, search_, static_cast<std::uint8_t>(step)};
        frontier_.emplace_back(cost + left, left, index);
        std::ranges::push_heap(frontier_, std::greater<>{});
    }

    std::uint32_t search_ = 0;
    double unit_ = 0;                        ///< Of costs.
    std::array<std::int64_t, 8> lengths_{};  ///< Of half of each step.
    std::vector<Visit> visits_;
    /// The estimated total, the part of it that is left, and the cell. No two are equal, so any heap gives one order.
    std::vector<std::tuple<std::int64_t, std::int64_t, int>> frontier_;
};

PathFinder::PathFinder() noexcept = default;
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

std::optional<GridPath> PathFinder::find(const NavGrid& grid, glm::vec2 from, glm::vec2 to,
                                         const PathOptions& options) {
    if (!grid.cells_) return std::nullopt;
    const detail::NavCells& nav = *grid.cells_;
    const std::optional<glm::ivec2> start = nav.nearest_open(from);
    const std::optional<glm::ivec2> goal = nav.nearest_open(to);
    if (!start || !goal) return std::nullopt;
    if (!search_) search_ = std::make_unique<Search>();
    const std::optional<double> cost = search_->run(nav, *start, *goal);
    if (!cost) return std::nullopt;

    std::vector<glm::ivec2> cells = search_->trace(nav, *start, *goal);
    if (options.smooth) cells = smoothed(nav, cells);
    GridPath path{.cost = static_cast<float>(*cost)};
    path.points.reserve(cells.size());
    for (const glm::ivec2 cell : cells) path.points.push_back(nav.center_of(cell));
    return path;
}

}  // namespace kitloft
