#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>

#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/core/detail/stop.hpp>

namespace kitloft {

/// Cells one diameter wide, in a square table that repeats endlessly, so that its size depends only on the number of
/// circles. The circles are sorted by cell, so those of neighbouring cells in a row lie together.
class CircleGrid::Cells {
public:
    void rebuild(std::span<const glm::vec2> centers, float radius) {
        given_ = centers.size();
        radius_ = radius;
        cells_per_unit_ = 0.5 / radius;
        side_ = 4;
        while (std::uint64_t{side_} * side_ < 2 * std::uint64_t{given_}) side_ *= 2;
        const std::uint32_t nowhere = side_ * side_;

        starts_.assign(std::size_t{nowhere} + 3, 0);
        slots_.resize(given_);
        for (std::size_t i = 0; i < given_; ++i) {
            const auto [x, y] = std::array{centers[i].x, centers[i].y};
            slots_[i] = std::isfinite(x) && std::isfinite(y) ? wrap(cell_of(y)) * side_ + wrap(cell_of(x)) : nowhere;
            ++starts_[slots_[i] + 2];
        }
        for (std::size_t slot = 1; slot < starts_.size(); ++slot) starts_[slot] += starts_[slot - 1];
        circles_.resize(given_);
        for (std::uint32_t i = 0; i < given_; ++i) circles_[starts_[slots_[i] + 1]++] = {centers[i].x, centers[i].y, i};
        circles_.resize(starts_[nowhere]);
    }

    [[nodiscard]] std::size_t given() const noexcept { return given_; }

    void separate(std::span<glm::vec2> motions, float strength) const noexcept {
        for (const Placed& circle : circles_) {
            glm::vec2& motion = motions[circle.index];
            Pressure pressure{circle, motion, 2 * radius_};
            const std::int64_t column = cell_of(circle.x);
            const std::int64_t row = cell_of(circle.y);
            for (std::int64_t y = row - 1; y <= row + 1; ++y) pressure.add(runs(y, column - 1, column + 1));
            motion = pressure.adjusted(strength);
        }
    }

    /// Calls `visit(index, squared_distance)` once for each circle within the distance.
    template <class Visit>
    void each_within(glm::vec2 point, double distance, const Visit& visit) const {
        if (!std::isfinite(point.x) || !std::isfinite(point.y) || !(distance >= 0)) return;
        const std::int64_t top = cell_of(point.y - distance);
        const std::int64_t bottom = std::min(cell_of(point.y + distance), top + side_ - 1);
        const std::int64_t left = cell_of(point.x - distance);
        const std::int64_t right = std::min(cell_of(point.x + distance), left + side_ - 1);
        for (std::int64_t row = top; row <= bottom; ++row) {
            for (const std::span<const Placed> run : runs(row, left, right)) {
                for (const Placed& circle : run) {
                    const double x = double{circle.x} - point.x;
                    const double y = double{circle.y} - point.y;
                    if (x * x + y * y <= distance * distance) visit(circle.index, x * x + y * y);
                }
            }
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> nearest(glm::vec2 point, double distance) const noexcept {
        std::optional<std::uint32_t> best;
        double least = 0;
        const auto consider = [&](std::uint32_t index, double squared) {
            if (best && (squared > least || (squared == least && index > *best))) return;
            best = index;
            least = squared;
        };
        // Once a search covers the whole table, a wider one costs no more.
        for (std::uint32_t cells = 1; !best && cells < side_ && cells / cells_per_unit_ < distance; cells *= 2)
            each_within(point, cells / cells_per_unit_, consider);
        if (!best) each_within(point, distance, consider);
        return best;
    }

private:
    struct Placed {
        float x;
        float y;
        std::uint32_t index;
    };
    /// The circles of some cells in a row. The second run is for those beyond the table's edge.
    using Runs = std::array<std::span<const Placed>, 2>;

    /// What its neighbours do to one circle.
    class Pressure {
    public:
        Pressure(const Placed& self, glm::vec2 motion, float diameter) noexcept
            : self_(self), motion_(motion), diameter_(diameter) {}

        void add(const Runs& runs) noexcept {
            const std::size_t count = runs[0].size() + runs[1].size();
            if (count <= most_in_a_row) {
                for (const Placed& other : runs[0]) add(other, 1);
                for (const Placed& other : runs[1]) add(other, 1);
                return;
            }
            // An even sample, which differs from circle to circle. Each stands for those passed over.
            const std::size_t stride = (count + most_in_a_row - 1) / most_in_a_row;
            for (std::size_t i = self_.index % stride; i < count; i += stride)
                add(i < runs[0].size() ? runs[0][i] : runs[1][i - runs[0].size()], static_cast<float>(stride));
        }

        [[nodiscard]] glm::vec2 adjusted(float strength) const noexcept {
            if (contacts_ == 0) return motion_;
            const float speed = std::sqrt(motion_.x * motion_.x + motion_.y * motion_.y);
            const float pace = speed > 0 ? std::max(0.0F, 1 - in_the_way_ / (speed * diameter_ * stopping_overlap)) : 1;
            // Each of a pair goes half the way. With more neighbours than fit round it, their sum would overshoot.
            glm::vec2 push = push_ * (0.5F * strength / std::max(1.0F, contacts_ / 6));
            const float size = std::sqrt(push.x * push.x + push.y * push.y);
            if (size > diameter_ / 2) push *= diameter_ / 2 / size;
            return motion_ * pace + push;
        }

    private:
        static constexpr std::size_t most_in_a_row = 12;
        /// A circle stops when those straight ahead overlap it by this share of its diameter.
        static constexpr float stopping_overlap = 0.25F;

        void add(const Placed& other, float weight) noexcept {
            glm::vec2 away{self_.x - other.x, self_.y - other.y};
            const float squared = away.x * away.x + away.y * away.y;
            if (!(squared < diameter_ * diameter_) || other.index == self_.index) return;
            const float distance = std::sqrt(squared);
            const float overlap = (diameter_ - distance) * weight;
            away = distance > 0 ? away * (overlap / distance) : way_apart(other.index) * overlap;
            push_ += away;
            contacts_ += weight;
            in_the_way_ += std::max(0.0F, -(away.x * motion_.x + away.y * motion_.y));
        }

        /// For two at one point: a direction that differs from pair to pair, and is opposite for the other.
        [[nodiscard]] glm::vec2 way_apart(std::uint32_t other) const noexcept {
            const std::uint32_t hash =
                (std::min(self_.index, other) * 0x85EBCA6BU + std::max(self_.index, other)) * 0x9E3779B1U;
            const glm::vec2 way{static_cast<float>(hash >> 24U) - 127.5F,
                                static_cast<float>(hash >> 16U & 255U) - 127.5F};
            return way * ((self_.index < other ? 1.0F : -1.0F) / std::sqrt(way.x * way.x + way.y * way.y));
        }

        Placed self_;
        glm::vec2 motion_;
        float diameter_;
        glm::vec2 push_{0, 0};
        float contacts_ = 0;
        float in_the_way_ = 0;
    };

    [[nodiscard]] std::int64_t cell_of(double position) const noexcept {
        const double cells = std::clamp(position * cells_per_unit_, -0x1p60, 0x1p60);
        const auto whole = static_cast<std::int64_t>(cells);
        return whole - (cells < static_cast<double>(whole) ? 1 : 0);
    }

    [[nodiscard]] std::uint32_t wrap(std::int64_t cell) const noexcept {
        return static_cast<std::uint32_t>(cell) & (side_ - 1);
    }

    /// From `left` to `right`, inclusive, which must be no more than the table's side.
    [[nodiscard]] Runs runs(std::int64_t row, std::int64_t left, std::int64_t right) const noexcept {
        const std::uint32_t* starts = &starts_[std::size_t{wrap(row)} * side_];
        const auto run = [&](std::uint32_t first, std::uint32_t end) {
            return std::span{circles_.data() + starts[first], circles_.data() + starts[end]};
        };
        if (wrap(left) <= wrap(right)) return {run(wrap(left), wrap(right) + 1), {}};
        return {run(wrap(left), side_), run(0, wrap(right) + 1)};
    }

    std::size_t given_ = 0;
    float radius_ = 0;
    double cells_per_unit_ = 0;
    std::uint32_t side_ = 0;             ///< A power of two.
    std::vector<std::uint32_t> starts_;  ///< Where each cell's circles begin.
    std::vector<std::uint32_t> slots_;   ///< Each circle's cell, while sorting.
    std::vector<Placed> circles_;
};

CircleGrid::CircleGrid() noexcept = default;
CircleGrid::CircleGrid(CircleGrid&& other) noexcept = default;
CircleGrid& CircleGrid::operator=(CircleGrid&& other) noexcept = default;
CircleGrid::~CircleGrid() = default;

void CircleGrid::rebuild(std::span<const glm::vec2> centers, float radius) {
    if (!(radius > 0 && std::isfinite(radius)))
        detail::stop({"CircleGrid::rebuild: the radius is ", std::to_string(radius), ". Pass one above 0."});
    if (!cells_) cells_ = std::make_unique<Cells>();
    cells_->rebuild(centers, radius);
}

void CircleGrid::separate(std::span<glm::vec2> motions, float strength) const noexcept {
    const std::size_t circles = cells_ ? cells_->given() : 0;
    if (motions.size() != circles) {
        detail::stop({"CircleGrid::separate: there are ", std::to_string(motions.size()), " motions for ",
                      std::to_string(circles), " circles. Pass one for each centre given to rebuild."});
    }
    if (cells_) cells_->separate(motions, strength > 0 ? std::min(strength, 1.0F) : 0);
}

void CircleGrid::query(glm::vec2 point, float distance, std::vector<std::uint32_t>& found) const {
    found.clear();
    if (cells_) cells_->each_within(point, distance, [&](std::uint32_t index, double) { found.push_back(index); });
    std::ranges::sort(found);
}

std::optional<std::uint32_t> CircleGrid::nearest(glm::vec2 point, float distance) const noexcept {
    return cells_ ? cells_->nearest(point, distance) : std::nullopt;
}

}  // namespace kitloft
