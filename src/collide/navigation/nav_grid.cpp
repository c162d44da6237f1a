#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>

#include <kitloft/collide/nav_grid.hpp>

#include "collide/navigation/nav_cells.hpp"

namespace kitloft {
namespace {

using detail::NavCells;

bool is_navigable(const CellGrid& grid) noexcept {
    const auto is_near = [](int first) { return first > -(1 << 30) && first < 1 << 30; };
    return grid.columns > 0 && grid.rows > 0 && std::int64_t{grid.columns} * grid.rows <= NavGrid::max_cells &&
           is_near(grid.first_column) && is_near(grid.first_row) && grid.cell_size.x > 0 && grid.cell_size.y > 0 &&
           std::isfinite(grid.cell_size.x + grid.cell_size.y + grid.origin.x + grid.origin.y);
}

glm::ivec2 neighbour_of(glm::ivec2 cell, int step) noexcept {
    return {cell.x + NavCells::step_x[step], cell.y + NavCells::step_y[step]};
}

void fit_among_obstacles(NavCells& nav) {
    const glm::vec2 size = nav.grid.cell_size;
    nav.each_cell({0, 0}, {nav.grid.columns, nav.grid.rows}, [&](glm::ivec2 at) {
        NavCells::Cell& cell = nav.cells[nav.index_of(at)];
        const glm::vec2 center = nav.center_of(at);
        cell.fits = !nav.obstacles.overlaps(CollisionCircle{center, nav.radius});
        const auto has_obstacle_within = [&](glm::vec2 half) {
            return nav.obstacles.overlaps(Rect{center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y});
        };
        cell.tight = has_obstacle_within(size / 2.0F + nav.radius);
        cell.cluttered = cell.tight && has_obstacle_within(size / 2.0F);
        // Steps to the cells already seen, and back.
        for (int step = 4; step < 8 && cell.fits; step += nav.diagonals ? 1 : 2) {
            const glm::ivec2 to = neighbour_of(at, step);
            if (!nav.contains(to) || !nav.cells[nav.index_of(to)].fits) continue;
            if (nav.obstacles.sweep(CollisionCircle{center, nav.radius}, nav.center_of(to) - center)) continue;
            cell.clear_steps |= static_cast<std::uint8_t>(1U << step);
            nav.cells[nav.index_of(to)].clear_steps |= static_cast<std::uint8_t>(1U << (step - 4));
        }
    });
}

/// Whether a cell is blocked and borders one that is not. No other is the nearest blocked cell to an agent.
bool is_blocked_edge(const NavCells& nav, glm::ivec2 at) noexcept {
    if (nav.cells[nav.index_of(at)].cost != 0) return false;
    for (int step = 0; step < 8; step += 2) {
        const glm::ivec2 other = neighbour_of(at, step);
        if (nav.contains(other) && nav.cells[nav.index_of(other)].cost != 0) return true;
    }
    return false;
}

/// Closes the cells at which the agent would overlap a blocked one.
void close_around(NavCells& nav, glm::ivec2 blocked) {
    nav.each_cell(blocked - nav.reach(), blocked + nav.reach(), [&](glm::ivec2 at) {
        const double x = std::max(std::abs(blocked.x - at.x) - 0.5, 0.0) * nav.grid.cell_size.x;
        const double y = std::max(std::abs(blocked.y - at.y) - 0.5, 0.0) * nav.grid.cell_size.y;
        if (x * x + y * y < double{nav.radius} * nav.radius) nav.cells[nav.index_of(at)].open = false;
    });
}

/// Whether a step has open cells at both ends and no obstacle between. It must start inside the grid.
bool is_free(const NavCells& nav, int from, int step) noexcept {
    const NavCells::Cell& cell = nav.cells[from];
    return cell.open && (cell.clear_steps >> step & 1) != 0 && nav.cells[from + nav.stride(step)].open;
}

/// Works out which cells from `low` to `high` are open, and the steps that this may have changed.
void connect_cells(NavCells& nav, glm::ivec2 low, glm::ivec2 high) {
    nav.each_cell(low, high, [&](glm::ivec2 at) {
        NavCells::Cell& cell = nav.cells[nav.index_of(at)];
        cell.open = cell.fits && cell.cost != 0;
    });
    nav.each_cell(low - nav.reach(), high + nav.reach(), [&](glm::ivec2 at) {
        if (is_blocked_edge(nav, at)) close_around(nav, at);
    });
    nav.each_cell(low - 1, high + 1, [&](glm::ivec2 at) {
        const int from = nav.index_of(at);
        const auto can_go_round = [&](int first, int second) {
            return is_free(nav, from, first) && is_free(nav, from + nav.stride(first), second);
        };
        unsigned steps = 0;
        for (int step = 0; step < 8; ++step) {
            const int before = (step + 7) % 8;
            const int after = (step + 1) % 8;
            if (is_free(nav, from, step) &&
                (step % 2 == 0 || (can_go_round(before, after) && can_go_round(after, before))))
                steps |= 1U << step;
        }
        nav.cells[from].steps = static_cast<std::uint8_t>(steps);
    });
}

/// A caller's cell as `NavCells` counts it, if it is in the grid.
std::optional<glm::ivec2> own_cell(const NavCells* nav, glm::ivec2 cell) noexcept {
    if (nav == nullptr) return std::nullopt;
    const glm::ivec2 own{NavCells::whole(static_cast<double>(cell.x) - nav->grid.first_column),
                         NavCells::whole(static_cast<double>(cell.y) - nav->grid.first_row)};
    return nav->contains(own) ? std::optional{own} : std::nullopt;
}

std::uint8_t as_cost(int cost) noexcept {
    return static_cast<std::uint8_t>(std::clamp(cost, 0, 255));
}

}  // namespace

std::optional<glm::ivec2> detail::NavCells::search_for_open(glm::vec2 point, glm::ivec2 own) const noexcept {
    // Nearest first, since a ray costs more than looking through the cells again.
    using Rank = std::pair<double, int>;
    constexpr Rank none{std::numeric_limits<double>::infinity(), 0};
    std::optional<glm::ivec2> nearest;
    Rank last{-1, 0};
    for (int tries = 0; tries < 8; ++tries) {
        Rank next = none;
        each_cell(own - reach() - 1, own + reach() + 1, [&](glm::ivec2 at) {
            if (!cells[index_of(at)].open) return;
            const glm::dvec2 away = glm::dvec2{center_of(at)} - glm::dvec2{point};
            const Rank rank{away.x * away.x + away.y * away.y, index_of(at)};
            if (last < rank && rank < next) next = rank;
        });
        if (next == none) break;
        const glm::ivec2 cell = cell_of(next.second);
        if (!obstacles.cast_segment(point, center_of(cell))) return cell;
        if (!nearest) nearest = cell;
        last = next;
    }
    return nearest;
}

NavGrid::NavGrid(const CellGrid& grid, const NavOptions& options) {
    if (!is_navigable(grid)) return;
    const float radius = options.radius > 0 ? std::min(options.radius, 1e30F) : 0;
    cells_ = std::make_shared<NavCells>(NavCells{grid, radius, options.diagonals, options.obstacles});
    NavCells& nav = *cells_;
    nav.cells.resize(static_cast<std::size_t>(grid.columns) * grid.rows);
    const glm::ivec2 last{grid.columns - 1, grid.rows - 1};
    nav.each_cell({0, 0}, last, [&](glm::ivec2 at) {
        const int cost = options.cost_at ? options.cost_at(at.x + grid.first_column, at.y + grid.first_row) : 1;
        nav.cells[nav.index_of(at)].cost = as_cost(cost);
    });
    fit_among_obstacles(nav);
    connect_cells(nav, {0, 0}, last);
}

CellGrid NavGrid::grid() const noexcept {
    return cells_ ? cells_->grid : CellGrid{};
}

glm::ivec2 NavGrid::cell_at(glm::vec2 point) const noexcept {
    const CellGrid placed = grid();
    const glm::dvec2 at = (glm::dvec2{point} - glm::dvec2{placed.origin}) / glm::dvec2{placed.cell_size};
    return {NavCells::whole(at.x), NavCells::whole(at.y)};
}

glm::vec2 NavGrid::center_of(glm::ivec2 cell) const noexcept {
    const CellGrid placed = grid();
    return glm::dvec2{placed.origin} + (glm::dvec2{cell} + 0.5) * glm::dvec2{placed.cell_size};
}

bool NavGrid::is_open(glm::ivec2 cell) const noexcept {
    const std::optional<glm::ivec2> own = own_cell(cells_.get(), cell);
    return own && cells_->cells[cells_->index_of(*own)].open;
}

bool NavGrid::can_step(glm::ivec2 from, glm::ivec2 to) const noexcept {
    const std::optional<glm::ivec2> own = own_cell(cells_.get(), from);
    for (int step = 0; own && step < 8; ++step) {
        if (neighbour_of(from, step) == to) return (cells_->cells[cells_->index_of(*own)].steps >> step & 1) != 0;
    }
    return false;
}

std::optional<glm::ivec2> NavGrid::nearest_open(glm::vec2 point) const noexcept {
    const std::optional<glm::ivec2> own = cells_ ? cells_->nearest_open(point) : std::nullopt;
    if (!own) return std::nullopt;
    return *own + glm::ivec2{cells_->grid.first_column, cells_->grid.first_row};
}

int NavGrid::cost(glm::ivec2 cell) const noexcept {
    const std::optional<glm::ivec2> own = own_cell(cells_.get(), cell);
    return own ? cells_->cells[cells_->index_of(*own)].cost : 0;
}

void NavGrid::set_cost(glm::ivec2 cell, int cost) {
    const std::optional<glm::ivec2> own = own_cell(cells_.get(), cell);
    if (!own || this->cost(cell) == as_cost(cost)) return;
    if (cells_.use_count() > 1) cells_ = std::make_shared<NavCells>(*cells_);
    cells_->cells[cells_->index_of(*own)].cost = as_cost(cost);
    connect_cells(*cells_, *own - cells_->reach(), *own + cells_->reach());
}

}  // namespace kitloft
