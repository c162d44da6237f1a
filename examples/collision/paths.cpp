// Finds a path round a wall, then leads a crowd round it by a flow field. Prints:
//
//   path: 8,8 24,56 56,56 72,8
//   12 of 12 got round the wall

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <optional>
#include <vector>

#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/collide/flow_field.hpp>
#include <kitloft/collide/path_finder.hpp>

int main() {
    kitloft::ObstacleBuilder builder;
    builder.add_box({32, -50, 16, 98});
    const kitloft::Obstacles obstacles = builder.build();
    const glm::vec2 player{72, 8};

    constexpr float radius = 3;
    const kitloft::CellGrid cells{.cell_size = {16, 16}, .columns = 6, .rows = 5};
    const kitloft::NavGrid nav{cells, {.radius = radius, .obstacles = obstacles}};

    kitloft::PathFinder finder;
    if (const std::optional<kitloft::GridPath> path = finder.find(nav, {8, 8}, player, {.smooth = true})) {
        std::cout << "path:";
        for (const glm::vec2 point : path->points) std::cout << ' ' << point.x << ',' << point.y;
    }

    std::vector<glm::vec2> enemies(12, {12, 12});
    std::vector<glm::vec2> motions(enemies.size());
    kitloft::CircleGrid crowd;
    kitloft::FlowField field;
    field.rebuild(nav, player);
    for (int step = 0; step < 300; ++step) {
        for (std::size_t i = 0; i < enemies.size(); ++i) motions[i] = field.direction(enemies[i]) * 0.8F;
        crowd.rebuild(enemies, radius);
        crowd.separate(motions);
        for (std::size_t i = 0; i < enemies.size(); ++i)
            enemies[i] = obstacles.move(kitloft::CollisionCircle{enemies[i], radius}, motions[i]).center;
    }

    std::vector<std::uint32_t> arrived;
    crowd.query(player, 24, arrived);
    std::cout << '\n' << arrived.size() << " of " << enemies.size() << " got round the wall\n";
}
