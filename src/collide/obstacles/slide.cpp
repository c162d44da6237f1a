#include "collide/obstacles/slide.hpp"

#include "collide/obstacles/push_out.hpp"

namespace kitloft::detail::solids {
namespace {

Vec projected(Vec motion, Vec normal) noexcept {
    return motion - normal * std::min(dot(motion, normal), 0.0);
}

double slope_of(Vec normal) noexcept {
    return std::abs(normal.x / normal.y);
}

class Slider {
public:
    Slider(const Vicinity& vicinity, const Body& body, const SlideOptions& options, SlideResult& result) noexcept
        : vicinity_(vicinity), body_(body), options_(options), result_(result) {}

    [[nodiscard]] Vec slide(Vec at, Vec wanted) noexcept {
        Vec motion = wanted;
        Vec last_normal{0, 0};
        for (int round = 0; round < 16 && motion != Vec{0, 0}; ++round) {
            const std::optional<Contact> contact = cast(at, motion);
            if (!contact) return at + motion;
            const Vec step = motion * contact->time;
            at += step;
            wanted *= 1 - contact->time;
            note(contact->normal);
            motion = along(wanted, contact->normal);
            const bool cornered = length(step) <= body_.tolerance && dot(motion, last_normal) < -1e-9 * length(motion);
            if (cornered) break;
            last_normal = contact->normal;
        }
        return at;
    }

    /// As `slide`, and a body that is on the ground and does not jump follows it over steps and down slopes.
    [[nodiscard]] Vec walk(Vec start, Vec motion) noexcept {
        if (motion.y < 0) return slide(start, motion);
        const std::optional<Contact> ground = floor_below(start, 2 * body_.tolerance);
        Vec at = slide(start, motion);
        if (!ground && !result_.hit_bottom) return at;
        if (step_height() > 0 && (motion.x < 0 ? result_.hit_left : result_.hit_right))
            at = step_up(at, start.x + motion.x - at.x);

        const double run = std::abs(at.x - start.x);
        const double slack = std::max(start.y - at.y, 0.0) + step_height() + 2 * body_.tolerance;
        const double reach = slack + run * std::min(options_.steepest_floor, 1000.0F);
        const std::optional<Contact> below = floor_below(at, reach);
        if (!below) return at;
        // Only as far as these floors slope, so that running off a ledge is a fall.
        const double slope = std::max(slope_of(below->normal), ground ? slope_of(ground->normal) : 0);
        if (below->time * reach > slack + run * slope) return at;
        note(below->normal);
        return {at.x, at.y + below->time * reach};
    }

private:
    [[nodiscard]] double step_height() const noexcept {
        return options_.step_height > 0 ? std::min(options_.step_height, 1e30F) : 0;
    }

    [[nodiscard]] std::optional<Contact> cast(Vec from, Vec motion) const noexcept {
        const auto contact_with = [&](const ConvexPart& part, Vec start) -> std::optional<Contact> {
            const std::optional<Contact> contact = first_contact(part, body_, start, motion);
            const bool passes = contact && part.kind == ObstacleKind::one_way &&
                                (options_.drop_through || !is_floor(contact->normal, options_));
            return passes ? std::nullopt : contact;
        };
        return vicinity_.earliest(from, body_.half + body_.tolerance, motion, contact_with);
    }

    [[nodiscard]] std::optional<Contact> floor_below(Vec from, double reach) const noexcept {
        const std::optional<Contact> contact = cast(from, {0, reach});
        return contact && is_floor(contact->normal, options_) ? contact : std::nullopt;
    }

    /// What is left of a motion on a surface.
    [[nodiscard]] Vec along(Vec wanted, Vec normal) const noexcept {
        const Vec sliding = projected(wanted, normal);
        if (!options_.platformer || normal.y >= 0) return sliding;
        if (is_floor(normal, options_)) return {wanted.x, -wanted.x * normal.x / normal.y};
        // Pushing against a steep slope neither climbs it nor slows the way down it.
        return wanted.x * normal.x < 0 ? projected({0, wanted.y}, normal) : sliding;
    }

    /// Up, forwards and down again. Returns `from` unless that gets further, and onto a floor.
    [[nodiscard]] Vec step_up(Vec from, double forwards) noexcept {
        const std::optional<Contact> ceiling = cast(from, {0, -step_height()});
        const double rise = step_height() * (ceiling ? ceiling->time : 1);
        const std::optional<Contact> wall = cast({from.x, from.y - rise}, {forwards, 0});
        const Vec above{from.x + forwards * (wall ? wall->time : 1), from.y - rise};
        if (std::abs(above.x - from.x) <= body_.tolerance) return from;
        const std::optional<Contact> tread = floor_below(above, rise);
        if (!tread) return from;
        result_ = {.started_inside = result_.started_inside};
        if (wall) note(wall->normal);
        note(tread->normal);
        return {above.x, above.y + rise * tread->time};
    }

    void note(Vec normal) noexcept {
        const glm::vec2 rounded{normal + 0.0};  // Adding 0 makes a negative zero positive.
        if (is_floor(normal, options_)) {
            result_.hit_bottom = true;
            result_.floor_normal = rounded;
        } else if (is_floor(-normal, options_)) {
            result_.hit_top = true;
        } else {
            (normal.x > 0 ? result_.hit_left : result_.hit_right) = true;
        }
        auto& normals = result_.normals;
        if (std::ranges::find(normals, rounded) != normals.end()) return;
        if (result_.contact_count == std::ssize(normals)) {
            std::rotate(normals.begin(), normals.begin() + 1, normals.end());
            --result_.contact_count;
        }
        normals[result_.contact_count++] = rounded;
    }

    const Vicinity& vicinity_;
    const Body& body_;
    const SlideOptions& options_;
    SlideResult& result_;
};

}  // namespace

Vec move_and_slide(Trees trees, Vec center, Vec half, bool round, Vec motion, const SlideOptions& options,
                   SlideResult& result) noexcept {
    const Body body = Body::at(center, half, round);
    const Extent start = Extent::around(center, body.half + 4 * body.tolerance);
    if (!may_touch(trees, start.merged(start.moved(motion)))) return center + motion;

    Vicinity vicinity{trees};
    const double reach = std::abs(motion.x) + std::abs(motion.y);
    const bool is_short = reach <= 8 * std::max(body.half.x, body.half.y);
    if (is_short && !vicinity.remember({start.low - reach, start.high + reach})) return center + motion;

    const PushedOut freed = push_out_of(vicinity, body, center, options);
    result.started_inside = freed.was_inside;
    if (freed.is_held) return center;
    Slider slider{vicinity, body, options, result};
    const Vec end = options.platformer ? slider.walk(freed.center, motion) : slider.slide(freed.center, motion);

    // Floats are finer or coarser there, and so is what counts as touching.
    const Body arrived = Body::at(end, half, round);
    if (std::abs(arrived.tolerance - body.tolerance) <= body.tolerance / 32) return end;
    return push_out_of(vicinity, arrived, end, options).center;
}

}  // namespace kitloft::detail::solids
