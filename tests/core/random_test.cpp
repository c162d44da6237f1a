#include <array>

#include <gtest/gtest.h>

#include <kitloft/core/random.hpp>

namespace kitloft {
namespace {

TEST(SeededRandom, GivesSplitMix64sPublishedNumbers) {
    SeededRandom random{1234567};
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
    EXPECT_EQ(random.next(), 9817491932198370423U);
}

TEST(SeededRandom, DerivesTheSameValuesInEveryRelease) {
    SeededRandom random{1234567};
    EXPECT_EQ(random.below(1000), 350U);
    EXPECT_EQ(random.fraction(), static_cast<float>(3203168211198807973U >> 40U) / 16777216);
    EXPECT_EQ(random.between(-10, 10), static_cast<float>(-10 + 20.0 * (9817491932198370423U >> 40U) / 16777216));
}

TEST(SeededRandom, SpreadsEvenlyOverItsRange) {
    SeededRandom random{7};
    std::array<int, 6> faces{};
    int heads = 0;
    for (int roll = 0; roll < 60'000; ++roll) {
        ++faces.at(random.below(6));
        heads += random.chance(0.25F) ? 1 : 0;
        const float number = random.between(-2, 3);
        ASSERT_TRUE(number >= -2 && number <= 3);
    }
    for (const int count : faces) EXPECT_NEAR(count, 10'000, 400);
    EXPECT_NEAR(heads, 15'000, 500);
}

TEST(SeededRandom, HasAnAnswerForEmptyRangesAndCertainties) {
    SeededRandom random;
    EXPECT_EQ(random.below(0), 0U);
    EXPECT_EQ(random.between(4, 4), 4);
    EXPECT_FALSE(random.chance(0));
    EXPECT_TRUE(random.chance(1));
}

}  // namespace
}  // namespace kitloft
