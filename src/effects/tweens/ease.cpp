#include <cmath>
#include <numbers>

#include <kitloft/effects/ease.hpp>

namespace kitloft {
namespace {

// These two are Taylor series, since `std::sin` and `std::exp2` round differently in each standard library.

double sine_of_turns(double turns) noexcept {
    const double angle = 2 * std::numbers::pi * (turns - std::round(turns));
    double sum = 1;
    for (int term = 20; term > 0; term -= 2) sum = 1 - sum * angle * angle / (term * (term + 1));
    return sum * angle;
}

double two_to_the(double power) noexcept {
    const double whole = std::round(power);
    double sum = 1;
    for (int term = 10; term > 0; --term) sum = 1 + sum * (power - whole) * std::numbers::ln2 / term;
    return std::ldexp(sum, static_cast<int>(whole));
}

/// A ball's parabolas, in reverse. Each bounce is half as long as the one after it, and a quarter as high.
double bounce_in(double t) noexcept {
    const double from_end = (1 - t) * 2.75;
    const auto arc = [from_end](double middle, double half_width) {
        return half_width * half_width - (from_end - middle) * (from_end - middle);
    };
    if (from_end < 1) return arc(0, 1);
    if (from_end < 2) return arc(1.5, 0.5);
    return from_end < 2.5 ? arc(2.25, 0.25) : arc(2.625, 0.125);
}

/// `family` is the `in` form of the curve.
double ease_in(Ease family, double t) noexcept {
    switch (family) {
        case Ease::in_sine:
            return 1 - sine_of_turns((1 - t) / 4);
        case Ease::in_quad:
            return t * t;
        case Ease::in_cubic:
            return t * t * t;
        case Ease::in_quart:
            return t * t * t * t;
        case Ease::in_quint:
            return t * t * t * t * t;
        case Ease::in_expo:
            return (two_to_the(10 * t) - 1) / 1023;
        case Ease::in_circ:
            return 1 - std::sqrt(1 - t * t);
        case Ease::in_back: {
            constexpr double tenth_overshoot = 1.70158;
            return t * t * ((tenth_overshoot + 1) * t - tenth_overshoot);
        }
        case Ease::in_elastic:
            return two_to_the(10 * (t - 1)) * sine_of_turns((t - 1) / 0.3 + 0.25);
        case Ease::in_bounce:
            return bounce_in(t);
        default:
            return t;
    }
}

}  // namespace

double eased(Ease curve, double progress) noexcept {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (curve == Ease::linear) return progress;
    // After `linear`, the curves come in threes: in, out, and both.
    const int form = (static_cast<int>(curve) - 1) % 3;
    const auto family = static_cast<Ease>(static_cast<int>(curve) - form);
    if (form == 0) return ease_in(family, progress);
    if (form == 1) return 1 - ease_in(family, 1 - progress);
    return progress < 0.5 ? ease_in(family, 2 * progress) / 2 : 1 - ease_in(family, 2 - 2 * progress) / 2;
}

}  // namespace kitloft
