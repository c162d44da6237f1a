#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <kitloft/collide/broad_phase.hpp>
#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/collide/flow_field.hpp>
#include <kitloft/collide/obstacles.hpp>
#include <kitloft/collide/path_finder.hpp>

#include "rows.hpp"
#include "support/compare.hpp"

namespace {

using Points = std::vector<glm::vec2>;

constexpr int town_cells = 128;
constexpr float town_side = 16 * town_cells;
constexpr float enemy_radius = 4;
constexpr std::size_t enemy_count = 20'000;

/// Walls of tiles with a bevelled end, and round trees.
kitloft::Obstacles town() {
    std::mt19937 random{1};
    const auto place = [&] { return 16.F * glm::vec2{random() % town_cells, random() % town_cells}; };
    kitloft::ObstacleBuilder builder;
    for (int wall = 0; wall < 100; ++wall) {
        glm::vec2 at = place();
        for (int tile = 0; tile < 8; ++tile, at[wall % 2] += 16) builder.add_box({at.x, at.y, 16, 16});
        builder.add_polygon(Points{at, at + glm::vec2{16, 0}, at + glm::vec2{0, 16}});
    }
    for (int tree = 0; tree < 200; ++tree) {
        const glm::vec2 at = place();
        builder.add_ellipse({at.x, at.y, 14, 10});
    }
    return builder.build();
}

/// In a square in the middle of the town, and clear of its obstacles.
Points scattered(const kitloft::Obstacles& obstacles, float side) {
    std::mt19937 random{2};
    std::uniform_real_distribution across{(town_side - side) / 2, (town_side + side) / 2};
    Points centers;
    while (centers.size() < enemy_count) {
        const glm::vec2 center{across(random), across(random)};
        if (!obstacles.overlaps(kitloft::CollisionCircle{center, enemy_radius})) centers.push_back(center);
    }
    return centers;
}

void report_best(const std::string& title, const std::function<void()>& work) {
    if (!bench::selected(title)) return;
    double best = 1e9;
    for (int pass = 0; pass < 15; ++pass) best = std::min(best, bench::seconds(work));
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.3f ms", best * 1e3);
    bench::report(title, text.data());
}

void crowd_rows(const std::string& name, const Points& centers) {
    kitloft::CircleGrid grid;
    Points motions;
    report_best("separate 20,000 circles, " + name, [&] {
        motions.assign(centers.size(), {1, 0});
        grid.rebuild(centers, enemy_radius);
        grid.separate(motions);
    });
    grid.rebuild(centers, enemy_radius);
    std::vector<std::uint32_t> found;
    report_best("100 radius and 100 nearest queries, " + name, [&] {
        for (std::size_t i = 0; i < 100; ++i) {
            grid.query(centers[i] + 9.F, 16, found);
            found.push_back(grid.nearest(centers[i] + 9.F).value_or(0));
        }
    });
    kitloft::BroadPhase phase;
    std::vector<kitloft::Rect> boxes;
    boxes.reserve(centers.size());
    for (const glm::vec2 center : centers) boxes.push_back({center.x, center.y, 2 * enemy_radius, 2 * enemy_radius});
    report_best("broad phase pairs of those 20,000, " + name, [&] {
        phase.rebuild(boxes);
        found.assign(1, static_cast<std::uint32_t>(phase.pairs().size()));
    });
}

}  // namespace

void horde_rows() {
    kitloft::Obstacles obstacles = town();
    report_best("build obstacles: 900 tiles, 200 ellipses", [&] { obstacles = town(); });
    const auto make_nav = [&] {
        return kitloft::NavGrid{{{16, 16}, town_cells, town_cells}, {.radius = enemy_radius, .obstacles = obstacles}};
    };
    kitloft::NavGrid nav = make_nav();
    report_best("build a 128 x 128 navigation grid", [&] { nav = make_nav(); });

    const Points centers = scattered(obstacles, town_side);
    kitloft::FlowField field;
    field.rebuild(nav, centers[0]);
    report_best("rebuild a 128 x 128 flow field", [&] { field.rebuild(nav, centers[0]); });
    Points motions(centers.size());
    const auto steer = [&] {
        for (std::size_t i = 0; i < centers.size(); ++i) motions[i] = field.direction(centers[i]);
    };
    steer();
    report_best("20,000 directions from a flow field", steer);
    Points ends(centers.size());
    report_best("move 20,000 circles among obstacles", [&] {
        for (std::size_t i = 0; i < centers.size(); ++i)
            ends[i] = obstacles.move(kitloft::CollisionCircle{centers[i], enemy_radius}, motions[i]).center;
    });
    std::size_t found = 0;
    report_best("1,000 rays between random points", [&] {
        for (std::size_t i = 0; i < 1000; ++i) found += obstacles.cast_segment(centers[i], centers[i + 1]) ? 1 : 0;
    });
    kitloft::PathFinder finder;
    report_best("100 smoothed paths between random points", [&] {
        for (std::size_t i = 0; i < 100; ++i)
            found += finder.find(nav, centers[i], centers[i + 1], {.smooth = true}) ? 1 : 0;
    });

    crowd_rows("spread out", centers);
    crowd_rows("shoulder to shoulder", scattered({}, 1000));
    crowd_rows("25 deep", scattered({}, 200));
}
