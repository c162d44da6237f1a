// Walks a box up a slope, slides a ball along a wall, and checks a line of sight. Prints:
//
//   the hero is at 40, 8, on the ground
//   the ball slid to 60, -10
//   the hill hides the door

#include <array>
#include <iostream>

#include <kitloft/collide/obstacles.hpp>

int main() {
    kitloft::ObstacleBuilder builder;
    builder.add_box({0, 32, 64, 16});
    builder.add_polygon(std::array<glm::vec2, 3>{{{32, 32}, {64, 0}, {64, 32}}});
    builder.add_polyline(std::array<glm::vec2, 2>{{{64, 0}, {64, -40}}});
    const kitloft::Obstacles obstacles = builder.build();

    const kitloft::SlideResult hero = obstacles.move(kitloft::Rect{10, 24, 8, 8}, {30, 1}, {.platformer = true});
    const kitloft::SlideResult ball = obstacles.move(kitloft::CollisionCircle{{50, -20}, 4}, {40, 10});
    const bool hidden = obstacles.cast_segment({10, 20}, {90, 20}).has_value();

    std::cout << "the hero is at " << hero.box.x << ", " << hero.box.y
              << (hero.hit_bottom ? ", on the ground\n" : "\n");
    std::cout << "the ball slid to " << ball.center.x << ", " << ball.center.y << '\n';
    std::cout << (hidden ? "the hill hides the door\n" : "the door is in sight\n");
}
