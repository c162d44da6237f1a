#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/ext/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <kitloft/collide.hpp>

#include "collide/dice.hpp"

namespace {

using namespace kitloft;

constexpr Rect wall{10, 10, 10, 10};

Rect moved(const Rect& box, glm::vec2 by) {
    return {box.x + by.x, box.y + by.y, box.width, box.height};
}

Rect grown(const Rect& box, float by) {
    return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

Rect random_box(Dice& dice, int reach) {
    return {dice.often_whole(-reach, reach), dice.often_whole(-reach, reach), dice.often_whole(1, 9),
            dice.often_whole(1, 9)};
}

TEST(PushOut, TakesTheShortestWayAndPrefersUp) {
    EXPECT_EQ(push_out({7, 12, 4, 4}, wall), glm::vec2(-1, 0));
    EXPECT_EQ(push_out({18, 12, 4, 4}, wall), glm::vec2(2, 0));
    EXPECT_EQ(push_out({12, 19, 4, 4}, wall), glm::vec2(0, 1));
    EXPECT_EQ(push_out(wall, wall), glm::vec2(0, -10));
    EXPECT_EQ(push_out({6, 12, 4, 4}, wall), glm::vec2(0, 0));
    EXPECT_EQ(push_out({not_a_number, 12, 4, 4}, wall), glm::vec2(0, 0));
}

TEST(PushOut, SeparatesDespiteRoundingAndNoShorterMoveDoes) {
    Dice dice{1};
    for (int round = 0; round < 5000; ++round) {
        const glm::vec2 offset{round % 2 == 0 ? 0.F : dice.real(-1e4F, 1e4F)};
        const Rect box = moved(random_box(dice, 4), offset);
        const Rect obstacle = moved(random_box(dice, 4), offset);
        const glm::vec2 push = push_out(box, obstacle);
        ASSERT_FALSE(overlaps(moved(box, push), obstacle)) << round;
        const float less = std::abs(push.x + push.y) - 0.01F;
        if (less <= 0) continue;
        for (const glm::vec2 way : {glm::vec2{less, 0}, {-less, 0}, {0, less}, {0, -less}}) {
            ASSERT_TRUE(overlaps(moved(box, way), obstacle)) << round;
        }
    }
}

TEST(Sweep, GivesTheTimeAndTheSideThatWasHit) {
    const auto hit = sweep({0, 12, 2, 2}, {16, 0}, wall);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->time, 0.5F);
    EXPECT_EQ(hit->normal, glm::vec2(-1, 0));
    EXPECT_EQ(sweep({12, 30, 2, 2}, {0, -1e30F}, wall).value().normal, glm::vec2(0, 1));
    EXPECT_EQ(sweep({0, 0, 2, 2}, {16, 16}, wall).value().normal, glm::vec2(0, -1));
    EXPECT_EQ(sweep({0, 12, 2, 2}, {8, 0}, wall).value().time, 1);
    EXPECT_FALSE(sweep({0, 12, 2, 2}, {7, 0}, wall));
}

TEST(Sweep, TouchingIsAHitOnlyWhenMovingIn) {
    const Rect on_top{12, 8, 2, 2};
    EXPECT_EQ(sweep(on_top, {1, 1}, wall).value().time, 0);
    EXPECT_FALSE(sweep(on_top, {50, 0}, wall));
    EXPECT_FALSE(sweep(on_top, {0, -1}, wall));
    EXPECT_FALSE(sweep(on_top, {0, 0}, wall));
    EXPECT_FALSE(sweep({0, 16, 2, 2}, {16, -16}, wall)) << "it only brushes the corner";
}

TEST(Sweep, StartingInsideIsAHitAtOnceWithNoNormal) {
    const auto hit = sweep({12, 12, 2, 2}, {0, 0}, wall);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->time, 0);
    EXPECT_EQ(hit->normal, glm::vec2(0, 0));
}

TEST(Sweep, InputThatIsNotFiniteHitsNothing) {
    for (const float bad : {not_a_number, endless, -endless}) {
        EXPECT_FALSE(sweep({0, 12, 2, 2}, {bad, 0}, wall));
        EXPECT_FALSE(sweep({bad, 12, 2, 2}, {16, 0}, wall));
        EXPECT_FALSE(sweep({0, 12, 2, 2}, {16, 0}, {10, 10, 10, bad}));
    }
}

TEST(Sweep, AgreesWithTakingSmallSteps) {
    Dice dice{2};
    int hits = 0;
    for (int round = 0; round < 2000; ++round) {
        const Rect box = random_box(dice, 15);
        const Rect obstacle = random_box(dice, 5);
        const glm::vec2 motion{dice.often_whole(-30, 30), dice.often_whole(-30, 30)};
        const auto hit = sweep(box, motion, obstacle);
        if (overlaps(box, obstacle)) continue;
        for (int step = 0; step <= 100; ++step) {
            const float time = (hit ? hit->time : 1) * static_cast<float>(step) / 100;
            ASSERT_FALSE(overlaps(moved(box, motion * time), grown(obstacle, -0.001F))) << round;
        }
        if (!hit) continue;
        ++hits;
        ASSERT_TRUE(overlaps(moved(box, motion * hit->time - hit->normal * 0.01F), grown(obstacle, 0.001F))) << round;
        ASSERT_LT(motion.x * hit->normal.x + motion.y * hit->normal.y, 0) << round;
    }
    EXPECT_GT(hits, 100);
}

TEST(Cast, ASegmentEndsAndARayDoesNot) {
    EXPECT_FALSE(cast_segment({0, 15}, {5, 15}, wall));
    EXPECT_EQ(cast_segment({40, 15}, {0, 15}, wall).value().time, 0.5F);
    EXPECT_EQ(cast_ray({0, 15}, {1, 0}, wall).value().time, 10);
    EXPECT_FALSE(cast_ray({0, 15}, {-1, 0}, wall));
    EXPECT_FALSE(cast_ray({0, 15}, {0, 0}, wall));
    EXPECT_EQ(cast_ray({0, 15}, {1, 0}, {10, 10, 0, 10}).value().time, 10) << "a wall with no thickness";
}

TEST(Box3, BoundsHoldTheirPointsAndEmptyHoldsNothing) {
    const std::vector<glm::vec3> points{{5, 6, 7}, {not_a_number, 0, 0}, {8, 4, 7}};
    const Box3 bounds = bounds_of(points);
    EXPECT_EQ(bounds, (Box3{{5, 4, 7}, {8, 6, 7}}));
    EXPECT_EQ(bounds.center(), glm::vec3(6.5F, 5, 7));
    EXPECT_EQ(bounds.size(), glm::vec3(3, 2, 0));
    EXPECT_TRUE(bounds.contains(points[0]));
    EXPECT_TRUE(bounds_of({}).empty());
    EXPECT_FALSE(Box3{}.contains({0, 0, 0}));
    EXPECT_EQ(merged({}, bounds), bounds);
    EXPECT_TRUE(transformed({}, glm::mat4{1}).empty());
}

TEST(Box3, OverlapNeedsAllThreeAxes) {
    const Box3 room{glm::vec3{-5}, glm::vec3{5}};
    EXPECT_TRUE(overlaps(room, Box3{glm::vec3{4}, glm::vec3{9}}));
    EXPECT_FALSE(overlaps(room, Box3{}));
    for (int axis = 0; axis < 3; ++axis) {
        Box3 touching{glm::vec3{4}, glm::vec3{9}};
        touching.low[axis] = 5;
        EXPECT_FALSE(overlaps(room, touching));
        EXPECT_FALSE(overlaps(touching, room));
    }
}

TEST(Box3, TransformedIsTheBoundsOfItsCorners) {
    Dice dice{3};
    const auto vector = [&](float low, float high) {
        return glm::vec3{dice.real(low, high), dice.real(low, high), dice.real(low, high)};
    };
    for (int round = 0; round < 100; ++round) {
        const Box3 box{vector(-5, 0), vector(0, 5)};
        const glm::mat4 place = glm::translate(glm::mat4{1}, vector(-9, 9));
        const glm::mat4 matrix = glm::scale(glm::rotate(place, dice.real(0, 6), vector(0.1F, 1)), vector(-2, 2));
        std::vector<glm::vec3> corners;
        for (const float x : {box.low.x, box.high.x}) {
            for (const float y : {box.low.y, box.high.y}) {
                for (const float z : {box.low.z, box.high.z}) corners.emplace_back(matrix * glm::vec4{x, y, z, 1});
            }
        }
        ASSERT_LT(glm::distance(transformed(box, matrix).low, bounds_of(corners).low), 1e-4F);
        ASSERT_LT(glm::distance(transformed(box, matrix).high, bounds_of(corners).high), 1e-4F);
    }
}

std::vector<BoxPair> pairs_by_trying_all(const std::vector<Rect>& boxes) {
    std::vector<BoxPair> pairs;
    for (std::uint32_t a = 0; a < boxes.size(); ++a) {
        for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
            if (overlaps(boxes[a], boxes[b])) pairs.push_back({a, b});
        }
    }
    return pairs;
}

Rect awkward_box(Dice& dice) {
    Rect box = random_box(dice, 40);
    switch (dice.whole(0, 24)) {
        case 0:
            box.width *= 1000;
            break;
        case 1:
            box.height = endless;
            break;
        case 2:
            box.x = std::ldexp(box.x, dice.whole(0, 120));
            break;
        case 3:
            box.y = not_a_number;
            break;
        case 4:
            box.width = box.height = 0;
            break;
        case 5:
            box.width = -box.width;
            break;
        case 6:
            box.x = -endless;
            break;
        case 7:
            return {-3e38F, -3e38F, 3.4e38F, 3.4e38F};
        case 8:
            return wall;
        default:
            break;
    }
    return box;
}

TEST(BroadPhase, AgreesWithTryingEveryBoxInOrder) {
    Dice dice{4};
    BroadPhase phase;
    std::vector<std::uint32_t> found;
    for (int round = 0; round < 40; ++round) {
        std::vector<Rect> boxes(static_cast<std::size_t>(dice.whole(0, 400)));
        for (Rect& box : boxes) box = round % 2 == 0 ? random_box(dice, 60) : awkward_box(dice);
        phase.rebuild(boxes);
        ASSERT_TRUE(std::ranges::equal(phase.pairs(), pairs_by_trying_all(boxes))) << round;

        for (int query = 0; query < 20; ++query) {
            const Rect area = awkward_box(dice);
            std::vector<std::uint32_t> expected;
            for (std::uint32_t place = 0; place < boxes.size(); ++place) {
                if (overlaps(boxes[place], area)) expected.push_back(place);
            }
            phase.query(area, found);
            ASSERT_EQ(found, expected) << round;
        }
    }
}

TEST(BroadPhase, HandlesAPileAndBoxesAtEveryScale) {
    std::vector<Rect> boxes(200, wall);
    for (int power = -120; power < 120; ++power) {
        const float size = std::ldexp(1.F, power);
        boxes.push_back({size, size, size * 2, size * 2});
    }
    BroadPhase phase;
    phase.rebuild(boxes);
    EXPECT_TRUE(std::ranges::equal(phase.pairs(), pairs_by_trying_all(boxes)));
}

TEST(BroadPhase, FindsNothingBeforeItIsBuiltOrOnceEmptied) {
    BroadPhase phase;
    std::vector<std::uint32_t> found{7};
    phase.query(wall, found);
    EXPECT_TRUE(found.empty());
    EXPECT_TRUE(phase.pairs().empty());

    phase.rebuild(std::vector<Rect>{wall, wall});
    const std::span<const BoxPair> pairs = phase.pairs();
    EXPECT_EQ(pairs.size(), 1U);
    EXPECT_EQ(phase.pairs().data(), pairs.data()) << "asking again leaves the first answer good";
    phase.rebuild({});
    EXPECT_TRUE(phase.pairs().empty());
}

}  // namespace
