#include <chrono>
#include <limits>

#include <gtest/gtest.h>

#include <kitloft/assets/detail/voice_mix.hpp>

namespace kitloft::test {
namespace {

using detail::VoiceMix;

VoiceMix::Clock::time_point second(int number) {
    return VoiceMix::Clock::time_point{std::chrono::seconds{number}};
}

TEST(VoiceMix, AFadeInIsLinearAndItsLastStepIsReported) {
    VoiceMix mix{0.5F, 0, 4, second(10)};
    EXPECT_EQ(mix.gain(), 0);
    EXPECT_TRUE(mix.advance(second(11)));
    EXPECT_FLOAT_EQ(mix.gain(), 0.125F);
    EXPECT_TRUE(mix.advance(second(20)));
    EXPECT_EQ(mix.gain(), 0.5F);
    EXPECT_FALSE(mix.advance(second(21)));
}

TEST(VoiceMix, AFadeStartsFromWhereTheLastHadGot) {
    VoiceMix mix{1, 0, 0, second(0)};
    mix.set_volume(0, 4);
    mix.advance(second(2));
    mix.set_volume(1, 2);
    EXPECT_FLOAT_EQ(mix.gain(), 0.5F);
    mix.advance(second(3));
    EXPECT_FLOAT_EQ(mix.gain(), 0.75F);
    mix.set_volume(0, 0);
    EXPECT_EQ(mix.gain(), 0);
    EXPECT_FALSE(mix.faded_out());
}

TEST(VoiceMix, AFadeOutEndsOnTimeThoughItIsAskedForInEveryFrame) {
    VoiceMix mix{1, 0, 2, second(0)};
    for (int now = 1; now < 5; ++now) {
        mix.advance(second(now));
        mix.fade_out(4);
        EXPECT_FLOAT_EQ(mix.gain(), 0.125F * static_cast<float>(5 - now));
        EXPECT_FALSE(mix.faded_out());
    }
    mix.advance(second(5));
    EXPECT_TRUE(mix.faded_out());
}

TEST(VoiceMix, NumbersOutOfRangeAreClamped) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    VoiceMix mix{nan, nan, nan, second(0)};
    EXPECT_EQ(mix.gain(), 0);
    EXPECT_EQ(mix.pan(), 0);
    mix.set_pan(-infinity);
    EXPECT_EQ(mix.pan(), -1);
    mix.set_volume(infinity, -1);
    mix.fade_out(infinity);
    mix.advance(second(3600));
    EXPECT_TRUE(mix.faded_out());
    EXPECT_EQ(mix.gain(), 0);
}

}  // namespace
}  // namespace kitloft::test
