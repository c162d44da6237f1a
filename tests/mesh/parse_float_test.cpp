#include "mesh/parse_float.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>
#include <utility>

#include <gtest/gtest.h>

namespace kitloft::detail {
namespace {

TEST(ParseFloat, GivesTheNearestFloat) {
    for (const auto& [text, value] : std::initializer_list<std::pair<std::string, float>>{
             {"-1.5e3", -1500},
             {".5", 0.5F},
             {"2.", 2},
             {"-0,25", -0.25F},
             {"18446744073709551616", 18446744073709551616.0F},
             {"2.E+1", 20},
             {"3.4028235e38", std::numeric_limits<float>::max()},
             {"1.4e-45", std::numeric_limits<float>::denorm_min()},
             {"1e-60", 0},
             {"1e-99999999999999999999999", 0},
             {"0e99999999999999999999999", 0},
             {"16777217", 16777216.0F},  // A tie, which goes to the even neighbour.
             {"16777217.000000000000000000000001", 16777218.0F},
             {"0." + std::string(500, '0') + "25e501", 2.5F}}) {
        EXPECT_EQ(parse_float(text), value) << text;
    }
}

TEST(ParseFloat, RefusesAllButOneFiniteNumber) {
    for (const char* text : {"", "-", ".", "e1", "1e", "1e+", "1e+-1", "--1", "+1", " 1", "1 ", "1.2.3", "1,5.0",
                             "0x10", "nan", "inf", "-infinity", "3.5e38", "1e99999999999999999999999"}) {
        EXPECT_EQ(parse_float(text), std::nullopt) << text;
    }
}

TEST(ParseFloat, AgreesWithStrtofEvenHalfwayBetweenTwoFloats) {
    std::mt19937 random{1};
    for (int round = 0; round < 20'000; ++round) {
        const auto low = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        const float high = std::nextafter(low, 2 * low);
        if (!std::isfinite(high)) continue;
        for (const double value : {double{low}, (double{low} + double{high}) / 2}) {
            std::array<char, 64> text{};
            ASSERT_GT(std::snprintf(text.data(), text.size(), "%.*g", 5 + round % 18, value), 0);
            ASSERT_EQ(parse_float(text.data()), std::strtof(text.data(), nullptr)) << text.data();
        }
    }
}

TEST(ParseDouble, AgreesWithStrtodAndTakesNoComma) {
    std::mt19937_64 random{1};
    for (int round = 0; round < 20'000; ++round) {
        const double value =
            round % 2 == 0 ? std::bit_cast<double>(random()) : static_cast<double>(random() >> 20U) / 1e5;
        if (!(std::abs(value) < 1e308)) continue;
        std::array<char, 64> text{};
        ASSERT_GT(std::snprintf(text.data(), text.size(), "%.*g", 1 + round % 23, value), 0);
        ASSERT_EQ(parse_double(text.data()), std::strtod(text.data(), nullptr)) << text.data();
    }
    for (const char* text : {"", "1,5", "1e999", "nan", "1 "}) EXPECT_EQ(parse_double(text), std::nullopt) << text;
}

}  // namespace
}  // namespace kitloft::detail
