#include "draw/tessellate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "draw/bounds.hpp"

namespace kitloft::detail::inline drawing {
namespace {

/// Twice the signed area of a triangle. Doubles keep its sign right for nearly straight corners.
double orientation(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) noexcept {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

glm::vec2 normal(glm::vec2 from, glm::vec2 to) noexcept {
    const glm::vec2 along = glm::normalize(to - from);
    return {along.y, -along.x};
}

std::vector<glm::vec2> without_repeats(std::span<const glm::vec2> points, bool closed) {
    std::vector<glm::vec2> path(points.begin(), points.end());
    path.erase(std::unique(path.begin(), path.end()), path.end());
    if (closed && path.size() > 1 && path.front() == path.back()) path.pop_back();
    return path;
}

}  // namespace

std::uint32_t Tessellator::vertex(glm::vec2 position) {
    vertices_.push_back({position});
    return static_cast<std::uint32_t>(vertices_.size() - 1);
}

void Tessellator::triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    indices_.insert(indices_.end(), {a, b, c});
}

void Tessellator::quad(CrossSection from, CrossSection to) {
    triangle(from.left, to.left, to.right);
    triangle(from.left, to.right, from.right);
}

Tessellator::CrossSection Tessellator::cross_section(glm::vec2 point, glm::vec2 reach) {
    return {vertex(point + reach), vertex(point - reach)};
}

void Tessellator::band(std::uint32_t count) {
    const auto first = static_cast<std::uint32_t>(vertices_.size()) - 2 * count;
    for (std::uint32_t step = 0; step < count; ++step) {
        const std::uint32_t from = first + 2 * step;
        const std::uint32_t to = first + 2 * ((step + 1) % count);
        quad({from, from + 1}, {to, to + 1});
    }
}

void Tessellator::polygon(std::span<const glm::vec2> points, Triangulator& triangulator) {
    const std::vector<glm::vec2> path = without_repeats(points, true);
    if (path.size() < 3 || !std::ranges::all_of(path, [](glm::vec2 point) { return finite(point); })) return;
    std::vector<Float3> outline;
    outline.reserve(path.size());
    for (const glm::vec2 point : path) {
        vertex(point);
        outline.push_back({point.x, point.y, 0});
    }
    const std::span<const std::uint32_t> triangles = triangulator.triangulate(outline);
    indices_.insert(indices_.end(), triangles.begin(), triangles.end());
}

Tessellator::Joint Tessellator::joint(glm::vec2 before, glm::vec2 point, glm::vec2 after, float half) {
    const glm::vec2 in = normal(before, point);
    const glm::vec2 out = normal(point, after);
    // A mitre is 1 / cos(half the turn) thicknesses long; beyond four it would be a spike.
    const float twice_cosine_squared = 1 + glm::dot(in, out);
    if (twice_cosine_squared > 2.0F / 16) {
        const glm::vec2 reach = (in + out) * (half / twice_cosine_squared);
        const float setback = glm::distance(reach, in * half);
        if (setback <= std::min(glm::distance(before, point), glm::distance(point, after))) {
            const CrossSection shared = cross_section(point, reach);
            return {shared, shared};
        }
    }
    const Joint bevel{cross_section(point, in * half), cross_section(point, out * half)};
    const auto outer = orientation(before, point, after) > 0 ? &CrossSection::left : &CrossSection::right;
    triangle(vertex(point), bevel.in.*outer, bevel.out.*outer);
    return bevel;
}

void Tessellator::stroke(std::span<const glm::vec2> points, float thickness, bool closed) {
    const std::vector<glm::vec2> path = without_repeats(points, closed);
    if (path.size() < 2 || !(thickness > 0)) return;
    const float half = thickness / 2;
    const std::size_t last = path.size() - 1;
    closed = closed && last > 1;

    Joint start{};
    if (closed) {
        start = joint(path[last], path[0], path[1], half);
    } else {
        start.out = cross_section(path[0], normal(path[0], path[1]) * half);
    }
    CrossSection previous = start.out;
    for (std::size_t at = 1; at < (closed ? last + 1 : last); ++at) {
        const Joint next = joint(path[at - 1], path[at], path[(at + 1) % path.size()], half);
        quad(previous, next.in);
        previous = next.out;
    }
    quad(previous, closed ? start.in : cross_section(path[last], normal(path[last - 1], path[last]) * half));
}

void Tessellator::frame(const Rect& outer, float thickness) {
    if (outer.empty() || !(thickness > 0)) return;
    const Corners outside = corners_of(outer);
    const Rect inner{outer.x + thickness, outer.y + thickness, outer.width - 2 * thickness,
                     outer.height - 2 * thickness};
    if (inner.empty()) {
        const CrossSection top{vertex(outside[0]), vertex(outside[1])};
        quad(top, {vertex(outside[3]), vertex(outside[2])});
        return;
    }
    const Corners inside = corners_of(inner);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        vertex(outside[corner]);
        vertex(inside[corner]);
    }
    band(4);
}

void Tessellator::ring(glm::vec2 center, float radius, float thickness, float scale) {
    if (!(radius > 0 && thickness > 0 && radius * scale > 0)) return;
    // With n sides, a side's middle is about r * pi^2 / (2 n^2) inside the circle; this keeps that under 0.1 pixel.
    const auto sides =
        4 * static_cast<std::uint32_t>(std::clamp(std::ceil(1.8F * std::sqrt(radius * scale)), 2.F, 256.F));
    const bool filled = thickness >= radius;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
        const glm::vec2 outwards{std::cos(angle), std::sin(angle)};
        vertex(center + outwards * radius);
        if (!filled) {
            vertex(center + outwards * (radius - thickness));
        } else if (side >= 2) {
            triangle(0, side - 1, side);
        }
    }
    if (!filled) band(sides);
}

}  // namespace kitloft::detail::inline drawing
