#include "collide/obstacles/push_out.hpp"

#include <numbers>

namespace kitloft::detail::solids {
namespace {

class Pusher {
public:
    Pusher(const Vicinity& vicinity, const Body& body, const SlideOptions& options) noexcept
        : vicinity_(vicinity), body_(body), options_(options) {}

    [[nodiscard]] bool is_sunk(const Separation& gap) const noexcept { return gap.distance < -0.75 * body_.tolerance; }

    /// A one-way part counts only if the body rests on it.
    [[nodiscard]] Separation deepest(Vec center) const noexcept {
        Separation found;
        vicinity_.each_in(Extent::around(center, body_.half), [&](const ConvexPart& part, Vec offset) {
            const Separation gap = separation(part, body_, center - offset);
            const bool counts =
                part.kind != ObstacleKind::one_way ||
                (!options_.drop_through && !body_.is_inside_at(gap.distance) && is_floor(gap.normal, options_));
            if (counts && gap.distance < found.distance) found = gap;
        });
        return found;
    }

    [[nodiscard]] bool is_sealed_in(Vec center) const noexcept {
        bool sealed = false;
        vicinity_.each_in({center, center}, [&](const ConvexPart& part, Vec offset) {
            sealed =
                sealed || (part.kind == ObstacleKind::sealed && separation(part, {}, center - offset).distance <= 0);
        });
        return sealed;
    }

    /// Leaves the deepest part by the shortest way, a few times. Between two parts that may never end.
    [[nodiscard]] std::optional<Vec> relax(Vec center, Separation gap) const noexcept {
        for (int round = 0; round < 8; ++round) {
            center -= gap.normal * gap.distance;
            gap = deepest(center);
            if (!is_sunk(gap)) return center;
        }
        return std::nullopt;
    }

    /// Tries straight ways out of all the parts together, since each alone would push it into its neighbour.
    [[nodiscard]] std::optional<Vec> escape(Vec center, const Separation& gap) const noexcept {
        double shortest = 4 * std::max(body_.half.x, body_.half.y) + body_.tolerance;
        std::optional<Vec> best = relax(center, gap);
        if (best && length(*best - center) >= shortest) best.reset();
        if (best) shortest = length(*best - center);
        if (best && shortest <= body_.tolerance - gap.distance) return best;

        const auto consider = [&](Vec direction) {
            const double distance = way_out(center, direction, shortest);
            if (distance >= shortest) return;
            shortest = distance;
            best = center + direction * distance;
        };
        constexpr double diagonal = std::numbers::sqrt2 / 2;
        for (const Vec direction : {Vec{0, -1}, Vec{0, 1}, Vec{-1, 0}, Vec{1, 0}}) consider(direction);
        for (const double y : {-diagonal, diagonal}) {
            for (const double x : {-diagonal, diagonal}) consider({x, y});
        }
        int tries_left = 16;
        vicinity_.each_in(Extent::around(center, body_.half), [&](const ConvexPart& part, Vec offset) {
            const Vec normal = separation(part, body_, center - offset).normal;
            if (normal.x != 0 && normal.y != 0 && tries_left-- > 0) consider(normal);
        });
        return best;
    }

private:
    /// How far along a direction the body is first clear; at least `limit` if that is too far.
    [[nodiscard]] double way_out(Vec center, Vec direction, double limit) const noexcept {
        double distance = 0;
        while (distance < limit) {
            const Vec at = center + direction * distance;
            double further = 0;
            vicinity_.each_in(Extent::around(at, body_.half), [&](const ConvexPart& part, Vec offset) {
                if (part.kind != ObstacleKind::one_way && is_sunk(separation(part, body_, at - offset)))
                    further =
                        std::max({further, exit_distance(part, body_, at - offset, direction), body_.tolerance / 2});
            });
            if (further == 0) break;
            distance += further;
        }
        return distance;
    }

    const Vicinity& vicinity_;
    const Body& body_;
    const SlideOptions& options_;
};

}  // namespace

PushedOut push_out_of(const Vicinity& vicinity, const Body& body, Vec center, const SlideOptions& options) noexcept {
    const Pusher pusher{vicinity, body, options};
    const Separation gap = pusher.deepest(center);
    if (!pusher.is_sunk(gap)) return {center};
    if (!body.is_inside_at(gap.distance)) return {pusher.relax(center, gap).value_or(center)};
    if (pusher.is_sealed_in(center)) return {center, true, true};
    return {pusher.escape(center, gap).value_or(center), true};
}

}  // namespace kitloft::detail::solids
