#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include <kitloft/collide/obstacles.hpp>

#include "collide/curves.hpp"
#include "collide/obstacles/trapezoids.hpp"
#include "collide/obstacles/tree.hpp"

namespace kitloft::detail::solids {

struct SolidBox {
    Extent extent;
    ObstacleKind kind;
};

namespace {

Extent extent_of(std::span<const Vec> points) noexcept {
    Extent extent{points.front(), points.front()};
    for (const Vec point : points) extent = extent.merged({point, point});
    return extent;
}

bool all_finite(std::span<const Vec> points) noexcept {
    return std::ranges::all_of(points, [](Vec point) { return std::isfinite(point.x + point.y); });
}

/// Leaves out corners so close to the last that the edge between them has no reliable direction.
void drop_repeats(std::vector<Vec>& corners) {
    const Extent extent = extent_of(corners);
    const double least = 1e-8 * length(extent.high - extent.low) + 1e-13 * length(extent.low);
    std::size_t kept = 1;
    for (const Vec corner : corners) {
        if (length(corner - corners[kept - 1]) > least) corners[kept++] = corner;
    }
    while (kept > 1 && length(corners[kept - 1] - corners.front()) <= least) --kept;
    corners.resize(kept);
}

/// Whether it turns only clockwise on screen, and goes round once.
bool is_convex_clockwise(std::span<const Vec> corners) noexcept {
    int turns_downwards = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec corner = corners[(i + 1) % corners.size()];
        const Vec in = corner - corners[i];
        const Vec out = corners[(i + 2) % corners.size()] - corner;
        if (cross(in, out) < 0 || (cross(in, out) == 0 && dot(in, out) < 0)) return false;
        turns_downwards += in.y <= 0 && out.y > 0 ? 1 : 0;
    }
    return turns_downwards == 1;
}

/// Joins boxes that touch along an axis and match along the other, so that a wall of tiles is one part.
void merge_boxes(std::vector<SolidBox>& boxes, int axis) {
    const auto line = [axis](const SolidBox& box) {
        return std::tuple{box.kind, box.extent.low[1 - axis], box.extent.high[1 - axis]};
    };
    std::ranges::sort(boxes, {}, [&](const SolidBox& box) {
        return std::tuple{line(box), box.extent.low[axis], box.extent.high[axis]};
    });
    std::size_t kept = 0;
    for (const SolidBox& box : boxes) {
        // Each one-way box in a stack is a platform of its own.
        const bool joins = kept > 0 && line(boxes[kept - 1]) == line(box) &&
                           boxes[kept - 1].extent.touches(box.extent) &&
                           (axis == 0 || box.kind != ObstacleKind::one_way);
        if (joins) {
            boxes[kept - 1].extent = boxes[kept - 1].extent.merged(box.extent);
        } else {
            boxes[kept++] = box;
        }
    }
    boxes.resize(kept);
}

}  // namespace
}  // namespace kitloft::detail::solids

namespace kitloft {

/// The shapes so far, cut into convex parts.
struct detail::ObstacleOutlines {
    using Vec = solids::Vec;

    struct Outline {
        solids::Extent bounds;
        std::size_t edge_count;
        ObstacleKind kind;
    };

    std::vector<solids::SolidBox> boxes;
    std::vector<Outline> outlines;
    std::vector<solids::Edge> edges;

    void add_edges(std::span<const Vec> corners, ObstacleKind kind) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec along = corners[(i + 1) % corners.size()] - corners[i];
            edges.push_back({corners[i], Vec{along.y, -along.x} / solids::length(along)});
        }
        outlines.push_back({solids::extent_of(corners), corners.size(), kind});
    }

    void add_convex(std::span<const Vec> corners, ObstacleKind kind) {
        const auto is_level = [&](std::size_t a, std::size_t b) {
            return corners[a].x == corners[b].x || corners[a].y == corners[b].y;
        };
        if (corners.size() == 4 && is_level(0, 1) && is_level(1, 2) && is_level(2, 3) && is_level(3, 0)) {
            boxes.push_back({solids::extent_of(corners), kind});
        } else if (corners.size() > 1) {
            add_edges(corners, kind);
        }
    }

    void add_polyline(std::span<const Vec> points, ObstacleKind kind) {
        if (!solids::all_finite(points)) return;
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (points[i - 1] != points[i]) add_edges(points.subspan(i - 1, 2), kind);
        }
    }

    void add_polygon(std::vector<Vec> corners, ObstacleKind kind) {
        if (corners.empty() || !solids::all_finite(corners)) return;
        solids::drop_repeats(corners);
        if (corners.size() > 2 && !solids::is_convex_clockwise(corners)) std::ranges::reverse(corners);
        if (corners.size() <= 2 || solids::is_convex_clockwise(corners)) {
            add_convex(corners, kind);
            return;
        }
        const std::vector<std::array<Vec, 4>> trapezoids = solids::cut_into_trapezoids(corners);
        if (trapezoids.empty()) {
            corners.push_back(corners.front());
            add_polyline(corners, kind);
        }
        for (std::array<Vec, 4> trapezoid : trapezoids) {
            // Sides that cross just beside its top or bottom meet there instead.
            trapezoid[1].x = std::max(trapezoid[0].x, trapezoid[1].x);
            trapezoid[2].x = std::max(trapezoid[2].x, trapezoid[3].x);
            corners.assign(trapezoid.begin(), trapezoid.end());
            solids::drop_repeats(corners);
            add_convex(corners, kind);
        }
    }
};

ObstacleBuilder::ObstacleBuilder() : outlines_(std::make_unique<detail::ObstacleOutlines>()) {}
ObstacleBuilder::~ObstacleBuilder() = default;

void ObstacleBuilder::add_box(const Rect& box, ObstacleKind kind) {
    outlines_->add_polygon({{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}},
                           kind);
}

void ObstacleBuilder::add_ellipse(const Rect& box, ObstacleKind kind) {
    const glm::dvec2 size{box.width, box.height};
    std::vector<glm::dvec2> corners = detail::rounded_outline(size, size / 2.0);
    for (glm::dvec2& corner : corners) corner += glm::dvec2{box.x, box.y};
    outlines_->add_polygon(std::move(corners), kind);
}

void ObstacleBuilder::add_polygon(std::span<const glm::vec2> points, ObstacleKind kind) {
    outlines_->add_polygon(std::vector<glm::dvec2>(points.begin(), points.end()), kind);
}

void ObstacleBuilder::add_polyline(std::span<const glm::vec2> points, ObstacleKind kind) {
    outlines_->add_polyline(std::vector<glm::dvec2>(points.begin(), points.end()), kind);
}

Obstacles ObstacleBuilder::build() {
    detail::ObstacleOutlines all = std::exchange(*outlines_, {});
    for (const int axis : {0, 1}) detail::solids::merge_boxes(all.boxes, axis);
    for (const auto& [extent, kind] : all.boxes) {
        const auto [low, high] = extent;
        all.add_edges(std::array{low, glm::dvec2{high.x, low.y}, high, glm::dvec2{low.x, high.y}}, kind);
    }
    Obstacles obstacles;
    if (all.outlines.empty()) return obstacles;

    all.edges.shrink_to_fit();
    std::vector<detail::solids::ConvexPart> parts;
    parts.reserve(all.outlines.size());
    const detail::solids::Edge* next = all.edges.data();
    for (const auto& [bounds, edge_count, kind] : all.outlines) {
        parts.push_back({bounds, {next, edge_count}, kind});
        next += edge_count;
    }
    obstacles.trees_.push_back(
        {std::make_shared<detail::ObstacleTree>(std::move(parts), std::move(all.edges)), {0, 0}});
    return obstacles;
}

}  // namespace kitloft
