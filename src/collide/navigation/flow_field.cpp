#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <kitloft/collide/flow_field.hpp>

#include "collide/navigation/nav_cells.hpp"

namespace kitloft {
namespace {

glm::vec2 unit_or_zero(glm::vec2 vector) noexcept {
    const float size = std::sqrt(vector.x * vector.x + vector.y * vector.y);
    return size > 0 ? vector / size : glm::vec2{0, 0};
}

}  // namespace

/// The fast marching method: Dijkstra's, in which a cell may also head for any point between a straight neighbour and
/// a diagonal one.
class FlowField::Field {
public:
    void rebuild(std::shared_ptr<const detail::NavCells> nav, std::span<const glm::vec2> goals) {
        nav_ = std::move(nav);
        flows_.assign(nav_->cells.size(), {});
        measure_steps();
        goals_.clear();
        for (const glm::vec2 goal : goals) {
            const std::optional<glm::ivec2> cell = nav_->nearest_open(goal);
            if (!cell || flows_[nav_->index_of(*cell)].distance == 0) continue;
            goals_.push_back({nav_->index_of(*cell), goal});
            improve(goals_.back().cell, 0, {0, 0});
        }
        std::ranges::sort(goals_, {}, &Goal::cell);
        march();
    }

    [[nodiscard]] glm::vec2 direction(glm::vec2 point) const noexcept {
        const glm::dvec2 at = nav_->in_cells(point);
        const glm::ivec2 own{detail::NavCells::whole(at.x), detail::NavCells::whole(at.y)};
        const std::optional<glm::ivec2> cell = nav_->nearest_open(point, own);
        if (!cell) return {0, 0};
        const int index = nav_->index_of(*cell);
        const Flow& flow = flows_[index];
        if (flow.distance == unreached) return {0, 0};
        if (flow.distance == 0)
            return unit_or_zero(std::ranges::lower_bound(goals_, index, {}, &Goal::cell)->point - point);
        // Mostly back to open ground, and a little onwards.
        const glm::vec2 way = *cell != own
                                  ? unit_or_zero(unit_or_zero(nav_->center_of(*cell) - point) + 0.5F * flow.direction)
                                  : blended(index, at - glm::dvec2{own} - 0.5);
        if (nav_->contains(own) && !nav_->cells[nav_->index_of(own)].tight) return way;
        return clear_of_obstacles(point, own, way, index);
    }

    [[nodiscard]] std::optional<float> distance(glm::vec2 point) const noexcept {
        const std::optional<glm::ivec2> cell = nav_->nearest_open(point);
        if (!cell || flows_[nav_->index_of(*cell)].distance == unreached) return std::nullopt;
        return static_cast<float>(flows_[nav_->index_of(*cell)].distance);
    }

private:
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Flow {
        double distance = unreached;
        glm::vec2 direction{0, 0};
    };
    struct Goal {
        int cell;
        glm::vec2 point;
    };
    struct Step {
        int stride;
        double length;
        glm::vec2 direction;
    };
    struct Queued {
        int cell;
        double distance;
    };

    void measure_steps() {
        for (int step = 0; step < 8; ++step) {
            const glm::dvec2 way = glm::dvec2{detail::NavCells::step_x[step], detail::NavCells::step_y[step]} *
                                   glm::dvec2{nav_->grid.cell_size};
            steps_[step] = {nav_->stride(step), nav_->step_length(step), way / nav_->step_length(step)};
        }
        // No cell is nearer to the one that it is reached from than a bucket is wide, so a bucket needs no sorting.
        // With very long cells they are wider, and a cell is spread from again if it improves.
        const double shortest = std::min(steps_[0].length, steps_[2].length);
        const double longest = steps_[1].length;
        buckets_per_unit_ = 1 / std::max(shortest * shortest / longest, longest / 4);
        int dearest = 1;
        for (const detail::NavCells::Cell& cell : nav_->cells) dearest = std::max<int>(dearest, cell.cost);
        buckets_.resize(std::bit_ceil(static_cast<std::size_t>(dearest * longest * buckets_per_unit_) + 3));
    }

    void improve(int cell, double distance, glm::vec2 direction) {
        flows_[cell] = {distance, direction};
        const auto bucket = static_cast<std::int64_t>(distance * buckets_per_unit_);
        buckets_[static_cast<std::size_t>(bucket) & (buckets_.size() - 1)].push_back({cell, distance});
        ++queued_;
    }

    void march() {
        for (std::size_t bucket = 0; queued_ > 0; bucket = (bucket + 1) & (buckets_.size() - 1)) {
            while (!buckets_[bucket].empty()) {
                current_.clear();
                current_.swap(buckets_[bucket]);
                queued_ -= current_.size();
                for (const auto [cell, distance] : current_) {
                    if (distance == flows_[cell].distance) spread_from(cell);
                }
            }
        }
    }

    void spread_from(int from) {
        const detail::NavCells::Cell* cells = nav_->cells.data();
        const double distance = flows_[from].distance;
        for (unsigned steps = cells[from].steps; steps != 0; steps &= steps - 1) {
            const int out = std::countr_zero(steps);
            const int to = from + steps_[out].stride;
            if (flows_[to].distance <= distance) continue;
            const int back = (out + 4) % 8;
            Flow best{distance + steps_[out].length * 0.5 * (cells[from].cost + cells[to].cost),
                      steps_[back].direction};
            if (out % 2 == 0) {
                lean(best, from, to, back, 1);
                lean(best, from, to, back, 7);
            }
            if (best.distance < flows_[to].distance) improve(to, best.distance, best.direction);
        }
    }

    /// Tries leaning the straight step `back`, from `to` to `from`, towards the diagonal one that is `turn` after it.
    void lean(Flow& best, int from, int to, int back, int turn) const noexcept {
        const detail::NavCells::Cell* cells = nav_->cells.data();
        const int diagonal = (back + turn) % 8;
        if ((cells[to].steps >> diagonal & 1) == 0) return;
        const int corner = to + steps_[diagonal].stride;
        const double drop = flows_[from].distance - flows_[corner].distance;
        if (drop <= 0) return;
        const Step& sideways = steps_[(back + 2 * turn) % 8];
        const double cost = 0.5 * (cells[to].cost + std::max(cells[from].cost, cells[corner].cost));
        const double sine = drop / (sideways.length * cost);
        if (sine * steps_[diagonal].length >= sideways.length) return;
        const double cosine = std::sqrt(1 - sine * sine);
        const double distance = flows_[from].distance + steps_[back].length * cost * cosine;
        if (distance >= best.distance) return;
        best = {distance,
                steps_[back].direction * static_cast<float>(cosine) + sideways.direction * static_cast<float>(sine)};
    }

    /// The cells' directions hold only at their centres, and from elsewhere may lead into a hollow. So if an obstacle
    /// is ahead, it heads instead for the centre nearest to a goal that it can walk straight to.
    [[nodiscard]] glm::vec2 clear_of_obstacles(glm::vec2 point, glm::ivec2 own, glm::vec2 way,
                                               int index) const noexcept {
        // A little slimmer, since it slides past what it only grazes.
        const CollisionCircle agent{point, nav_->radius * 0.9F};
        const std::optional<SweepHit> ahead = nav_->obstacles.sweep(agent, way * nav_->grid.cell_size * 0.5F);
        // One that overlaps already is smaller than the grid's radius, or about to be pushed out.
        if (!ahead || ahead->normal == glm::vec2{0, 0}) return way;

        using Rank = std::pair<double, int>;
        std::array<Rank, 9> ranks{};
        ranks.fill({unreached, 0});
        ranks.back() = {flows_[index].distance, index};
        for (int step = 0; step < 8; ++step) {
            const int next = index + steps_[step].stride;
            // Where the ways part, the other one would fight the cell's own.
            const glm::vec2 agrees = steps_[step].direction * flows_[index].direction;
            if ((nav_->cells[index].steps >> step & 1) != 0 && agrees.x + agrees.y > 0.5F)
                ranks[step] = {flows_[next].distance, next};
        }
        std::ranges::sort(ranks);
        for (const auto& [distance, cell] : ranks) {
            if (distance == unreached) break;
            const glm::vec2 to_center = nav_->center_of(nav_->cell_of(cell)) - point;
            if (!nav_->obstacles.sweep(agent, to_center)) return unit_or_zero(to_center);
        }
        return way_out_of_hollow(agent, own).value_or(way);
    }

    /// Towards the nearest centre that an agent can walk straight to, and from which a goal can be reached.
    [[nodiscard]] std::optional<glm::vec2> way_out_of_hollow(CollisionCircle agent, glm::ivec2 own) const noexcept {
        std::optional<glm::vec2> way;
        float least = std::numeric_limits<float>::infinity();
        nav_->each_cell(own - nav_->reach() - 1, own + nav_->reach() + 1, [&](glm::ivec2 cell) {
            const glm::vec2 to_center = nav_->center_of(cell) - agent.center;
            const float squared = to_center.x * to_center.x + to_center.y * to_center.y;
            if (squared >= least || flows_[nav_->index_of(cell)].distance == unreached) return;
            if (nav_->obstacles.sweep(agent, to_center)) return;
            least = squared;
            way = unit_or_zero(to_center);
        });
        return way;
    }

    /// Bilinear between a cell and its neighbours on the side of `offset`, which is from its centre and in cells.
    [[nodiscard]] glm::vec2 blended(int index, glm::vec2 offset) const noexcept {
        const glm::vec2 own = flows_[index].direction;
        const unsigned open_steps = nav_->cells[index].steps;
        const auto towards = [&](int step) {
            // Beside a wall it veers to the middle of the cell, where it is known to fit.
            if ((open_steps >> step & 1) == 0) return step % 2 == 0 ? own - steps_[step].direction : own;
            // Where the ways part, their mean would lead into what they go round.
            const glm::vec2 other = flows_[index + steps_[step].stride].direction;
            return own.x * other.x + own.y * other.y > -0.01F && !parts(own, other, step) ? other : own;
        };
        const float x = std::abs(offset.x);
        const float y = std::abs(offset.y);
        const int across = offset.x < 0 ? 4 : 0;
        const int down = offset.y < 0 ? 6 : 2;
        const int diagonal = across == 0 && down == 6 ? 7 : (across + down) / 2;
        return unit_or_zero((own * (1 - x) + towards(across) * x) * (1 - y) +
                            (towards(down) * (1 - x) + towards(diagonal) * x) * y);
    }

    /// Whether two directions lead away from each other, where the second is a step from the first.
    [[nodiscard]] bool parts(glm::vec2 own, glm::vec2 other, int step) const noexcept {
        const glm::vec2 way = steps_[step].direction;
        return own.x * way.x + own.y * way.y < -0.01F && other.x * way.x + other.y * way.y > 0.01F;
    }

    std::shared_ptr<const detail::NavCells> nav_;
    std::vector<Flow> flows_;
    std::vector<Goal> goals_;  ///< In order of their cells.
    std::array<Step, 8> steps_{};
    double buckets_per_unit_ = 0;
    std::vector<std::vector<Queued>> buckets_;  ///< A ring, by distance, whose size is a power of two.
    std::vector<Queued> current_;
    std::size_t queued_ = 0;
};

FlowField::FlowField() noexcept = default;
FlowField::FlowField(FlowField&& other) noexcept = default;
FlowField& FlowField::operator=(FlowField&& other) noexcept = default;
FlowField::~FlowField() = default;

void FlowField::rebuild(const NavGrid& grid, std::span<const glm::vec2> goals) {
    if (!grid.cells_) {
        field_.reset();
        return;
    }
    if (!field_) field_ = std::make_unique<Field>();
    field_->rebuild(grid.cells_, goals);
}

void FlowField::rebuild(const NavGrid& grid, glm::vec2 goal) {
    rebuild(grid, std::span<const glm::vec2>{&goal, 1});
}

glm::vec2 FlowField::direction(glm::vec2 point) const noexcept {
    return field_ ? field_->direction(point) : glm::vec2{0, 0};
}

std::optional<float> FlowField::distance(glm::vec2 point) const noexcept {
    return field_ ? field_->distance(point) : std::nullopt;
}

}  // namespace kitloft
