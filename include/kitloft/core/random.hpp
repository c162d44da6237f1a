#pragma once

#include <cstdint>

namespace kitloft {

/// A random number generator (SplitMix64) for game state. Unlike the distributions of `<random>`, it gives the same
/// numbers on every system and in every release, so replays hold. `Schema{}` describes it, so one in a component or a
/// resource is saved. It is not for secrets.
///
/// Compilers differ in the order in which they evaluate a function's arguments and an operator's operands. So draw two
/// numbers in separate statements, or inside braces: `glm::vec2{random.fraction(), random.fraction()}`.
struct SeededRandom {
    std::uint64_t state = 0;  ///< Start it with any seed, such as `App::seed`.

    /// Returns 64 random bits.
    constexpr std::uint64_t next() noexcept {
        std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31U;
    }

    /// Returns a whole number from 0 to `count - 1`, or 0 if `count` is 0. The bias is under `count` in 2^32.
    constexpr std::uint32_t below(std::uint32_t count) noexcept {
        return static_cast<std::uint32_t>((next() >> 32U) * count >> 32U);
    }

    /// Returns a number from 0 up to, but not including, 1.
    constexpr float fraction() noexcept { return static_cast<float>(next() >> 40U) / (1U << 24U); }

    /// Returns a number from `least` to `most`, whose difference must be finite. For a whole number, use `below`.
    constexpr float between(float least, float most) noexcept {
        // The product is exact in a double, so a processor that fuses it with the sum gives the same result.
        return static_cast<float>(least + static_cast<double>(most - least) * fraction());
    }

    /// Returns true with that probability, from 0 to 1.
    constexpr bool chance(float probability) noexcept { return fraction() < probability; }

    friend constexpr bool operator==(SeededRandom, SeededRandom) noexcept = default;
};

}  // namespace kitloft
