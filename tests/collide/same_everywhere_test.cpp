#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/collide/flow_field.hpp>
#include <kitloft/collide/path_finder.hpp>

namespace same_everywhere_test {
namespace {

using namespace kitloft;

// A change that alters this checksum breaks players' replays.
TEST(Replays, AHordeAmongObstaclesEndsTheSameToTheBitOnEverySystem) {
    std::mt19937 random{1};  // Unlike the distributions, the engine is the same everywhere.
    const auto point = [&](std::mt19937::result_type range) {
        const auto x = static_cast<float>(random() % (4 * range));
        return glm::vec2{x, random() % (4 * range)} / 4.F;
    };
    ObstacleBuilder builder;
    for (int i = 0; i < 8; ++i) {
        const glm::vec2 at = point(200);
        builder.add_ellipse({at.x, at.y, 15, 9});
        std::vector<glm::vec2> corners(6, point(200));
        for (glm::vec2& corner : corners) corner += point(30);
        builder.add_polygon(corners);
    }
    const Obstacles obstacles = builder.build();
    const NavGrid nav{{{10, 10}, 20, 20}, {.radius = 3, .obstacles = obstacles}};
    FlowField field;
    field.rebuild(nav, {100, 100});

    std::vector<glm::vec2> centers(100);
    for (glm::vec2& center : centers) center = point(200);
    std::vector<glm::vec2> motions(centers.size());
    CircleGrid crowd;
    for (int step = 0; step < 60; ++step) {
        for (std::size_t i = 0; i < centers.size(); ++i) motions[i] = field.direction(centers[i]) * 2.F;
        crowd.rebuild(centers, 3);
        crowd.separate(motions);
        for (std::size_t i = 0; i < centers.size(); ++i) {
            const glm::vec2 at = centers[i];
            centers[i] = i % 2 == 0
                             ? obstacles.move(CollisionCircle{at, 3}, motions[i]).center
                             : obstacles.move(Rect{at.x - 3, at.y - 3, 6, 6}, motions[i], {.platformer = true}).center;
        }
    }
    const auto path = PathFinder{}.find(nav, {5, 5}, {195, 195}, {.smooth = true});
    ASSERT_TRUE(path);
    centers.insert(centers.end(), path->points.begin(), path->points.end());

    std::uint32_t checksum = 0;
    for (const glm::vec2 center : centers)
        checksum =
            (checksum * 31 + std::bit_cast<std::uint32_t>(center.x)) * 31 + std::bit_cast<std::uint32_t>(center.y);
    EXPECT_EQ(checksum, 571993499U);
}

}  // namespace
}  // namespace same_everywhere_test
