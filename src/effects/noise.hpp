#pragma once

#include <cmath>
#include <cstdint>

#include <kitloft/core/random.hpp>

namespace kitloft::detail {

/// The generator with that seed, after it has given `count` numbers. So a random number needs no state.
[[nodiscard]] constexpr SeededRandom random_after(std::uint64_t seed, std::uint64_t count) noexcept {
    SeededRandom once;
    once.next();  // Each number adds the same to the state.
    return {seed + count * once.state};
}

[[nodiscard]] constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t count) noexcept {
    return random_after(seed, count).next();
}

/// From 0 up to 1.
[[nodiscard]] constexpr float random_share(std::uint64_t seed, std::uint64_t count) noexcept {
    return random_after(seed, count).fraction();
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
