#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <kitloft/collide/obstacles.hpp>

#include "dice.hpp"

/// Random shapes, and plain answers about them that share no code with `Obstacles`.
class Shapes {
public:
    /// Boxes, slopes, concave and self-crossing polygons and polylines, in a square of 160 from `corner`.
    Shapes(Dice& dice, float corner, int count) {
        kitloft::ObstacleBuilder builder;
        for (int i = 0; i < count; ++i) {
            const glm::vec2 at = corner + 16.F * glm::vec2{dice.whole(0, 9), dice.whole(0, 9)};
            const int kind = dice.whole(0, 4);
            std::vector<glm::vec2> points{at, at + glm::vec2{16, 0}, at + 16.F, at + glm::vec2{0, 16}};
            if (kind == 2) points.erase(points.begin() + dice.whole(0, 3));
            if (kind > 2) {
                points.resize(dice.whole(3, 7));
                for (glm::vec2& point : points)
                    point = at + glm::vec2{dice.often_whole(0, 32), dice.often_whole(0, 32)};
            }
            kind == 4 ? builder.add_polyline(points) : builder.add_polygon(points);
            shapes_.push_back({{points.begin(), points.end()}, kind != 4});
        }
        obstacles = builder.build();
    }

    [[nodiscard]] bool contain(glm::dvec2 point) const {
        return std::ranges::any_of(shapes_, [&](const Shape& shape) {
            bool inside = false;
            shape.each_edge([&](glm::dvec2 a, glm::dvec2 b) {
                if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
                    inside = !inside;
            });
            return inside && shape.closed;
        });
    }

    /// The share of the way at which a segment first crosses an edge; infinite if it crosses none.
    [[nodiscard]] double first_crossing(glm::dvec2 from, glm::dvec2 to) const {
        const auto cross = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
        double first = std::numeric_limits<double>::infinity();
        each_edge([&](glm::dvec2 a, glm::dvec2 b) {
            const double area = cross(to - from, b - a);
            if (area == 0) return;
            const double time = cross(a - from, b - a) / area;
            const double share = cross(a - from, to - from) / area;
            if (time >= 0 && time <= 1 && share >= 0 && share <= 1) first = std::min(first, time);
        });
        return first;
    }

    /// For a box or circle that is first grown by `margin`.
    [[nodiscard]] bool overlap(glm::dvec2 center, glm::dvec2 half, bool round, double margin) const {
        half += margin;
        bool found = contain(center);
        each_edge([&](glm::dvec2 a, glm::dvec2 b) {
            if (a == b) return;
            const double share = std::clamp(glm::dot(center - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
            found = found || (round ? glm::distance(center, a + (b - a) * share) < half.x
                                    : crosses_box(a - center, b - center, half));
        });
        return found;
    }

    kitloft::Obstacles obstacles;

private:
    struct Shape {
        std::vector<glm::dvec2> points;
        bool closed;

        template <class Visit>
        void each_edge(const Visit& visit) const {
            for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i)
                visit(points[(i + points.size() - 1) % points.size()], points[i]);
        }
    };

    template <class Visit>
    void each_edge(const Visit& visit) const {
        for (const Shape& shape : shapes_) shape.each_edge(visit);
    }

    static bool crosses_box(glm::dvec2 a, glm::dvec2 b, glm::dvec2 half) {
        if (std::min(a.x, b.x) >= half.x || std::max(a.x, b.x) <= -half.x) return false;
        if (std::min(a.y, b.y) >= half.y || std::max(a.y, b.y) <= -half.y) return false;
        return std::abs(a.x * b.y - a.y * b.x) < half.x * std::abs(b.y - a.y) + half.y * std::abs(b.x - a.x);
    }

    std::vector<Shape> shapes_;
};
