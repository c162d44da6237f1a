#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include <glm/ext/vector_double2.hpp>

#include <kitloft/collide/obstacles.hpp>

// The geometry of one box or circle against one convex part, in doubles.
//
// Positions are floats between moves, so a body may rest slightly inside a surface. A motion therefore hits a part only
// if the body would still meet it when shrunk by its `tolerance`, and then stops on the true surface. So a body that
// slides along a floor never meets the sides of the parts that make it up.

namespace kitloft::detail::solids {

using Vec = glm::dvec2;

[[nodiscard]] inline double dot(Vec a, Vec b) noexcept {
    return a.x * b.x + a.y * b.y;
}
[[nodiscard]] inline double cross(Vec a, Vec b) noexcept {
    return a.x * b.y - a.y * b.x;
}
[[nodiscard]] inline double length(Vec a) noexcept {
    return std::sqrt(dot(a, a));
}

/// An axis-aligned box that includes its edges.
struct Extent {
    Vec low;
    Vec high;

    [[nodiscard]] static Extent around(Vec center, Vec half) noexcept { return {center - half, center + half}; }
    [[nodiscard]] Extent moved(Vec offset) const noexcept { return {low + offset, high + offset}; }
    [[nodiscard]] Extent merged(const Extent& other) const noexcept {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    [[nodiscard]] bool touches(const Extent& other) const noexcept {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] bool contains(const Extent& other) const noexcept {
        return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y;
    }
};

/// From `start` to the start of the next one, clockwise on screen.
struct Edge {
    Vec start;
    Vec normal;  ///< Outwards, of length 1.
};

/// A convex polygon, or a line segment as two edges back to back.
struct ConvexPart {
    Extent bounds;
    std::span<const Edge> edges;
    ObstacleKind kind = ObstacleKind::solid;
};

/// The shape of a box or circle, apart from where it is.
struct Body {
    Vec half{0, 0};  ///< Half its size.
    bool round = false;
    double tolerance = 0;  ///< It is touching, not inside, until it is twice this deep.

    /// With a tolerance that covers the rounding of floats at `center`, and a size that is larger than that.
    [[nodiscard]] static Body at(Vec center, Vec half, bool round) noexcept {
        half = {half.x > 0 ? half.x : 0x1p-7, half.y > 0 ? half.y : 0x1p-7};
        const double size = std::max(half.x, half.y);
        const double magnitude = std::max(std::abs(center.x), std::abs(center.y)) + size;
        const double tolerance = std::max({std::min(half.x, half.y) * 0x1p-12, magnitude * 0x1p-23, 0x1p-24});
        return {{std::max(half.x, 3 * tolerance), std::max(half.y, 3 * tolerance)}, round, tolerance};
    }

    [[nodiscard]] bool is_inside_at(double distance) const noexcept { return distance < -2 * tolerance; }
};

struct Separation {
    double distance = 0;  ///< Negative by the depth of an overlap. For a box that is clear, it may be too small.
    Vec normal{0, 0};     ///< The shortest way out.
};

[[nodiscard]] Separation separation(const ConvexPart& part, const Body& body, Vec center) noexcept;

/// Times are in multiples of the motion.
struct Contact {
    double time = 0;       ///< When the body meets the surface.
    double deep_time = 0;  ///< When it would be a tolerance inside, which says which of two contacts comes first.
    Vec normal{0, 0};
};

/// The contact at a `time` of at most 1. There is none with a part that the body starts inside.
[[nodiscard]] std::optional<Contact> first_contact(const ConvexPart& part, const Body& body, Vec center,
                                                   Vec motion) noexcept;

/// The same for a point, for which grazing counts. One that starts inside has a zero normal.
[[nodiscard]] std::optional<Contact> ray_contact(const ConvexPart& part, Vec from, Vec motion) noexcept;

/// How far a body that overlaps the part must go along a unit direction to leave it.
[[nodiscard]] double exit_distance(const ConvexPart& part, const Body& body, Vec center, Vec direction) noexcept;

}  // namespace kitloft::detail::solids
