#include <algorithm>
#include <cmath>
#include <limits>

#include <kitloft/media/tile_map.hpp>

namespace kitloft {
namespace {

using Point = glm::dvec2;

Point lesser(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y)};
}

Point greater(Point a, Point b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y)};
}

/// The smallest box around the points that it is given.
struct Extent {
    Point low{std::numeric_limits<double>::infinity()};
    Point high = -low;

    void add(Point point) {
        low = lesser(low, point);
        high = greater(high, point);
    }

    [[nodiscard]] Rect rect() const {
        return {static_cast<float>(low.x), static_cast<float>(low.y), static_cast<float>(high.x - low.x),
                static_cast<float>(high.y - low.y)};
    }
};

int to_cell(double whole) {
    constexpr double reach = TileGrid::reach;
    return std::isnan(whole) ? 0 : static_cast<int>(std::clamp(whole, -reach, reach));
}

/// Every orientation places cells on a lattice. Staggered ones then shift every other row or column.
struct Lattice {
    Point size;          // Of a cell's box.
    Point origin{0, 0};  // The top left corner of the box of cell (0, 0), before any shift.
    Point right;         // From one column to the next.
    Point down;          // From one row to the next.
    Point shift{0, 0};

    explicit Lattice(const TileMap& map) : size(map.tile_width, map.tile_height), right(size.x, 0), down(0, size.y) {
        if (map.orientation == MapOrientation::isometric) {
            origin.x = std::floor(map.height * size.x / 2) - size.x / 2;
            right = size / 2.0;
            down = {-right.x, right.y};
        } else if (map.orientation == MapOrientation::oblique) {
            origin.x = down.x = map.skew.x;
            right.y = map.skew.y;
        } else if (map.orientation != MapOrientation::orthogonal) {
            stagger(map);
        }
    }

    void stagger(const TileMap& map) {
        const int along = map.stagger_axis == StaggerAxis::x ? 0 : 1;
        Point side{0, 0};
        if (map.orientation == MapOrientation::hexagonal) side[along] = map.hex_side_length;
        // Tiled keeps cells on whole pixels, dropping one where a size is odd.
        const Point slope{std::trunc((size.x - side.x) / 2), std::trunc((size.y - side.y) / 2)};
        size = 2.0 * slope + side;
        Point pitch = size;
        pitch[along] -= slope[along];
        right = {pitch.x, 0};
        down = {0, pitch.y};
        shift[1 - along] = slope[1 - along];
    }

    [[nodiscard]] Point corner(const TileMap& map, int x, int y) const {
        const bool odd = (map.stagger_axis == StaggerAxis::x ? x : y) % 2 != 0;
        const Point unshifted = origin + right * static_cast<double>(x) + down * static_cast<double>(y);
        return odd == map.stagger_odd ? unshifted + shift : unshifted;
    }

    /// How many columns and rows make up a distance in pixels. NaN or infinite on a lattice with no area.
    [[nodiscard]] Point steps(Point pixels) const {
        const double area = right.x * down.y - right.y * down.x;
        return {(pixels.x * down.y - pixels.y * down.x) / area, (pixels.y * right.x - pixels.x * right.y) / area};
    }
};

bool is_staggered(const TileMap& map) {
    return map.orientation == MapOrientation::staggered || map.orientation == MapOrientation::hexagonal;
}

/// At most 1 inside the diamond or hexagon of a staggered cell, and growing with the distance from it.
double outline_distance(const TileMap& map, const Lattice& lattice, Point from_center) {
    const int along = map.stagger_axis == StaggerAxis::x ? 0 : 1;
    const Point half = lattice.size / 2.0;
    const double slope = lattice.size[along] - (lattice.right + lattice.down)[along];
    const double across = std::abs(from_center[1 - along]) / half[1 - along];
    return std::max(across, (std::abs(from_center[along]) + across * slope) / half[along]);
}

CellRange range_of_tiles(const TileMap& map) {
    if (!map.infinite) return {0, 0, map.width, map.height};
    Extent extent;
    for (const MapLayer& layer : map.layers) {
        const CellRange& range = layer.cells.range();
        if (range.empty()) continue;
        extent.add({range.left, range.top});
        extent.add({range.right, range.bottom});
    }
    return {to_cell(extent.low.x), to_cell(extent.low.y), to_cell(extent.high.x), to_cell(extent.high.y)};
}

}  // namespace

Rect TileMap::cell_box(int x, int y) const noexcept {
    const Lattice lattice{*this};
    const glm::vec2 corner{lattice.corner(*this, x, y)};
    return {corner.x, corner.y, static_cast<float>(lattice.size.x), static_cast<float>(lattice.size.y)};
}

glm::ivec2 TileMap::cell_at(glm::vec2 pixel) const noexcept {
    const Lattice lattice{*this};
    const Point start = is_staggered(*this) ? Point{0, 0} : Point{to_pixels({0, 0})};
    const Point steps = lattice.steps(Point{pixel} - start);
    const glm::ivec2 guess{to_cell(std::floor(steps.x)), to_cell(std::floor(steps.y))};
    if (!is_staggered(*this)) return guess;

    // Shifts and overlaps only ever move a cell right or down, so the answer is at most one step back.
    glm::ivec2 best = guess;
    double least = std::numeric_limits<double>::infinity();
    for (const glm::ivec2 back : {glm::ivec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
        const glm::ivec2 cell = guess - back;
        const Point center = lattice.corner(*this, cell.x, cell.y) + lattice.size / 2.0;
        const double distance = outline_distance(*this, lattice, Point{pixel} - center);
        if (distance < least) {
            least = distance;
            best = cell;
        }
    }
    return best;
}

CellRange TileMap::cells_over(const Rect& pixels) const noexcept {
    if (pixels.empty()) return {};
    const Lattice lattice{*this};
    // A box overlaps the area when its unshifted corner is strictly between these two.
    const Point low = Point{pixels.x, pixels.y} - lattice.size - lattice.shift - lattice.origin;
    const Point high = Point{pixels.x, pixels.y} + Point{pixels.width, pixels.height} - lattice.origin;
    Extent steps;
    for (const Point corner : {low, {high.x, low.y}, {low.x, high.y}, high}) steps.add(lattice.steps(corner));
    return {to_cell(std::floor(steps.low.x) + 1), to_cell(std::floor(steps.low.y) + 1),
            to_cell(std::ceil(steps.high.x)), to_cell(std::ceil(steps.high.y))};
}

Rect TileMap::bounds() const noexcept {
    if (pixel_size) return {0, 0, static_cast<float>(pixel_size->x), static_cast<float>(pixel_size->y)};
    const CellRange range = range_of_tiles(*this);
    if (range.empty()) return {};
    const Lattice lattice{*this};
    Extent extent;
    if (orientation == MapOrientation::oblique) {
        for (const double x : {range.left, range.right}) {
            for (const double y : {range.top, range.bottom}) extent.add(lattice.right * x + lattice.down * y);
        }
        return extent.rect();
    }
    // The second row and column are there for their shift.
    for (const int x : {range.left, std::min(range.left + 1, range.right - 1), range.right - 1}) {
        for (const int y : {range.top, std::min(range.top + 1, range.bottom - 1), range.bottom - 1}) {
            extent.add(lattice.corner(*this, x, y));
            extent.add(lattice.corner(*this, x, y) + lattice.size);
        }
    }
    return extent.rect();
}

glm::vec2 TileMap::to_pixels(glm::vec2 object_position) const noexcept {
    const bool isometric = orientation == MapOrientation::isometric;
    if (!isometric && orientation != MapOrientation::oblique) return object_position;
    const Lattice lattice{*this};
    // Isometric maps measure both axes in cell heights, from the top corner of the first cell.
    const Point cells = Point{object_position} / (isometric ? Point{lattice.size.y} : lattice.size);
    const Point start{isometric ? lattice.origin.x + lattice.size.x / 2 : 0, 0};
    return start + lattice.right * cells.x + lattice.down * cells.y;
}

}  // namespace kitloft
