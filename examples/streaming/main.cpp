// Takes a coin and pushes a crate in one region, goes to another, and comes back to find them as they were left.

#include <iostream>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>
#include <kitloft/stream.hpp>

using namespace kitloft;

struct Coin {
    int worth = 1;
};

namespace {

void go_to(World& world, Assets& assets, Entity player, glm::vec2 place) {
    world.get<Transform>(player).position = place;
    while (!stream_progress(world, player).done()) {
        assets.update();
        update_streaming(world);
    }
}

void report(const World& world, const char* place, Entity crate) {
    std::cout << place << ": coins " << world.query<const Coin>().count();
    if (is_asleep(world, crate)) {
        std::cout << ", crate asleep\n";
    } else {
        const glm::vec2 position = world.get<Transform>(crate).position;
        std::cout << ", crate at " << position.x << ", " << position.y << '\n';
    }
}

}  // namespace

int main() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Coin>("Coin").field("worth", &Coin::worth);

    Assets assets;
    assets.mount(ASSETS_FOLDER);
    add_format_loaders(assets);
    add_scene_loader(assets, schema);

    World world;
    stream_world(world, assets, schema, "road.world");
    const Entity player = world.spawn(Transform{{40, 40}}, StreamAnchor{.radius = 100});

    go_to(world, assets, player, {40, 40});
    const Entity crate = find_streamed(world, "west.tmx", "2");
    world.add<KeepsId>(crate);
    report(world, "west", crate);

    world.despawn(find_streamed(world, "west.tmx", "1"));
    world.each([&](Transform& transform, const Hitbox& hitbox) {
        hitbox.place(transform, move_through_regions(world, hitbox.at(transform), {2, 3}).box);
    });

    go_to(world, assets, player, {600, 40});
    report(world, "east", crate);
    go_to(world, assets, player, {40, 40});
    report(world, "west", crate);
}
