// Drops a ball among a map's obstacles, which follow the file as it is edited. Prints:
//
//   the ball rests on the ground, in an open cell

#include <iostream>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene/map_obstacles.hpp>

using namespace kitloft;

int main() {
    Assets assets;
    add_format_loaders(assets);
    assets.mount(ASSETS_FOLDER);
    const Handle<TileMap> map = assets.load_now<TileMap>("levels/title.tmx");
    if (!map.ready()) return 1;

    MapCollider collider{map};
    NavGrid nav = map_nav_grid(*map, collider.obstacles(), {.radius = 5});
    CollisionCircle ball{{100, 20}, 5};
    for (int step = 0; step < 100; ++step) {
        assets.update();
        if (collider.update()) nav = map_nav_grid(*map, collider.obstacles(), {.radius = 5});
        ball.center = collider.obstacles().move(ball, {0, 4}).center;
    }

    std::cout << "the ball " << (collider.obstacles().move(ball, {0, 1}).hit_bottom ? "rests on the ground" : "falls")
              << (nav.is_open(nav.cell_at(ball.center)) ? ", in an open cell\n" : ", in a closed cell\n");
}
