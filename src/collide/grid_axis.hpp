#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace kitloft::detail {

/// A run of columns or rows, with both ends included.
struct CellRun {
    std::int64_t first;
    std::int64_t last;
};

inline float to_finite_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

inline double to_motion(double value) {
    return std::isnan(value) ? 0 : to_finite_float(value);
}

/// One direction of a grid, with the size of a box along it. All the care about float rounding is here.
class GridAxis {
public:
    GridAxis(float origin, float cell_size, int first, int count, float box_size)
        : origin_(origin),
          cell_size_(cell_size),
          rounded_size_(cell_size),
          box_size_(box_size),
          cells_{first, std::min<std::int64_t>(std::int64_t{first} + std::max(count, 0) - 1,
                                               std::numeric_limits<int>::max())} {}

    /// One cell, whose size does not widen what counts as rounding error, since it may be huge.
    [[nodiscard]] static GridAxis of_wall(float start, float size, float box_size) {
        GridAxis axis{start, size, 0, 1, box_size};
        axis.rounded_size_ = std::min(size, 16.F);
        return axis;
    }

    [[nodiscard]] CellRun cells() const { return cells_; }
    [[nodiscard]] double cell_size() const { return cell_size_; }

    [[nodiscard]] CellRun clip(CellRun run) const {
        return {std::max(run.first, cells_.first), std::min(run.last, cells_.last)};
    }

    /// Where a cell starts. It is a float, so that a box can rest exactly on it.
    [[nodiscard]] float edge(std::int64_t cell) const {
        return to_finite_float(origin_ + static_cast<double>(cell) * cell_size_);
    }

    /// The size of the box when it is near `position`. One thinner than rounding error could slip between two cells.
    [[nodiscard]] double thickness(double position) const { return std::max<double>(box_size_, 4 * slack(position)); }

    /// The cells that a box at `position` is in by more than rounding error.
    [[nodiscard]] CellRun covered(float position) const {
        const double margin = slack(position);
        return {cell_of(position + margin), cell_of(position + thickness(position) - margin)};
    }

    /// The position at which the box touches `cell` from the lower side.
    [[nodiscard]] float before(std::int64_t cell) const {
        const float wall = edge(cell);
        const float position = to_finite_float(wall - thickness(wall));
        return position + box_size_ > wall ? std::nextafter(position, std::numeric_limits<float>::lowest()) : position;
    }

    /// The position at which the box touches `cell` from the higher side.
    [[nodiscard]] float after(std::int64_t cell) const { return edge(cell + 1); }

    /// False if a box that is pushed by at most `push` and then moved cannot touch the grid.
    [[nodiscard]] bool is_within_reach(double position, double motion, double push) const {
        const double margin = push + 4 * slack(std::abs(position) + std::abs(to_motion(motion)));
        return position + std::min(to_motion(motion), 0.0) - margin <= edge(cells_.last + 1) &&
               position + std::max(to_motion(motion), 0.0) + margin + box_size_ >= edge(cells_.first);
    }

private:
    /// A few steps between floats at the box's edges, which is what a game's own sums may be off by.
    [[nodiscard]] double slack(double position) const {
        const double magnitude = std::abs(position) + box_size_ + rounded_size_;
        return std::min(2 * magnitude * std::numeric_limits<float>::epsilon(), cell_size_ / 8);
    }

    /// All that lies beyond an end of the grid counts as one cell.
    [[nodiscard]] std::int64_t cell_of(double position) const {
        return static_cast<std::int64_t>(std::clamp(std::floor((position - origin_) / cell_size_),
                                                    static_cast<double>(cells_.first - 1),
                                                    static_cast<double>(cells_.last + 1)));
    }

    double origin_;
    double cell_size_;
    double rounded_size_;
    float box_size_;
    CellRun cells_;
};

/// A box's progress along one axis of a move, cell by cell. Time runs from 0 to 1.
class AxisTravel {
public:
    static constexpr double never = std::numeric_limits<double>::infinity();

    AxisTravel(const GridAxis& axis, float position, float motion)
        : axis_(axis), position_(position), motion_(to_motion(motion)), run_(axis.covered(position)) {}

    [[nodiscard]] bool forwards() const { return motion_ > 0; }
    [[nodiscard]] std::int64_t next_cell() const { return forwards() ? run_.last + 1 : run_.first - 1; }

    /// When the leading side reaches `next_cell`.
    [[nodiscard]] double next_time() const {
        if (!has_next_cell()) return never;
        const double wall = axis_.edge(forwards() ? next_cell() : next_cell() + 1);
        return std::max(0.0, (wall - (forwards() ? axis_.thickness(wall) : 0) - position_) / motion_);
    }

    /// The cells of the grid that the box is in at `time`, which must not go back.
    [[nodiscard]] CellRun cells_at(double time) {
        const double low = position_ + motion_ * time;
        if (motion_ > 0) {
            while (run_.first < run_.last && low >= axis_.after(run_.first)) ++run_.first;
        } else if (motion_ < 0) {
            while (run_.first < run_.last && low + axis_.thickness(low) <= axis_.edge(run_.last)) --run_.last;
        }
        // The last cell is kept above to keep the run whole, so see whether the box has left the grid through it.
        const CellRun grid = axis_.cells();
        const bool gone = motion_ > 0 ? low >= axis_.after(grid.last)
                                      : motion_ < 0 && low + axis_.thickness(low) <= axis_.edge(grid.first);
        return gone ? CellRun{0, -1} : axis_.clip(run_);
    }

    void enter_next_cell() { (forwards() ? run_.last : run_.first) = next_cell(); }

    void stop_at_next_cell(double time) {
        static_cast<void>(cells_at(time));
        position_ = forwards() ? axis_.before(next_cell()) : axis_.after(next_cell());
        motion_ = 0;
    }

    /// For when another grid has stopped the box.
    void stop_at(float position, double time) {
        run_ = cells_at(time);
        // A cell that was entered in that same moment is only touched.
        const CellRun covered = axis_.covered(position);
        if (forwards()) {
            run_.last = std::min(run_.last, covered.last);
        } else {
            run_.first = std::max(run_.first, covered.first);
        }
        position_ = position;
        motion_ = 0;
    }

    [[nodiscard]] float end_position() const {
        const float end = to_finite_float(position_ + motion_);
        // Rounding must not carry the far side into a cell that was never asked about.
        return forwards() && has_next_cell() ? std::min(end, axis_.before(next_cell())) : end;
    }

private:
    [[nodiscard]] bool has_next_cell() const {
        return motion_ != 0 && next_cell() >= axis_.cells().first && next_cell() <= axis_.cells().last;
    }

    GridAxis axis_;
    double position_;
    double motion_;
    CellRun run_;
};

}  // namespace kitloft::detail
