#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <string>

#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/core/detail/stop.hpp>

namespace kitloft {

/// Cells one diameter wide, in a ring of slots whose size depends only on the number of circles. Each row runs round
/// the ring from a start of its own. The circles are sorted by slot, so those of neighbouring cells in a row lie
/// together.
class CircleGrid::Cells {
public:
    void rebuild(std::span<const glm::vec2> centers, float radius) {
        given_ = centers.size();
        radius_ = radius;
        cells_per_unit_ = 0.5 / radius;
        // With fewer than 16, three rows of three cells would share slots.
        size_ = static_cast<std::uint32_t>(std::bit_ceil(std::clamp<std::uint64_t>(given_, 4, 1U << 28U) * 4));
        const std::uint32_t nowhere = size_;

        starts_.assign(std::size_t{nowhere} + 3, 0);
        slots_.resize(given_);
        for (std::size_t i = 0; i < given_; ++i) {
            const auto [x, y] = std::array{centers[i].x, centers[i].y};
            slots_[i] = std::isfinite(x) && std::isfinite(y) ? slot_of(cell_of(y), cell_of(x)) : nowhere;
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
            Neighbours neighbours{circle, 2 * radius_};
            const std::int64_t column = cell_of(circle.x);
            const std::int64_t row = cell_of(circle.y);
            for (std::int64_t y = row - 1; y <= row + 1; ++y) neighbours.add(runs(y, column - 1, column + 1));
            motions[circle.index] = neighbours.adjusted(motions[circle.index], strength);
        }
    }

    /// Calls `visit(index, squared_distance)` once for each circle within the distance.
    template <class Visit>
    void each_within(glm::vec2 point, double distance, const Visit& visit) const {
        if (!std::isfinite(point.x) || !std::isfinite(point.y) || !(distance >= 0)) return;
        const std::int64_t top = cell_of(point.y - distance);
        const std::int64_t bottom = cell_of(point.y + distance);
        const std::int64_t left = cell_of(point.x - distance);
        const std::int64_t right = cell_of(point.x + distance);
        const auto squared_to = [&](const Placed& circle) {
            const double x = double{circle.x} - point.x;
            const double y = double{circle.y} - point.y;
            return x * x + y * y;
        };
        if (static_cast<double>(bottom - top + 1) * static_cast<double>(right - left + 1) >= size_) {
            for (const Placed& circle : circles_) {
                if (squared_to(circle) <= distance * distance) visit(circle.index, squared_to(circle));
            }
            return;
        }
        for (std::int64_t row = top; row <= bottom; ++row) {
            for (const std::span<const Placed> run : runs(row, left, right)) {
                for (const Placed& circle : run) {
                    // Two of these rows may share slots.
                    if (squared_to(circle) <= distance * distance && cell_of(circle.y) == row)
                        visit(circle.index, squared_to(circle));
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
        // Once a search covers the whole ring, a wider one costs no more.
        for (std::uint32_t cells = 1; !best && 4 * cells * cells < size_ && cells / cells_per_unit_ < distance;
             cells *= 2)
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
    /// The circles of some cells in a row. The second run is for those beyond the last slot.
    using Runs = std::array<std::span<const Placed>, 2>;

    /// The circles that overlap one, and what they do to it.
    class Neighbours {
    public:
        Neighbours(const Placed& self, float diameter) noexcept : self_(self), diameter_(diameter) {}

        void add(const Runs& runs) noexcept {
            const auto count = static_cast<std::uint32_t>(runs[0].size() + runs[1].size());
            // In a crush: an even sample, which differs from circle to circle. Each stands for those passed over.
            const std::uint32_t stride = count <= most_in_a_row ? 1 : (count + most_in_a_row - 1) / most_in_a_row;
            for (std::uint32_t i = stride == 1 ? 0 : self_.index % stride; i < count; i += stride) {
                const Placed& other = i < runs[0].size() ? runs[0][i] : runs[1][i - runs[0].size()];
                const float x = self_.x - other.x;
                const float y = self_.y - other.y;
                // Kept by counting it, since a branch here is mispredicted half of the time.
                found_[count_] = {x, y, static_cast<float>(stride), other.index};
                count_ += static_cast<std::size_t>(x * x + y * y < diameter_ * diameter_) &
                          static_cast<std::size_t>(other.index != self_.index);
            }
        }

        [[nodiscard]] glm::vec2 adjusted(glm::vec2 motion, float strength) const noexcept {
            if (count_ == 0) return motion;
            glm::vec2 push{0, 0};
            float contacts = 0;
            float in_the_way = 0;
            for (const auto& [x, y, weight, index] : std::span{found_.data(), count_}) {
                const float distance = std::sqrt(x * x + y * y);
                const float overlap = (diameter_ - distance) * weight;
                const glm::vec2 away =
                    distance > 0 ? glm::vec2{x, y} * (overlap / distance) : way_apart(index) * overlap;
                const float along = away.x * motion.x + away.y * motion.y;
                push += away;
                contacts += weight;
                in_the_way += (std::abs(along) - along) / 2;
            }
            const float enough = std::sqrt(motion.x * motion.x + motion.y * motion.y) * diameter_ * stopping_overlap;
            const float pace = enough > 0 ? 1 - std::min(in_the_way / enough, 1.0F) : 1;
            // Each of a pair goes half the way. With more neighbours than fit round it, their sum would overshoot.
            push *= 3 * strength / std::max(contacts, 6.0F);
            const float size = std::sqrt(push.x * push.x + push.y * push.y);
            if (size > diameter_ / 2) push *= diameter_ / 2 / size;
            return motion * pace + push;
        }

    private:
        static constexpr std::uint32_t most_in_a_row = 8;
        /// A circle stops when those straight ahead overlap it by this share of its diameter.
        static constexpr float stopping_overlap = 0.25F;

        struct Overlapping {
            float x;  ///< From it to this circle.
            float y;
            float weight;
            std::uint32_t index;
        };

        /// For two at one point: a direction that differs from pair to pair, and is opposite for the other.
        [[nodiscard]] glm::vec2 way_apart(std::uint32_t other) const noexcept {
            const std::uint32_t hash =
                (std::min(self_.index, other) * 0x85EBCA6BU + std::max(self_.index, other)) * 0x9E3779B1U;
            const glm::vec2 way{static_cast<float>(hash >> 24U) - 127.5F,
                                static_cast<float>(hash >> 16U & 255U) - 127.5F};
            return way * ((self_.index < other ? 1.0F : -1.0F) / std::sqrt(way.x * way.x + way.y * way.y));
        }

        Placed self_;
        float diameter_;
        std::size_t count_ = 0;
        std::array<Overlapping, std::size_t{3} * most_in_a_row> found_;
    };

    [[nodiscard]] std::int64_t cell_of(double position) const noexcept {
        const double cells = std::clamp(position * cells_per_unit_, -0x1p60, 0x1p60);
        const auto whole = static_cast<std::int64_t>(cells);
        return whole - (cells < static_cast<double>(whole) ? 1 : 0);
    }

    /// Rows start the golden ratio of the ring apart, which spreads a crowd evenly whether it is square, wide or tall.
    [[nodiscard]] std::uint32_t slot_of(std::int64_t row, std::int64_t column) const noexcept {
        const std::uint32_t turn = static_cast<std::uint32_t>(row) * 0x9E3779B9U;
        const auto start = static_cast<std::uint32_t>(std::uint64_t{turn} * size_ >> 32U);
        return (start + static_cast<std::uint32_t>(column)) & (size_ - 1);
    }

    /// From `left` to `right`, inclusive, which must be fewer cells than there are slots.
    [[nodiscard]] Runs runs(std::int64_t row, std::int64_t left, std::int64_t right) const noexcept {
        const auto run = [&](std::uint32_t first, std::uint32_t end) {
            return std::span{circles_.data() + starts_[first], circles_.data() + starts_[end]};
        };
        const std::uint32_t from = slot_of(row, left);
        const std::uint32_t to = from + static_cast<std::uint32_t>(right - left) + 1;
        if (to <= size_) return {run(from, to), {}};
        return {run(from, size_), run(0, to - size_)};
    }

    std::size_t given_ = 0;
    float radius_ = 0;
    double cells_per_unit_ = 0;
    std::uint32_t size_ = 0;             ///< Of the ring: a power of two.
    std::vector<std::uint32_t> starts_;  ///< Where each slot's circles begin.
    std::vector<std::uint32_t> slots_;   ///< Each circle's slot, while sorting.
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
