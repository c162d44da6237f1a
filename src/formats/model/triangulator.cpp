#include "formats/model/triangulator.hpp"

#include <algorithm>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace kitloft::detail {
namespace {

constexpr std::uint32_t leaf_corners = 8;

/// Positive if `c` is to the left of the way from `a` to `b`.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) noexcept {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double turn(const std::array<glm::dvec2, 3>& triangle) noexcept {
    return turn(triangle[0], triangle[1], triangle[2]);
}

/// Whether any of the box is in or on the triangle. A point that is one of the triangle's corners is not: an outline
/// meets itself there.
bool touches(const std::array<glm::dvec2, 3>& triangle, const glm::dvec2& low, const glm::dvec2& high) noexcept {
    const auto& [a, b, c] = triangle;
    if (low == high && (low == a || low == b || low == c)) return false;
    for (int axis = 0; axis < 2; ++axis) {
        if (high[axis] < std::min({a[axis], b[axis], c[axis]})) return false;
        if (low[axis] > std::max({a[axis], b[axis], c[axis]})) return false;
    }
    const auto reaches = [&](const glm::dvec2& from, const glm::dvec2& to) {
        const glm::dvec2 leftmost{to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y};
        return turn(from, to, leftmost) >= 0;
    };
    return reaches(a, b) && reaches(b, c) && reaches(c, a);
}

}  // namespace

glm::dvec3 polygon_normal(std::span<const glm::vec3> outline) noexcept {
    const glm::dvec3 origin{outline[0]};
    glm::dvec3 normal{0};
    for (std::size_t i = 2; i < outline.size(); ++i) {
        normal += glm::cross(glm::dvec3{outline[i - 1]} - origin, glm::dvec3{outline[i]} - origin);
    }
    return normal;
}

std::span<const std::uint32_t> Triangulator::cut(std::span<const glm::vec3> outline) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    flatten(outline);
    triangles_.clear();

    bool convex = true;
    for (std::uint32_t i = 0; i < count && convex; ++i) convex = turn(triangle_at(i)) > 0;
    if (convex) {
        for (std::uint32_t i = 2; i < count; ++i) triangles_.insert(triangles_.end(), {0, i - 1, i});
        return triangles_;
    }

    sorted_.resize(count);
    std::iota(sorted_.begin(), sorted_.end(), 0);
    build_tree(1, 0, count);
    // One round is enough unless the outline touches itself, when a clip can free an ear far away.
    for (const Demand demand : {Demand::ear, Demand::ear, Demand::ear, Demand::ear, Demand::convex, Demand::any}) {
        clip_round(demand);
    }
    return triangles_;
}

void Triangulator::flatten(std::span<const glm::vec3> outline) {
    const glm::dvec3 normal = polygon_normal(outline);
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    int u = (dropped + 1) % 3;
    int v = (dropped + 2) % 3;
    if (normal[dropped] < 0) std::swap(u, v);

    const auto count = static_cast<std::uint32_t>(outline.size());
    corners_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        corners_.push_back({.point = {outline[i][u], outline[i][v]},
                            .previous = i == 0 ? count - 1 : i - 1,
                            .next = i + 1 == count ? 0 : i + 1});
    }
}

Triangulator::Triangle Triangulator::triangle_at(std::uint32_t corner) const noexcept {
    const Corner& tip = corners_[corner];
    return {corners_[tip.previous].point, tip.point, corners_[tip.next].point};
}

void Triangulator::build_tree(std::uint32_t box, std::uint32_t first, std::uint32_t count) {
    const std::span<std::uint32_t> members = std::span{sorted_}.subspan(first, count);
    Box made{.low = corners_[members[0]].point, .high = corners_[members[0]].point, .first = first, .count = count};
    for (const std::uint32_t corner : members) {
        made.low = glm::min(made.low, corners_[corner].point);
        made.high = glm::max(made.high, corners_[corner].point);
        corners_[corner].leaf = box;
    }
    if (boxes_.size() <= box) boxes_.resize(std::size_t{box} + 1);
    boxes_[box] = made;
    if (count <= leaf_corners) return;

    const int axis = made.high.x - made.low.x > made.high.y - made.low.y ? 0 : 1;
    const std::uint32_t half = count / 2;
    std::nth_element(members.begin(), members.begin() + half, members.end(), [&](std::uint32_t a, std::uint32_t b) {
        return corners_[a].point[axis] < corners_[b].point[axis];
    });
    build_tree(2 * box, first, half);
    build_tree(2 * box + 1, first + half, count - half);
}

void Triangulator::set_blocks(std::uint32_t corner, bool blocks) noexcept {
    if (corners_[corner].blocks == blocks) return;
    corners_[corner].blocks = blocks;
    for (std::uint32_t box = corners_[corner].leaf; box != 0; box /= 2) {
        boxes_[box].blockers = blocks ? boxes_[box].blockers + 1 : boxes_[box].blockers - 1;
    }
}

bool Triangulator::blocked(std::uint32_t box, const Triangle& ear) const noexcept {
    const Box& node = boxes_[box];
    if (node.blockers == 0 || !touches(ear, node.low, node.high)) return false;
    if (node.count > leaf_corners) return blocked(2 * box, ear) || blocked(2 * box + 1, ear);
    const auto first = sorted_.begin() + node.first;
    return std::any_of(first, first + node.count, [&](std::uint32_t member) {
        const Corner& corner = corners_[member];
        return corner.blocks && touches(ear, corner.point, corner.point);
    });
}

bool Triangulator::may_clip(std::uint32_t corner, Demand demand) const noexcept {
    if (demand == Demand::any) return true;
    const Triangle ear = triangle_at(corner);
    const double bend = turn(ear);
    // A repeated point or a spike with no width covers nothing. A point along a straight side must wait, or the
    // triangles beside it would not meet there.
    if (bend == 0) return glm::dot(ear[0] - ear[1], ear[2] - ear[1]) >= 0;
    return bend > 0 && (demand == Demand::convex || !blocked(1, ear));
}

void Triangulator::enqueue(std::uint32_t corner) {
    set_blocks(corner, turn(triangle_at(corner)) <= 0);
    corners_[corner].place = queue_.size();
    queue_.push_back(corner);
}

void Triangulator::clip_round(Demand demand) {
    const std::size_t wanted = (corners_.size() - 2) * 3;
    if (triangles_.size() == wanted) return;
    queue_.clear();
    for (std::uint32_t i = 0; i < corners_.size(); ++i) {
        if (!corners_[i].clipped) enqueue(i);
    }
    // A clip sends its neighbours to the back, so triangles grow evenly and none is a long fan's sliver.
    for (std::size_t place = 0; place < queue_.size() && triangles_.size() < wanted; ++place) {
        const std::uint32_t corner = queue_[place];
        Corner& tip = corners_[corner];
        if (tip.place != place || !may_clip(corner, demand)) continue;
        triangles_.insert(triangles_.end(), {tip.previous, corner, tip.next});
        tip.clipped = true;
        set_blocks(corner, false);
        corners_[tip.previous].next = tip.next;
        corners_[tip.next].previous = tip.previous;
        enqueue(tip.previous);
        enqueue(tip.next);
    }
}

}  // namespace kitloft::detail
