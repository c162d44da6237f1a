#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <kitloft/collide/circle_grid.hpp>

#include "dice.hpp"

namespace circle_grid_test {
namespace {

using kitloft::CircleGrid;
using Points = std::vector<glm::vec2>;

/// Steps circles of radius 4 that walk towards (0, 0), and returns the mean distance to each one's nearest neighbour.
float spacing_after(Points centers, int steps, float speed) {
    CircleGrid grid;
    Points motions(centers.size());
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < centers.size(); ++i)
            motions[i] = centers[i] * (-speed / std::max(glm::length(centers[i]), 1.F));
        grid.rebuild(centers, 4);
        grid.separate(motions);
        for (std::size_t i = 0; i < centers.size(); ++i) centers[i] += motions[i];
    }
    float sum = 0;
    for (const glm::vec2& center : centers) {
        float nearest = endless;
        for (const glm::vec2& other : centers)
            nearest = &other == &center ? nearest : std::min(nearest, glm::distance(center, other));
        sum += nearest;
    }
    return sum / static_cast<float>(centers.size());
}

TEST(CircleGrid, FindsWhatTestingEveryCircleFinds) {
    Dice dice{1};
    CircleGrid grid;
    std::vector<std::uint32_t> found;
    for (int round = 0; round < 40; ++round) {
        Points centers(dice.whole(0, 150));
        for (glm::vec2& center : centers) {
            center = {dice.often_whole(-60, 60), dice.often_whole(-60, 60)};
            if (dice.whole(0, 20) == 0) center.x *= round % 2 == 0 ? 1e30F : endless;
        }
        grid.rebuild(centers, dice.real(0.5F, 12));
        for (int i = 0; i < 20; ++i) {
            const glm::vec2 point{dice.often_whole(-90, 90), dice.often_whole(-90, 90)};
            const float distance = i == 0 ? endless : dice.often_whole(0, 50);
            const auto squared = [&](std::uint32_t index) {
                const glm::dvec2 away = glm::dvec2{centers[index]} - glm::dvec2{point};
                return glm::dot(away, away);
            };
            std::vector<std::uint32_t> expected;
            for (std::uint32_t index = 0; index < centers.size(); ++index) {
                if (std::isfinite(squared(index)) && squared(index) <= double{distance} * distance)
                    expected.push_back(index);
            }
            grid.query(point, distance, found);
            ASSERT_EQ(found, expected);
            ASSERT_EQ(grid.nearest(point, distance),
                      expected.empty() ? std::nullopt : std::optional{std::ranges::min(expected, {}, squared)});
        }
    }
}

TEST(CircleGrid, PushesAPairApartEquallyAndLeavesTheRestAlone) {
    CircleGrid grid;
    grid.rebuild(Points{{-1, 0}, {5, 0}, {50, 0}, {not_a_number, 0}}, 4);
    Points motions{{0, 0}, {3, 0}, {1, 2}, {1, 2}};
    grid.separate(motions, 1);
    EXPECT_EQ(motions, (Points{{-1, 0}, {4, 0}, {1, 2}, {1, 2}}));
}

TEST(CircleGrid, EveryPairInALongThinLineIsPushedApartEqually) {
    CircleGrid grid;
    for (const glm::vec2 along : Points{{1, 0}, {0, 1}}) {
        Points centers;
        for (int pair = 0; pair < 250; ++pair) {
            for (const int offset : {0, 6}) centers.push_back(along * static_cast<float>(16 * pair + offset));
        }
        Points motions(centers.size(), {0, 0});
        grid.rebuild(centers, 4);
        grid.separate(motions, 1);
        for (std::size_t i = 0; i < motions.size(); ++i) ASSERT_EQ(motions[i], i % 2 == 0 ? -along : along) << i;
    }
}

TEST(CircleGrid, CirclesAtOnePointSpreadOut) {
    EXPECT_GT(spacing_after(Points(100, glm::vec2{3, 3}), 250, 0), 7.5F);
}

TEST(CircleGrid, ACrowdThatPressesToOnePointDoesNotCollapse) {
    Dice dice{2};
    Points centers(400);
    for (glm::vec2& center : centers) center = {dice.real(-100, 100), dice.real(-100, 100)};
    EXPECT_GT(spacing_after(centers, 150, 1.5F), 6);
}

}  // namespace
}  // namespace circle_grid_test
