#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "draw/shelf_packer.hpp"
#include "draw/tessellate.hpp"
#include "media/alpha.hpp"

namespace kitloft::detail {
namespace {

TEST(Affine, PlaceRotatesClockwiseAboutItsOrigin) {
    const Affine placed = Affine::place({10, 20}, std::numbers::pi_v<float> / 2, {2, 3}, {1, 1});
    EXPECT_LT(glm::distance(placed * glm::vec2{1, 1}, {10, 20}), 1e-5);
    EXPECT_LT(glm::distance(placed * glm::vec2{2, 1}, {10, 22}), 1e-5);
    EXPECT_LT(glm::distance(placed * glm::vec2{1, 2}, {7, 20}), 1e-5);
    EXPECT_LT(glm::distance(placed.inverse() * glm::vec2{7, 20}, {1, 2}), 1e-5);
}

TEST(Affine, AProductDoesItsRightSideFirst) {
    const Affine both = Affine::move({1, 1}) * Affine::scale({-2, 3});
    EXPECT_EQ(both.bounds({1, 1, 2, 2}), (Rect{-5, 4, 4, 6}));
    EXPECT_EQ(Affine::scale({0, 1}).inverse() * glm::vec2(3, 4), glm::vec2(0, 0));
}

TEST(Alpha, PremultiplyingRoundsExactlyAndSurvivesTheWayBack) {
    for (int at = 0; at < 256 * 256; ++at) {
        const auto level = static_cast<std::uint8_t>(at);
        const auto alpha = static_cast<std::uint8_t>(at / 256);
        const Color stored = premultiplied({level, 0, 255, alpha});
        ASSERT_EQ(stored.r, (level * alpha + 127) / 255);
        ASSERT_EQ(premultiplied(straight(stored)), stored);
    }
}

TEST(ShelfPacker, PlacesNeverOverlapAndAllComeBack) {
    constexpr int side = 64;
    ShelfPacker packer{side};
    std::vector<std::pair<glm::ivec2, glm::ivec2>> taken;
    const auto area = [](const auto& place) {
        const glm::vec4 numbers{place.first, place.second};
        return Rect{numbers.x, numbers.y, numbers.z, numbers.w};
    };
    std::mt19937 random{1};
    for (int step = 0; step < 5000; ++step) {
        const glm::ivec2 size{1 + random() % 24, 1 + random() % 24};
        if (const auto corner = random() % 3 != 0 ? packer.take(size) : std::nullopt) {
            const Rect added = area(std::pair{*corner, size});
            ASSERT_EQ(intersection(added, {0, 0, side, side}), added);
            for (const auto& other : taken) ASSERT_FALSE(overlaps(added, area(other)));
            taken.emplace_back(*corner, size);
        } else if (!taken.empty()) {
            std::swap(taken[random() % taken.size()], taken.back());
            packer.release(taken.back().first, taken.back().second);
            taken.pop_back();
        }
        ASSERT_EQ(packer.empty(), taken.empty());
    }
    for (const auto& [corner, size] : taken) packer.release(corner, size);
    EXPECT_TRUE(packer.take({side, side}));
}

TEST(ShelfPacker, EqualSquaresFillAPageWithNoWaste) {
    ShelfPacker packer{256};
    int count = 0;
    while (packer.take({16, 16})) ++count;
    EXPECT_EQ(count, 256);
}

double area_of(std::span<const glm::vec2> points) {
    double twice = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const glm::dvec2 from = points[at];
        const glm::dvec2 to = points[(at + 1) % points.size()];
        twice += from.x * to.y - to.x * from.y;
    }
    return std::abs(twice) / 2;
}

/// It equals the polygon's area only if no triangle lies outside it or on another.
double area_of_triangles(std::span<const glm::vec2> polygon) {
    std::vector<DrawVertex> vertices;
    std::vector<std::uint32_t> indices;
    Triangulator triangulator;
    Tessellator{vertices, indices}.polygon(polygon, triangulator);
    double area = 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        const auto corner = [&](std::size_t which) { return vertices.at(indices[at + which]).position; };
        area += area_of(std::array{corner(0), corner(1), corner(2)});
    }
    return area;
}

TEST(Polygon, StarsAreCutUpExactlyWhicheverWayTheyAreWound) {
    std::mt19937 random{2};
    for (int count = 3; count < 120; ++count) {
        std::vector<glm::vec2> star;
        for (int at = 0; at < count; ++at) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(at) / static_cast<float>(count);
            star.push_back(Affine::rotate(angle) * glm::vec2{1 + random() % 100, 0});
        }
        if (count % 2 == 0) std::ranges::reverse(star);
        ASSERT_NEAR(area_of_triangles(star), area_of(star), 1e-6) << count;
    }
}

TEST(Polygon, SkylinesFullOfStraightAndRepeatedCornersAreCutUpExactly) {
    std::mt19937 random{3};
    for (int round = 0; round < 300; ++round) {
        std::vector<glm::vec2> skyline;
        for (const int side : {1, -1}) {
            for (int x = -4; x < 4; ++x) {
                const auto height = static_cast<int>(1 + random() % 3);
                skyline.emplace_back(x * side, height * side);
                skyline.emplace_back((x + 1) * side, height * side);
            }
        }
        std::ranges::rotate(skyline, skyline.begin() + round % 32);
        ASSERT_EQ(area_of_triangles(skyline), area_of(skyline)) << round;
    }
}

TEST(Polygon, AHugeConvexOneIsQuickAndOneThatCrossesItselfEnds) {
    std::vector<glm::vec2> square;
    for (int x = 0; x <= 100'000; ++x) square.emplace_back(x, 0);
    square.insert(square.end(), {{100'000, 2}, {0, 2}});
    EXPECT_EQ(area_of_triangles(square), 200'000);

    std::mt19937 random{4};
    std::vector<glm::vec2> scribble(200);
    for (glm::vec2& point : scribble) point = {random() % 100, random() % 100};
    EXPECT_GT(area_of_triangles(scribble), 0);
    EXPECT_EQ(area_of_triangles(std::span{scribble}.first(2)), 0);
    scribble[7].x = std::nanf("");
    EXPECT_EQ(area_of_triangles(scribble), 0);
}

}  // namespace
}  // namespace kitloft::detail
