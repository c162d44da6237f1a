#include "app/loop/frame_pacer.hpp"

#include <gtest/gtest.h>

namespace kitloft::detail {
namespace {

constexpr double refresh_seconds = 1.0 / 60;
constexpr double shortest_seconds = 0.9 * refresh_seconds;

TEST(FramePacer, NeverSleepsWhereTheDriverWaitsEvenIfItQueuesFramesAfterAStall) {
    FramePacer pacer;
    for (int frame = 0; frame < 1000; ++frame) {
        const int since_stall = frame % 100;
        const double seconds = since_stall == 0 ? 0.1 : (since_stall <= 3 ? 0.001 : refresh_seconds);
        ASSERT_EQ(pacer.sleep_seconds(seconds, shortest_seconds), 0) << frame;
    }
}

TEST(FramePacer, KeepsTheRateWhereTheDriverDoesNotWaitAndSleepsOverrun) {
    for (const double overrun : {0.0, 0.012}) {
        FramePacer pacer;
        double total = 0;
        double slept = 0;
        for (int frame = 0; frame < 1000; ++frame) {
            total += slept + 0.001;
            slept = pacer.sleep_seconds(slept + 0.001, shortest_seconds);
            if (slept > 0) slept += overrun;
        }
        EXPECT_NEAR(total / 1000, shortest_seconds, shortest_seconds / 100);
    }
}

}  // namespace
}  // namespace kitloft::detail
