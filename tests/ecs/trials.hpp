#pragma once

#include <gtest/gtest.h>

namespace ecs_test {

/// Makes a `Trial` for each of a few seeds, and steps it. Stops at the first failure.
template <class Trial>
void run_trials() {
    for (unsigned seed = 0; seed < 6; ++seed) {
        Trial trial(seed);
        for (int step = 0; step < 500; ++step) {
            trial.step();
            ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ", step " << step;
        }
    }
}

}  // namespace ecs_test
