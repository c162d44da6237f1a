// Asks who keeps an image in memory, and finds the checkpoint that a level left behind.

#include <iostream>

#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

int main() {
    kitloft::Assets assets;
    kitloft::World world;
    const kitloft::Schema schema;

    const kitloft::HolderOptions before_level{.expected = kitloft::held_assets(assets)};

    kitloft::Handle<kitloft::Image> coin = assets.insert("coin.png", kitloft::placeholder_image(), 256);
    world.spawn(kitloft::EntityName{"coin"}, kitloft::Sprite{.image = coin});
    const kitloft::Result<kitloft::Snapshot> checkpoint = world.snapshot();

    std::cout << to_string(*kitloft::who_holds(coin.id(), assets, schema, {&world}));

    coin.reset();
    world.clear();
    std::cout << "Still held:\n" << to_string(kitloft::find_leaks(assets, schema, {&world}, before_level));
}
