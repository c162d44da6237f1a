#include "collide/obstacles/convex_part.hpp"

#include <cstddef>
#include <limits>

namespace kitloft::detail::solids {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Calls `visit(normal, distance)` for each side of the Minkowski sum of the part and a box. The top comes first, so
/// that it wins a tie at a corner.
template <class Visit>
void each_plane(const ConvexPart& part, Vec half, Vec center, const Visit& visit) {
    visit(Vec{0, -1}, part.bounds.low.y - center.y - half.y);
    visit(Vec{0, 1}, center.y - part.bounds.high.y - half.y);
    visit(Vec{-1, 0}, part.bounds.low.x - center.x - half.x);
    visit(Vec{1, 0}, center.x - part.bounds.high.x - half.x);
    for (const auto& [start, normal] : part.edges) {
        if (normal.x != 0 && normal.y != 0)
            visit(normal, dot(normal, center - start) - std::abs(normal.x) * half.x - std::abs(normal.y) * half.y);
    }
}

Vec end_of(const ConvexPart& part, std::size_t edge) noexcept {
    return part.edges[edge + 1 == part.edges.size() ? 0 : edge + 1].start;
}

Separation point_separation(const ConvexPart& part, Vec point) noexcept {
    Separation outermost{-never};
    std::size_t facing = 0;
    for (std::size_t i = 0; i < part.edges.size(); ++i) {
        const double distance = dot(part.edges[i].normal, point - part.edges[i].start);
        if (distance <= outermost.distance) continue;
        outermost = {distance, part.edges[i].normal};
        facing = i;
    }
    if (outermost.distance <= 0 && part.edges.size() > 2) return outermost;
    const Vec start = part.edges[facing].start;
    const Vec end = end_of(part, facing);
    if (dot(point - start, end - start) >= 0 && dot(point - end, end - start) <= 0) return outermost;

    // It is off a corner, or beside another edge in line with that one.
    Vec nearest = point - start;
    for (std::size_t i = 0; i < part.edges.size(); ++i) {
        const auto& [corner, normal] = part.edges[i];
        const Vec away = point - corner;
        const Vec along = end_of(part, i) - corner;
        const double share = dot(away, along);
        if (dot(away, normal) >= 0 && share >= 0 && share <= dot(along, along)) return {dot(away, normal), normal};
        if (dot(away, away) < dot(nearest, nearest)) nearest = away;
    }
    const double distance = length(nearest);
    return {distance, nearest / distance};
}

/// When an endless line is within the part, and the side through which it enters.
struct Crossing {
    double enter = -never;
    double leave = never;
    Vec normal{0, 0};
};

Crossing box_crossing(const ConvexPart& part, Vec half, Vec center, Vec motion) noexcept {
    Crossing crossing;
    each_plane(part, half, center, [&](Vec normal, double distance) {
        const double speed = -dot(normal, motion);
        if (speed == 0) {
            if (distance > 0) crossing.leave = -never;
            return;
        }
        const double time = distance / speed;
        if (speed < 0) {
            crossing.leave = std::min(crossing.leave, time);
        } else if (time > crossing.enter) {
            crossing.enter = time;
            crossing.normal = normal;
        }
    });
    return crossing;
}

/// For a circle that starts outside. Only `enter` and `normal` are found.
std::optional<Crossing> circle_entry(const ConvexPart& part, double radius, Vec center, Vec motion) noexcept {
    for (std::size_t i = 0; i < part.edges.size(); ++i) {
        const auto& [start, normal] = part.edges[i];
        const double distance = dot(normal, center - start) - radius;
        if (distance < 0) continue;
        const double speed = -dot(normal, motion);
        if (speed <= 0) return std::nullopt;
        const Vec along = end_of(part, i) - start;
        const double share = dot(center - start + motion * (distance / speed), along);
        if (share >= 0 && share <= dot(along, along)) return Crossing{.enter = distance / speed, .normal = normal};
    }
    std::optional<Crossing> first;
    const double squared_speed = dot(motion, motion);
    for (const Edge& edge : part.edges) {
        const Vec away = center - edge.start;
        const double miss = cross(away, motion);
        const double discriminant = radius * radius * squared_speed - miss * miss;
        if (dot(away, motion) >= 0 || discriminant <= 0) continue;
        const double time = (-dot(away, motion) - std::sqrt(discriminant)) / squared_speed;
        if (first && time >= first->enter) continue;
        const Vec normal = away + motion * time;
        first = Crossing{.enter = time, .normal = normal / length(normal)};
    }
    return first;
}

}  // namespace

Separation separation(const ConvexPart& part, const Body& body, Vec center) noexcept {
    if (body.round) {
        const Separation of_center = point_separation(part, center);
        return {of_center.distance - body.half.x, of_center.normal};
    }
    Separation widest{-never};
    each_plane(part, body.half, center, [&](Vec normal, double distance) {
        if (distance > widest.distance) widest = {distance, normal};
    });
    return widest;
}

std::optional<Contact> first_contact(const ConvexPart& part, const Body& body, Vec center, Vec motion) noexcept {
    const Separation start = separation(part, body, center);
    const double reach = length(motion);
    if (body.is_inside_at(start.distance) || start.distance > reach) return std::nullopt;
    // A box shrinks unevenly, so that no diagonal motion meets a corner exactly, where either side could be named.
    const Vec inset = Vec{0.8, 0.9} * body.tolerance;
    std::optional<Crossing> crossing = Crossing{};
    if (!body.round) {
        crossing = box_crossing(part, body.half - inset, center, motion);
    } else if (start.distance > -0.999 * body.tolerance) {
        crossing = circle_entry(part, body.half.x - body.tolerance, center, motion);
    }
    if (!crossing || crossing->leave <= std::max(crossing->enter, 0.0)) return std::nullopt;
    if (crossing->enter < 0) {
        // Rounding has already sunk it that far.
        if (dot(start.normal, motion) >= -1e-12 * reach) return std::nullopt;
        return Contact{.normal = start.normal};
    }
    const Vec normal = crossing->normal;
    const double depth = body.round ? body.tolerance : std::abs(normal.x) * inset.x + std::abs(normal.y) * inset.y;
    const double speed = -dot(normal, motion);
    const double time = crossing->enter - depth / speed;
    if (!(speed > 0 && time <= 1 + 1e-12)) return std::nullopt;
    return Contact{std::clamp(time, 0.0, 1.0), crossing->enter, normal};
}

std::optional<Contact> ray_contact(const ConvexPart& part, Vec from, Vec motion) noexcept {
    // Grown by more than doubles round, so that parts which touch leave no crack.
    const double margin = 1e-11 * (std::abs(from.x) + std::abs(from.y) + length(part.bounds.high - from));
    const Crossing crossing = box_crossing(part, Vec{margin}, from, motion);
    if (crossing.enter > crossing.leave || crossing.enter > 1 || crossing.leave < 0) return std::nullopt;
    if (crossing.enter >= 0) return Contact{crossing.enter, crossing.enter, crossing.normal};
    const Separation start = separation(part, {}, from);
    if (start.distance < -2 * margin) return Contact{};
    // It starts on the surface. A line has no inside to go into.
    const double away = dot(start.normal, motion);
    if (away > 0 || (away < 0 && part.edges.size() == 2)) return std::nullopt;
    return Contact{.normal = start.normal};
}

double exit_distance(const ConvexPart& part, const Body& body, Vec center, Vec direction) noexcept {
    if (!body.round) return box_crossing(part, body.half, center, direction).leave;
    // It leaves where a circle that comes back from beyond the part would enter.
    const double beyond = length(part.bounds.high - part.bounds.low) + 4 * body.half.x;
    const std::optional<Crossing> back = circle_entry(part, body.half.x, center + direction * beyond, -direction);
    return back ? beyond - back->enter : never;
}

}  // namespace kitloft::detail::solids
