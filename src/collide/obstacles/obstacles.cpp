#include <algorithm>
#include <cmath>
#include <limits>

#include <kitloft/collide/obstacles.hpp>

#include "collide/obstacles/slide.hpp"
#include "collide/obstacles/vicinity.hpp"

namespace kitloft::detail::solids {
namespace {

/// A caller's box or circle.
struct Figure {
    Vec half;
    Vec center;
    bool round;

    explicit Figure(const Rect& box) noexcept
        : half(std::max(box.width, 0.0F) / 2.0, std::max(box.height, 0.0F) / 2.0),
          center(box.x + half.x, box.y + half.y),
          round(false) {}
    explicit Figure(CollisionCircle circle) noexcept
        : half(std::max(circle.radius, 0.0F)), center(circle.center), round(true) {}

    [[nodiscard]] bool is_finite() const noexcept { return std::isfinite(center.x + center.y + half.x + half.y); }
    [[nodiscard]] Body body() const noexcept { return Body::at(center, half, round); }
};

Vec within_floats(Vec vector) noexcept {
    constexpr double largest = std::numeric_limits<float>::max();
    const auto limit = [&](double value) { return std::isnan(value) ? 0 : std::clamp(value, -largest, largest); };
    return {limit(vector.x), limit(vector.y)};
}

bool overlaps_solid(Trees trees, const Figure& figure) noexcept {
    if (!figure.is_finite()) return false;
    const Body body = figure.body();
    bool found = false;
    const Vicinity vicinity{trees};
    vicinity.each_in(Extent::around(figure.center, body.half), [&](const ConvexPart& part, Vec offset) {
        found = found || (part.kind != ObstacleKind::one_way &&
                          body.is_inside_at(separation(part, body, figure.center - offset).distance));
    });
    return found;
}

/// Returns where its centre ends, less `anchor`.
glm::vec2 moved(Trees trees, const Figure& figure, Vec anchor, glm::vec2 motion, const SlideOptions& options,
                SlideResult& result) noexcept {
    Vec end = move_and_slide(trees, figure.center, figure.half, figure.round, within_floats(motion), options, result);
    end -= anchor;
    if (result.contact_count > 0 || result.started_inside) {
        // Against a wall at 0, the rounding of doubles would show even in a float.
        if (std::abs(end.x) < 1e-9 * figure.half.x) end.x = 0;
        if (std::abs(end.y) < 1e-9 * figure.half.y) end.y = 0;
    }
    return within_floats(end);
}

std::optional<SweepHit> as_hit(const std::optional<Contact>& contact) noexcept {
    if (!contact) return std::nullopt;
    return SweepHit{static_cast<float>(contact->time), contact->normal + 0.0};
}

std::optional<SweepHit> sweep_solid(Trees trees, const Figure& figure, Vec motion) noexcept {
    if (!figure.is_finite()) return std::nullopt;
    if (overlaps_solid(trees, figure)) return SweepHit{};
    const Body body = figure.body();
    const auto contact_with = [&](const ConvexPart& part, Vec start) {
        return part.kind == ObstacleKind::one_way ? std::nullopt : first_contact(part, body, start, motion);
    };
    const Vicinity vicinity{trees};
    return as_hit(vicinity.earliest(figure.center, body.half + body.tolerance, motion, contact_with));
}

}  // namespace
}  // namespace kitloft::detail::solids

namespace kitloft {

void Obstacles::add(const Obstacles& other, glm::vec2 offset) {
    if (!std::isfinite(offset.x) || !std::isfinite(offset.y)) return;
    // By index, since `other` may be this.
    const std::size_t count = other.trees_.size();
    for (std::size_t i = 0; i < count; ++i) trees_.push_back({other.trees_[i].tree, other.trees_[i].offset + offset});
}

bool Obstacles::overlaps(const Rect& box) const noexcept {
    return overlaps_solid(trees_, detail::solids::Figure{box});
}

bool Obstacles::overlaps(CollisionCircle circle) const noexcept {
    return overlaps_solid(trees_, detail::solids::Figure{circle});
}

SlideResult Obstacles::move(const Rect& box, glm::vec2 motion, const SlideOptions& options) const noexcept {
    const detail::solids::Figure figure{box};
    SlideResult result;
    const glm::vec2 corner =
        figure.is_finite() ? moved(trees_, figure, figure.half, motion, options, result) : glm::vec2{box.x, box.y};
    result.box = {corner.x, corner.y, box.width, box.height};
    result.center = corner + glm::vec2{figure.half};
    return result;
}

SlideResult Obstacles::move(CollisionCircle circle, glm::vec2 motion, const SlideOptions& options) const noexcept {
    const detail::solids::Figure figure{circle};
    SlideResult result;
    const glm::vec2 center =
        figure.is_finite() ? moved(trees_, figure, {0, 0}, motion, options, result) : circle.center;
    result.box = {center.x - circle.radius, center.y - circle.radius, 2 * circle.radius, 2 * circle.radius};
    result.center = center;
    return result;
}

std::optional<SweepHit> Obstacles::sweep(const Rect& box, glm::vec2 motion) const noexcept {
    return sweep_solid(trees_, detail::solids::Figure{box}, detail::solids::within_floats(motion));
}

std::optional<SweepHit> Obstacles::sweep(CollisionCircle circle, glm::vec2 motion) const noexcept {
    return sweep_solid(trees_, detail::solids::Figure{circle}, detail::solids::within_floats(motion));
}

std::optional<SweepHit> Obstacles::cast_segment(glm::vec2 from, glm::vec2 to) const noexcept {
    using detail::solids::Vec;
    const Vec motion = Vec{to} - Vec{from};
    if (!std::isfinite(motion.x + motion.y)) return std::nullopt;
    const auto contact_with = [&](const detail::solids::ConvexPart& part, Vec start) {
        return part.kind == ObstacleKind::one_way ? std::nullopt : ray_contact(part, start, motion);
    };
    const detail::solids::Vicinity vicinity{trees_};
    return detail::solids::as_hit(
        vicinity.earliest(from, detail::solids::Body::at(from, {0, 0}, false).half, motion, contact_with));
}

std::vector<Obstacles::Part> Obstacles::parts(const Rect& area) const {
    std::vector<Part> found;
    const detail::solids::Vicinity vicinity{trees_};
    vicinity.each_in({{area.x, area.y}, {area.right(), area.bottom()}},
                     [&](const detail::solids::ConvexPart& part, glm::dvec2 offset) {
                         Part& copy = found.emplace_back(Part{.kind = part.kind});
                         for (const detail::solids::Edge& edge : part.edges)
                             copy.points.emplace_back(edge.start + offset);
                     });
    return found;
}

}  // namespace kitloft
