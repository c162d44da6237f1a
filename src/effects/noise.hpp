#pragma once

#include <cmath>
#include <cstdint>

namespace kitloft::detail {

/// SplitMix64's output function, of a seed and a count: a random number that needs no state.
[[nodiscard]] constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t count) noexcept {
    std::uint64_t bits = seed + (count + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31U;
}

/// From 0 up to 1.
[[nodiscard]] constexpr float random_share(std::uint64_t seed, std::uint64_t count) noexcept {
    return static_cast<float>(random_bits(seed, count) >> 40U) * 0x1p-24F;
}

/// Value noise: passes smoothly through `knot(n)` at each whole number n.
template <class Knot>
[[nodiscard]] auto smooth_noise(double at, Knot knot) noexcept {
    if (!(std::abs(at) < 1e15)) at = 0;
    const double whole = std::floor(at);
    const auto part = static_cast<float>(at - whole);
    const auto number = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
    const auto from = knot(number);
    return from + (knot(number + 1) - from) * (part * part * (3 - 2 * part));
}

/// As `std::clamp`, and `least` for NaN.
template <class Number>
[[nodiscard]] constexpr Number kept_between(Number value, Number least, Number most) noexcept {
    return value > least ? (value < most ? value : most) : least;
}

}  // namespace kitloft::detail
