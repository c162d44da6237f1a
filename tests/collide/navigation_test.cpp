#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/common.hpp>
#include <gtest/gtest.h>

#include <kitloft/collide/flow_field.hpp>
#include <kitloft/collide/path_finder.hpp>

#include "shapes.hpp"

namespace navigation_test {
namespace {

using namespace kitloft;

constexpr double no_way = std::numeric_limits<double>::infinity();

/// Random costs, with plain Dijkstra over them.
struct Terrain {
    CellGrid grid{
        .cell_size = {16, 16}, .columns = 14, .rows = 11, .origin = {5, -300}, .first_column = -3, .first_row = 2};
    bool diagonals;
    std::vector<int> costs;

    Terrain(Dice& dice, int dearest) : diagonals(dice.whole(0, 2) != 0) {
        grid.cell_size.y = dice.whole(0, 1) == 0 ? 16 : 7;
        for (int i = 0; i < grid.columns * grid.rows; ++i)
            costs.push_back(dice.whole(0, 4) == 0 ? 0 : dice.whole(1, dearest));
    }

    [[nodiscard]] glm::ivec2 cell(int index) const {
        return {index % grid.columns + grid.first_column, index / grid.columns + grid.first_row};
    }
    [[nodiscard]] int index(glm::ivec2 at) const {
        return (at.y - grid.first_row) * grid.columns + at.x - grid.first_column;
    }
    [[nodiscard]] int cost(glm::ivec2 at) const {
        const glm::ivec2 own = at - cell(0);
        return own.x >= 0 && own.x < grid.columns && own.y >= 0 && own.y < grid.rows ? costs[index(at)] : 0;
    }
    [[nodiscard]] int open_cell(Dice& dice) const {
        const int index = dice.whole(0, grid.columns * grid.rows - 1);
        return costs[index] != 0 ? index : open_cell(dice);
    }
    [[nodiscard]] NavGrid nav(float radius = 0) const {
        return {grid, {radius, diagonals, [this](int x, int y) { return cost({x, y}); }}};
    }

    [[nodiscard]] double step_cost(glm::ivec2 from, glm::ivec2 to) const {
        const glm::ivec2 way = to - from;
        if (std::max(std::abs(way.x), std::abs(way.y)) != 1 || (!diagonals && way.x != 0 && way.y != 0)) return no_way;
        if (cost(to) == 0 || cost({from.x, to.y}) == 0 || cost({to.x, from.y}) == 0) return no_way;
        return glm::length(glm::dvec2{way} * glm::dvec2{grid.cell_size}) * (cost(from) + cost(to)) / 2;
    }

    [[nodiscard]] std::vector<double> distances(const std::vector<int>& sources) const {
        std::vector<double> best(costs.size(), no_way);
        std::set<std::pair<double, int>> queue;
        for (const int source : sources) queue.emplace(0, source);
        while (!queue.empty()) {
            const auto [distance, from] = queue.extract(queue.begin()).value();
            if (best[from] <= distance) continue;
            best[from] = distance;
            for (int i = 0; i < 9; ++i) {
                const glm::ivec2 to = cell(from) + glm::ivec2{i % 3 - 1, i / 3 - 1};
                if (const double step = step_cost(cell(from), to); step < no_way)
                    queue.emplace(distance + step, index(to));
            }
        }
        return best;
    }
};

/// Cells of 10 by 10: '#' is blocked, and a digit is a cost.
NavGrid drawn(const std::vector<std::string_view>& rows, float radius = 0) {
    const auto cost_at = [&](int x, int y) { return rows[y][x] == '#' ? 0 : rows[y][x] == '.' ? 1 : rows[y][x] - '0'; };
    return {{{10, 10}, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
            {.radius = radius, .cost_at = cost_at}};
}

TEST(Paths, CostWhatDijkstraFindsAndTakeOnlyLawfulSteps) {
    Dice dice{1};
    PathFinder finder;
    for (int round = 0; round < 30; ++round) {
        const Terrain terrain{dice, round % 2 == 0 ? 1 : 255};
        const NavGrid nav = terrain.nav();
        const int start = terrain.open_cell(dice);
        const std::vector<double> expected = terrain.distances({start});
        for (int i = 0; i < 10; ++i) {
            const int goal = terrain.open_cell(dice);
            const auto path = finder.find(nav, nav.center_of(terrain.cell(start)), nav.center_of(terrain.cell(goal)));
            ASSERT_EQ(path.has_value(), expected[goal] < no_way);
            if (!path) continue;
            ASSERT_EQ(nav.cell_at(path->points.front()), terrain.cell(start));
            ASSERT_EQ(nav.cell_at(path->points.back()), terrain.cell(goal));
            double walked = 0;
            for (std::size_t at = 1; at < path->points.size(); ++at)
                walked += terrain.step_cost(nav.cell_at(path->points[at - 1]), nav.cell_at(path->points[at]));
            ASSERT_NEAR(walked, expected[goal], 1e-5 * expected[goal]);
            ASSERT_NEAR(path->cost, expected[goal], 1e-5 * expected[goal]);
        }
    }
}

TEST(Paths, KeepAnAgentClearOfObstaclesSmoothedOrNot) {
    Dice dice{2};
    PathFinder finder;
    int found = 0;
    for (int round = 0; round < 24; ++round) {
        const Shapes shapes{dice, 0, 12};
        const float radius = dice.real(1, 10);
        const NavGrid nav{{{8, 8}, 22, 22}, {.radius = radius, .obstacles = shapes.obstacles}};
        const auto path =
            finder.find(nav, {4, dice.real(0, 160)}, {170, dice.real(0, 160)}, {.smooth = round % 2 == 0});
        if (!path) continue;
        ++found;
        for (std::size_t at = 1; at < path->points.size(); ++at) {
            for (int part = 0; part <= 8; ++part) {
                const glm::vec2 way = path->points[at] - path->points[at - 1];
                ASSERT_FALSE(shapes.overlap(path->points[at - 1] + way * (static_cast<float>(part) / 8),
                                            glm::vec2{radius}, true, -0.01));
            }
        }
    }
    EXPECT_GT(found, 15);
}

TEST(Paths, AreSmoothedToStraightLinesButNotThroughWallsOrDearerGround) {
    using Points = std::vector<glm::vec2>;
    PathFinder finder;
    const auto smooth = [&](const NavGrid& nav, glm::vec2 to) {
        return finder.find(nav, {5, 5}, to, {.smooth = true})->points;
    };
    EXPECT_EQ(smooth(drawn({".....", ".....", "....."}), {45, 25}), (Points{{5, 5}, {45, 25}}));
    EXPECT_EQ(smooth(drawn({".#.", ".#.", "..."}), {25, 5}), (Points{{5, 5}, {5, 25}, {25, 25}, {25, 5}}));
    EXPECT_EQ(smooth(drawn({"..9..", "....."}), {45, 5}), (Points{{5, 5}, {25, 15}, {45, 5}}));
    EXPECT_EQ(smooth(drawn({"."}), {6, 6}), (Points{{5, 5}}));
}

TEST(NavGrid, AWideAgentKeepsItsDistanceFromBlockedCells) {
    const std::vector<std::string_view> rows{"...#...", ".......", "...#...", "...#..."};
    PathFinder finder;
    EXPECT_TRUE(finder.find(drawn(rows, 5), {5, 15}, {65, 15}));
    EXPECT_FALSE(finder.find(drawn(rows, 5.1F), {5, 15}, {65, 15}));
}

TEST(NavGrid, ACellIsOpenOnlyWhereNoBlockedOneIsWithinTheRadius) {
    Dice dice{7};
    for (int round = 0; round < 10; ++round) {
        Terrain terrain{dice, 1};
        for (int i = 0; i < 154; ++i) terrain.costs[i] = (i % 14 < 4 && i < 56) || dice.whole(0, 60) == 0 ? 0 : 1;
        const float radius = dice.real(0, 50);
        const NavGrid nav = terrain.nav(radius);
        for (int i = 0; i < 154; ++i) {
            bool clear = true;
            for (int other = 0; other < 154; ++other) {
                const glm::dvec2 apart = glm::abs(glm::dvec2{terrain.cell(other) - terrain.cell(i)});
                const glm::dvec2 gap = glm::max(apart - 0.5, 0.0) * glm::dvec2{terrain.grid.cell_size};
                clear = clear && (terrain.costs[other] != 0 || glm::length(gap) >= radius);
            }
            ASSERT_EQ(nav.is_open(terrain.cell(i)), clear) << round << " " << i;
        }
    }
}

TEST(NavGrid, ChangingCostsGivesTheGridThatWouldBeBuiltAndLeavesCopiesAlone) {
    Dice dice{3};
    for (const float radius : {0.F, 9.F}) {
        Terrain terrain{dice, 3};
        NavGrid changed = terrain.nav(radius);
        const Terrain before = terrain;
        const NavGrid copy = changed;
        for (int i = 0; i < 200; ++i) {
            const int index = dice.whole(0, 153);
            terrain.costs[index] = dice.whole(0, 12);
            changed.set_cost(terrain.cell(index), terrain.costs[index]);
        }
        const NavGrid built = terrain.nav(radius);
        for (int i = 0; i < 154 * 9; ++i) {
            const glm::ivec2 from = terrain.cell(i / 9);
            const glm::ivec2 to = from + glm::ivec2{i % 3 - 1, i / 3 % 3 - 1};
            ASSERT_EQ(changed.is_open(from), built.is_open(from));
            ASSERT_EQ(changed.can_step(from, to), built.can_step(from, to));
            ASSERT_EQ(copy.cost(from), before.cost(from));
        }
    }
}

TEST(NavGrid, APointStartsFromItsOwnSideOfAThinWall) {
    ObstacleBuilder builder;
    builder.add_polyline(std::vector<glm::vec2>{{18, 0}, {18, 10}});
    const NavGrid nav{{{10, 10}, 4, 1}, {.radius = 1, .obstacles = builder.build()}};
    EXPECT_FALSE(nav.can_step({1, 0}, {2, 0}));
    EXPECT_EQ(nav.nearest_open({17, 5}), glm::ivec2(1, 0));
    EXPECT_EQ(nav.nearest_open({19.5F, 5}), glm::ivec2(2, 0));
}

TEST(NavGrid, OneThatIsTooLargeOrNotFiniteHasNoWays) {
    for (const CellGrid& grid : {CellGrid{{1, 1}, 1 << 20, 1 << 20}, CellGrid{{not_a_number, 1}, 2, 2}, CellGrid{}}) {
        const NavGrid nav{grid, {}};
        FlowField field;
        field.rebuild(nav, {0, 0});
        EXPECT_FALSE(nav.is_open({0, 0}) || PathFinder{}.find(nav, {0, 0}, {0, 0}) || field.distance({0, 0}));
    }
    EXPECT_FALSE(drawn({".."}).nearest_open({not_a_number, endless}));
}

TEST(FlowField, DistancesAreDijkstrasOrAShortCutOfThem) {
    Dice dice{4};
    FlowField field;
    for (int round = 0; round < 40; ++round) {
        const Terrain terrain{dice, round % 2 == 0 ? 1 : 255};
        const NavGrid nav = terrain.nav();
        const std::vector<int> goals{terrain.open_cell(dice), terrain.open_cell(dice)};
        field.rebuild(nav, std::vector{nav.center_of(terrain.cell(goals[0])), nav.center_of(terrain.cell(goals[1]))});
        const std::vector<double> expected = terrain.distances(goals);
        for (int index = 0; index < std::ssize(expected); ++index) {
            if (terrain.costs[index] == 0) continue;
            const glm::vec2 point = nav.center_of(terrain.cell(index));
            ASSERT_EQ(field.distance(point).has_value(), expected[index] < no_way);
            ASSERT_EQ(field.direction(point) != glm::vec2(0, 0), expected[index] < no_way && expected[index] > 0);
            if (!field.distance(point)) continue;
            ASSERT_LE(*field.distance(point), expected[index] * 1.00001);
            ASSERT_GE(*field.distance(point), expected[index] * (terrain.diagonals ? 0.8 : 0.99999));
        }
    }
}

TEST(FlowField, OnOpenGroundItLeadsNearlyStraightToTheGoal) {
    FlowField field;
    const glm::vec2 goal{205, 205};
    field.rebuild(NavGrid{{{10, 10}, 41, 41}, {}}, goal);
    Dice dice{5};
    for (int i = 0; i < 300; ++i) {
        const glm::vec2 point{dice.real(0, 410), dice.real(0, 410)};
        EXPECT_GT(glm::dot(field.direction(point), glm::normalize(goal - point)),
                  glm::distance(goal, point) > 50 ? 0.98F : 0.9F);
    }
    EXPECT_NEAR(*field.distance({5, 105}), glm::distance(goal, {5, 105}), 3);
}

TEST(FlowField, AgentsThatFollowItAmongObstaclesAllArrive) {
    Dice dice{6};
    FlowField field;
    int arrived = 0;
    for (int round = 0; round < 20; ++round) {
        const Shapes shapes{dice, 0, 16};
        const float radius = dice.real(2, 7);
        const float cell = round % 2 == 0 ? 16 : 8;
        const int side = static_cast<int>(224 / cell);
        const NavGrid nav{{{cell, cell}, side, side, {-16, -16}},
                          {.radius = radius, .diagonals = round % 5 != 0, .obstacles = shapes.obstacles}};
        const glm::vec2 goal{-8, dice.real(0, 160)};
        field.rebuild(nav, goal);
        for (int agent = 0; agent < 12; ++agent) {
            CollisionCircle circle{{dice.real(0, 176), dice.real(0, 176)}, radius};
            const auto start = nav.nearest_open(circle.center);
            if (!field.distance(circle.center) || shapes.obstacles.sweep(circle, nav.center_of(*start) - circle.center))
                continue;
            for (int step = 0; step < 600 && field.distance(circle.center) != 0; ++step)
                circle.center = shapes.obstacles.move(circle, field.direction(circle.center) * 1.5F).center;
            ASSERT_EQ(field.distance(circle.center), 0) << round << " " << agent;
            ++arrived;
        }
    }
    EXPECT_GT(arrived, 90);
}

TEST(FlowField, ItLeadsRoundAHollowThatIsSmallerThanACell) {
    // Three points of a bent fence, and a start behind it.
    const std::vector<std::vector<glm::vec2>> cases{{{27, 12}, {35, 40}, {40, 38}, {72, 31}},
                                                    {{45, 11}, {30, 15}, {47, 35}, {72, 10}},
                                                    {{25, 36}, {26, 40}, {45, 11}, {58, 35}},
                                                    {{32, 33}, {30, 25}, {37, 36}, {55, 11}}};
    for (const std::vector<glm::vec2>& points : cases) {
        ObstacleBuilder builder;
        builder.add_polyline(std::span{points}.first(3));
        const Obstacles fence = builder.build();
        FlowField field;
        field.rebuild(NavGrid{{{16, 16}, 5, 3}, {.radius = 3, .obstacles = fence}}, {8, 24});
        CollisionCircle agent{points.back(), 3};
        for (int step = 0; step < 200; ++step) agent.center = fence.move(agent, field.direction(agent.center)).center;
        EXPECT_EQ(field.distance(agent.center), 0) << points.front().x;
    }
}

TEST(FlowField, FromABlockedCellsEdgeItLeadsBackOutAndAGoalThereStillCounts) {
    FlowField field;
    field.rebuild(drawn({"....#", "#####", "#####", "#####", "....."}), {41, 5});
    const glm::vec2 direction = field.direction({15, 11});
    EXPECT_TRUE(direction.x > 0 && direction.y < -0.5F);
    EXPECT_EQ(field.distance({15, 11}), 20);
    EXPECT_EQ(field.direction({35, 5}), glm::vec2(1, 0));
    EXPECT_FALSE(field.distance({15, 25}) || field.distance({15, 45}));
    EXPECT_EQ(field.direction({15, 45}), glm::vec2(0, 0));
}

}  // namespace
}  // namespace navigation_test
