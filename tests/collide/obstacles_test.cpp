#include <array>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/collide/obstacles.hpp>

#include "shapes.hpp"

namespace obstacles_test {
namespace {

using namespace kitloft;
using Points = std::vector<glm::vec2>;

constexpr std::array corners{0.F, -80.F, 1'000'000.F};

/// More than counts as touching there.
double margin_at(float corner) {
    return std::abs(corner) > 1000 ? 0.4 : 0.01;
}

/// A box or a circle.
struct Mover {
    glm::vec2 center;
    glm::vec2 half;
    bool round;

    static Mover random(Dice& dice, float corner) {
        const glm::vec2 half{dice.whole(2, 9), dice.whole(2, 9)};
        const bool round = dice.whole(0, 1) == 0;
        return {corner + glm::vec2{dice.often_whole(0, 160), dice.often_whole(0, 160)},
                round ? glm::vec2{half.x} : half, round};
    }
    [[nodiscard]] Rect box() const { return {center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y}; }
    [[nodiscard]] CollisionCircle circle() const { return {center, half.x}; }
    [[nodiscard]] bool is_in(const Obstacles& obstacles) const {
        return round ? obstacles.overlaps(circle()) : obstacles.overlaps(box());
    }
    SlideResult move(const Obstacles& obstacles, glm::vec2 motion, const SlideOptions& options = {}) {
        const SlideResult moved =
            round ? obstacles.move(circle(), motion, options) : obstacles.move(box(), motion, options);
        center = moved.center;
        return moved;
    }
};

/// Ground under a line, as a tile for each of its stretches.
Obstacles hills(const Points& surface, float corner = 0, ObstacleKind kind = ObstacleKind::solid) {
    ObstacleBuilder builder;
    for (std::size_t i = 1; i < surface.size(); ++i) {
        const glm::vec2 a = surface[i - 1] + corner;
        const glm::vec2 b = surface[i] + corner;
        const float base = std::max(a.y, b.y);
        builder.add_polygon(Points{a, b, {b.x, base}, {a.x, base}}, kind);
        if (kind == ObstacleKind::solid) builder.add_box({a.x, base, b.x - a.x, 16 + static_cast<float>(i % 2)});
    }
    return builder.build();
}

Obstacles boxes(const std::vector<Rect>& all, ObstacleKind kind = ObstacleKind::solid) {
    ObstacleBuilder builder;
    for (const Rect& box : all) builder.add_box(box, kind);
    return builder.build();
}

TEST(Obstacles, OverlapsAndRaysAgreeWithTestingEveryEdge) {
    Dice dice{1};
    for (int round = 0; round < 30; ++round) {
        const float corner = corners[round % 3];
        const Shapes shapes{dice, corner, 14};
        for (int i = 0; i < 60; ++i) {
            const Mover mover = Mover::random(dice, corner);
            const double margin = mover.is_in(shapes.obstacles) ? 0 : -margin_at(corner);
            ASSERT_EQ(shapes.overlap(mover.center, mover.half, mover.round, margin), margin == 0) << round << " " << i;

            const glm::vec2 from = mover.center + 0.3F;
            const glm::vec2 to = corner + glm::vec2{dice.real(0, 160), dice.real(0, 160)};
            if (shapes.first_crossing(from, to) == 0) continue;
            const double expected = shapes.contain(from) ? 0 : shapes.first_crossing(from, to);
            const auto hit = shapes.obstacles.cast_segment(from, to);
            ASSERT_EQ(hit.has_value(), expected <= 1) << round << " " << i;
            ASSERT_NEAR(hit ? hit->time : 1, std::min(expected, 1.0), 1e-4) << round << " " << i;
        }
    }
}

TEST(Obstacles, ASweepIsClearUpToItsHitAndTouchesThere) {
    Dice dice{2};
    for (int round = 0; round < 20; ++round) {
        const Shapes shapes{dice, 0, 10};
        for (int i = 0; i < 30; ++i) {
            const Mover mover = Mover::random(dice, 0);
            const glm::vec2 motion{dice.often_whole(-90, 90), dice.often_whole(-90, 90)};
            const auto hit = mover.round ? shapes.obstacles.sweep(mover.circle(), motion)
                                         : shapes.obstacles.sweep(mover.box(), motion);
            ASSERT_EQ(hit && hit->normal == glm::vec2(0, 0), mover.is_in(shapes.obstacles));
            if (mover.is_in(shapes.obstacles)) continue;
            const glm::dvec2 way = motion * (hit ? hit->time : 1);
            for (int part = 1; part <= 16; ++part)
                ASSERT_FALSE(
                    shapes.overlap(glm::dvec2{mover.center} + way * (part / 16.0), mover.half, mover.round, -0.01));
            ASSERT_TRUE(!hit || shapes.overlap(glm::dvec2{mover.center} + way, mover.half, mover.round, 0.05));
        }
    }
}

TEST(Obstacles, NoMoveEndsInsideOrCrossesAShape) {
    Dice dice{3};
    for (int round = 0; round < 90; ++round) {
        const float corner = corners[round % 3];
        const Shapes shapes{dice, corner, 30};
        Mover mover = Mover::random(dice, corner);
        while (mover.is_in(shapes.obstacles)) mover = Mover::random(dice, corner);
        const SlideOptions options{.platformer = dice.whole(0, 1) == 0, .step_height = dice.often_whole(0, 1)};
        glm::vec2 motion{};
        for (int step = 0; step < 80; ++step) {
            // Pressing on in one direction finds the wedges.
            if (step % 10 == 0)
                motion = glm::normalize(corner + 80.1F - mover.center + dice.real(-40, 40)) * dice.real(0, 1.5F);
            const bool dashes = step % 10 == 9;
            const glm::vec2 from = mover.center;
            const SlideResult moved = mover.move(shapes.obstacles, motion * (dashes ? 40.F : 1.F), options);
            ASSERT_FALSE(moved.started_inside || mover.is_in(shapes.obstacles)) << round << " " << step;
            ASSERT_FALSE(shapes.overlap(mover.center, mover.half, mover.round, -margin_at(corner)))
                << round << " " << step;
            ASSERT_TRUE(dashes || shapes.first_crossing(from, mover.center) > 1) << round << " " << step;
        }
    }
}

TEST(Obstacles, ACircleMeetsASideThatHasCornersInLine) {
    ObstacleBuilder builder;
    builder.add_polygon(Points{{0, 0}, {40, 0}, {80, 0}, {120, 0}, {60, 50}});
    const Obstacles ledge = builder.build();
    for (const float x : {20.F, 60.F, 100.F}) EXPECT_TRUE(ledge.overlaps(CollisionCircle{{x, -1}, 2})) << x;
}

TEST(Obstacles, NothingLeavesAThinFenceAtAnySpeed) {
    ObstacleBuilder builder;
    builder.add_polyline(Points{{0, 0}, {100, 10}, {300, 0}, {60, 90}, {0, 100}, {0, 0}});
    const Obstacles fence = builder.build();
    Dice dice{4};
    for (Mover mover : {Mover{{30, 30}, {3, 3}, true}, Mover{{30, 30}, {2, 5}, false}, Mover{{30, 30}, {0, 0}, true}}) {
        for (int step = 0; step < 300; ++step) {
            const float speed = std::array{10.F, 1e4F, 1e30F, endless}[step % 4];
            mover.move(fence, glm::vec2{dice.real(-1, 1), dice.real(-1, 1)} * speed);
            ASSERT_TRUE((Rect{0, 0, 300, 100}.contains(mover.center.x, mover.center.y))) << step;
        }
    }
}

TEST(Obstacles, ABoxStopsExactlyInACornerAndNamesItsContacts) {
    const Obstacles room = boxes({{-16, -100, 16, 200}, {0, 32, 64, 16}});
    const SlideResult moved = room.move(Rect{20.3F, 2.7F, 12.1F, 12}, {-500, 700});
    EXPECT_EQ(moved.box, (Rect{0, 20, 12.1F, 12}));
    EXPECT_TRUE(moved.hit_bottom && moved.hit_left && !moved.hit_right && !moved.hit_top);
    ASSERT_EQ(moved.contact_count, 2);
    EXPECT_EQ(moved.normals[0], glm::vec2(0, -1));
    EXPECT_EQ(moved.normals[1], glm::vec2(1, 0));
    EXPECT_EQ(room.move(moved.box, {3, -3}).contact_count, 0);
}

TEST(Obstacles, NothingSnagsOnTheSeamsOfAFlatOrSlopedWall) {
    for (const float corner : corners) {
        for (const float slope : {0.F, 0.5F, -1.F}) {
            Points surface;
            for (int tile = 0; tile <= 20; ++tile)
                surface.push_back(glm::vec2{16, 16 * slope} * static_cast<float>(tile));
            const Obstacles wall = hills(surface, corner);
            const glm::vec2 along = glm::normalize(glm::vec2{1, slope});
            const glm::vec2 normal{along.y, -along.x};
            for (const bool round : {false, true}) {
                Mover mover{corner + along * 30.F + normal * 10.F, {5, 5}, round};
                mover.move(wall, normal * -20.F);
                for (int step = 0; step < 200; ++step) {
                    const glm::vec2 wanted = along * (step < 100 ? 2.F : -2.F);
                    const glm::vec2 from = mover.center;
                    const SlideResult moved = mover.move(wall, wanted - normal * 3.F);
                    ASSERT_NEAR(glm::distance(mover.center - from, wanted), 0, margin_at(corner))
                        << slope << " " << step;
                    ASSERT_NEAR(glm::dot(moved.normals[0], normal), 1, 1e-5);
                }
            }
        }
    }
}

TEST(Obstacles, APlatformerKeepsToTheGroundAtFullSpeedAndStandsStillOnSlopes) {
    const Points surface{{0, 64},   {32, 64},  {48, 48},  {64, 32},  {80, 24},  {96, 24},
                         {112, 40}, {128, 24}, {144, 40}, {160, 48}, {176, 64}, {240, 64}};
    for (const float corner : corners) {
        const Obstacles ground = hills(surface, corner);
        for (const bool round : {false, true}) {
            Mover mover{corner + glm::vec2{10, 40}, {5, round ? 5 : 8}, round};
            mover.move(ground, {0, 50}, {.platformer = true});
            for (int step = 0; step < 160; ++step) {
                const float speed = step < 80 ? 2.5F : -2.5F;
                const float from = mover.center.x;
                const SlideResult moved = mover.move(ground, {speed, 0.25F}, {.platformer = true});
                ASSERT_TRUE(moved.hit_bottom && !moved.hit_left && !moved.hit_right)
                    << corner << " " << round << " " << step;
                ASSERT_NEAR(mover.center.x, from + speed, margin_at(corner));

                mover.move(ground, {0, 4}, {.platformer = true});
                const glm::vec2 rest = mover.center;
                ASSERT_NEAR(rest.y, moved.center.y, margin_at(corner));
                ASSERT_TRUE(mover.move(ground, {0, 4}, {.platformer = true}).hit_bottom);
                ASSERT_EQ(mover.center, rest);
            }
        }
    }
}

TEST(Obstacles, APlatformerCannotClimbWhatIsTooSteepAndSlidesDownIt) {
    const Obstacles ground = hills({{0, 64}, {32, 64}, {48, 0}});
    const SlideResult pushed = ground.move(Rect{10, 56, 8, 8}, {40, 1}, {.platformer = true});
    EXPECT_EQ(pushed.box, (Rect{24, 56, 8, 8}));
    EXPECT_TRUE(pushed.hit_right && pushed.hit_bottom);
    const SlideResult fallen = ground.move(Rect{34, 0, 8, 8}, {0, 30}, {.platformer = true});
    EXPECT_LT(fallen.box.x, 34);
    EXPECT_FALSE(fallen.hit_bottom);
    EXPECT_EQ(ground.move(pushed.box, {4, 1}, {.platformer = true, .steepest_floor = 4}).box, (Rect{28, 40, 8, 8}));
}

TEST(Obstacles, APlatformerTakesLowStepsButFallsOffLedgesAndCanJump) {
    const Obstacles stairs = boxes({{0, 32, 96, 8}, {32, 29, 64, 3}, {64, 25, 32, 4}});
    const SlideOptions walking{.platformer = true, .step_height = 3};
    const SlideResult up = stairs.move(Rect{22, 24, 8, 8}, {5, 1}, walking);
    EXPECT_EQ(up.box, (Rect{27, 21, 8, 8}));
    EXPECT_TRUE(up.hit_bottom && !up.hit_right);
    EXPECT_EQ(stairs.move(up.box, {-5, 0}, walking).box, (Rect{22, 24, 8, 8}));
    EXPECT_EQ(stairs.move(up.box, {50, 1}, walking).box, (Rect{56, 21, 8, 8}));
    EXPECT_EQ(stairs.move(Rect{22, 24, 8, 8}, {5, 1}, {.platformer = true}).box.x, 24);
    EXPECT_EQ(stairs.move(Rect{60, 17, 8, 8}, {-10, 0}, walking).box.y, 17);
    EXPECT_EQ(stairs.move(up.box, {1, -0.5F}, walking).box.y, 20.5F);
}

TEST(Obstacles, AOneWayShapeStopsOnlyWhatComesDownOnIt) {
    const Obstacles ledges = boxes({{0, 16, 32, 16}, {0, 32, 32, 16}}, ObstacleKind::one_way);
    EXPECT_EQ(ledges.move(Rect{4, 0, 8, 8}, {0, 99}).box.y, 8);
    EXPECT_EQ(ledges.move(Rect{4, 9, 8, 8}, {0, 99}).box.y, 24);
    EXPECT_EQ(ledges.move(Rect{4, 60, 8, 8}, {0, -99}).box.y, -39);
    EXPECT_EQ(ledges.move(Rect{-20, 18, 8, 8}, {99, 0}).box.x, 79);
    EXPECT_EQ(ledges.move(Rect{4, 8, 8, 8}, {0, 99}, {.drop_through = true}).box.y, 107);
    EXPECT_FALSE(ledges.overlaps(Rect{4, 20, 8, 8}) || ledges.cast_segment({8, 0}, {8, 99}));

    for (const float corner : corners) {
        const Obstacles ramp = hills({{0, 50}, {20, 43}, {40, 36}, {60, 29}, {80, 29}}, corner, ObstacleKind::one_way);
        Mover mover{corner + glm::vec2{8, 0}, {4, 4}, false};
        mover.move(ramp, {0, 99}, {.platformer = true});
        for (int step = 0; step < 400; ++step)
            ASSERT_TRUE(mover.move(ramp, {step / 50 % 2 == 0 ? 1.3F : -1.3F, 0.3F}, {.platformer = true}).hit_bottom)
                << step;
    }
}

TEST(Obstacles, WhatStartsInsideIsPushedOutTheShortestWayAndNotIntoTheNextShape) {
    const Obstacles floor = boxes({{-64, 0, 64, 40}, {0, 0, 64, 41}});
    const SlideResult freed = floor.move(Rect{-1, -3, 8, 8}, {0, 0});
    EXPECT_TRUE(freed.started_inside);
    EXPECT_EQ(freed.box, (Rect{-1, -8, 8, 8}));
    EXPECT_EQ(floor.move(CollisionCircle{{1, 6}, 4}, {2, 0}).center, glm::vec2(3, -4));
    // Too deep to be pushed out, it can walk out.
    EXPECT_EQ(floor.move(CollisionCircle{{30, 20}, 2}, {0, -5}).center, glm::vec2(30, 15));
    EXPECT_EQ(floor.move(CollisionCircle{{30, 20}, 2}, {-99, 0}).center, glm::vec2(2, 20));

    Dice dice{5};
    const Shapes shapes{dice, 0, 25};
    int pushed = 0;
    for (int i = 0; i < 300; ++i) {
        Mover mover = Mover::random(dice, 0);
        const Mover before = mover;
        ASSERT_EQ(mover.move(shapes.obstacles, {0, 0}).started_inside, before.is_in(shapes.obstacles));
        if (mover.center == before.center) continue;
        ++pushed;
        ASSERT_FALSE(shapes.overlap(mover.center, mover.half, mover.round, -0.01)) << i;
    }
    EXPECT_GT(pushed, 80);
}

TEST(Obstacles, ASealedShapeHoldsWhatIsInsideAndStopsTheRest) {
    const Obstacles unloaded = boxes({{0, 0, 100, 100}}, ObstacleKind::sealed);
    EXPECT_EQ(unloaded.move(CollisionCircle{{1, 50}, 4}, {-9, 9}).center, glm::vec2(1, 50));
    EXPECT_EQ(unloaded.move(CollisionCircle{{-9, 50}, 4}, {9, 9}).center, glm::vec2(-4, 59));
}

TEST(Obstacles, SetsThatAreAddedTogetherHaveNoSeamForBodiesOrRays) {
    const Obstacles block = boxes({{0, 0, 16, 16}});
    Obstacles row;
    for (const float x : {0.F, 16.F, 32.F}) row.add(block, {x, 100});
    EXPECT_EQ(row.move(Rect{8, 92, 8, 8}, {30, 5}).box, (Rect{38, 92, 8, 8}));
    EXPECT_NEAR(row.cast_segment({16, 0}, {16, 200})->time, 0.5F, 1e-6);
    EXPECT_EQ(row.cast_segment({16, 0}, {16, 200})->normal, glm::vec2(0, -1));
    EXPECT_FALSE(row.cast_segment({20, 100}, {30, 0}));
    EXPECT_EQ(row.parts({20, 0, 99, 200}).size(), 2U);
}

TEST(Obstacles, AnEllipseIsRoundAndWhatIsNotFiniteIsLeftOut) {
    ObstacleBuilder builder;
    builder.add_ellipse({-20, -10, 40, 20});
    builder.add_box({0, 0, endless, 5});
    builder.add_polyline(Points{{50, 0}, {not_a_number, 0}});
    builder.add_polygon(Points{});
    const Obstacles pond = builder.build();
    EXPECT_EQ(pond.parts({-99, -99, 200, 200}).size(), 1U);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        const float angle = static_cast<float>(degrees) * 0.0174533F;
        EXPECT_NEAR(pond.cast_segment({40 * std::cos(angle), 20 * std::sin(angle)}, {0, 0})->time, 0.5F, 0.003F);
    }
    EXPECT_EQ(pond.move(CollisionCircle{{0, -30}, 2}, {not_a_number, 5}).center, glm::vec2(0, -25));
    EXPECT_EQ(pond.move(Rect{0, 0, endless, 1}, {1, 1}).box.x, 0);
    EXPECT_FALSE(pond.overlaps(CollisionCircle{{0, 0}, not_a_number}) || pond.cast_segment({0, 0}, {endless, 0}));
    EXPECT_TRUE(builder.build().parts({-99, -99, 200, 200}).empty());
}

}  // namespace
}  // namespace obstacles_test
