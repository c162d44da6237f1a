// Entities and assets together, with no window: 200 coins share one picture.

#include <iostream>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>

struct Position {
    float x, y;
};
struct Coin {
    kitloft::Handle<kitloft::Image> picture;
};

int main() {
    kitloft::Assets assets({.budget_bytes = 64 << 20, .hot_reload = true});
    kitloft::add_format_loaders(assets);
    assets.mount(ASSETS_FOLDER);

    kitloft::World world;
    for (float x = 0; world.size() < 200; x += 16) {
        world.spawn(Position{x, 0}, Coin{assets.load<kitloft::Image>("sprites/coin.png")});  // read once
    }
    world.each([&](kitloft::Entity coin, const Position& at, const Coin&) {
        if (at.x < 160) world.despawn(coin);  // any change is safe inside a loop
    });
    assets.update();  // once a frame: finishes loads, swaps reloads in, frees what is over budget

    const kitloft::AssetStats stats = assets.stats();
    std::cout << world.size() << " coins are left; " << stats.misses << " miss and " << stats.hits << " hits.\n";
}
