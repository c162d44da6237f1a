#pragma once

#include <cstdint>

namespace kitloft {

/// The usual easing curves. `in` starts slowly, `out` ends slowly, and `in_out` does both.
/// `back` and `elastic` overshoot.
enum class Ease : std::uint8_t {
    linear,
    in_sine,
    out_sine,
    in_out_sine,
    in_quad,
    out_quad,
    in_out_quad,
    in_cubic,
    out_cubic,
    in_out_cubic,
    in_quart,
    out_quart,
    in_out_quart,
    in_quint,
    out_quint,
    in_out_quint,
    in_expo,
    out_expo,
    in_out_expo,
    in_circ,
    out_circ,
    in_out_circ,
    in_back,
    out_back,
    in_out_back,
    in_elastic,
    out_elastic,
    in_out_elastic,
    in_bounce,
    out_bounce,
    in_out_bounce,
};

/// Returns the curve's value at `progress`, which is clamped to 0 to 1. It is exactly 0 at 0, and 1 at 1.
/// It uses no `sin` or `pow`, so it does not differ between standard libraries.
[[nodiscard]] double eased(Ease curve, double progress) noexcept;

}  // namespace kitloft
