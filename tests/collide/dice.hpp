#pragma once

#include <limits>
#include <random>

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

/// Seeded random numbers for property tests.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    float real(float low, float high) { return std::uniform_real_distribution<float>{low, high}(engine_); }
    int whole(int low, int high) { return std::uniform_int_distribution<int>{low, high}(engine_); }

    /// Half of them are whole numbers, which makes boxes touch exactly.
    float often_whole(int low, int high) {
        return whole(0, 1) == 0 ? static_cast<float>(whole(low, high))
                                : real(static_cast<float>(low), static_cast<float>(high));
    }

private:
    std::mt19937 engine_;
};
