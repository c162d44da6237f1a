// Entities, components, loops, observers and parents. Prints:
//   collected coin 3v1
//   coins left: 1
//   moved to 25, 0
//   entities left: 1

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <kitloft/ecs.hpp>

struct Position {
    static constexpr auto changes = kitloft::Changes::per_entity;
    float x = 0, y = 0;
};
struct Velocity {
    using required = kitloft::Requires<Position>;
    float x = 0, y = 0;
};
struct Stunned {
    static constexpr auto storage = kitloft::Storage::sparse;
    int frames = 0;
};
struct Coin {};

// The same for a type from someone else's header.
template <>
struct kitloft::ComponentTraits<std::div_t> {
    static constexpr auto storage = kitloft::Storage::sparse;
};

int main() {
    kitloft::World world;
    const kitloft::Entity player = world.spawn(Position{0, 0}, Velocity{50, 0});
    const kitloft::Entity hat = world.spawn(Position{0, -8});
    world.spawn(Position{25, 0}, Coin{});
    world.spawn(Position{90, 0}, Coin{});

    const float dt = 0.25F;
    world.each([&](Position& p, const Velocity& v) { p.x += v.x * dt; });

    const auto moved = world.query<const Position>().changed<Position>();
    moved.each([](const Position&) {});  // The first loop visits all.

    const auto moving = world.query<Position, const Velocity>().without<Stunned>();
    moving.each([&](auto& p, auto& v) { p.x += v.x * dt; });

    for (auto [entity, p, v] : moving) {
        if (v.x == 0) break;
        if (p.x > 100) world.add(entity, Stunned{60});
    }

    const kitloft::ObserverId observer = world.on_remove<Coin>(
        [](kitloft::Entity coin) { std::printf("collected coin %s\n", to_string(coin).c_str()); });

    const Position at = world.get<const Position>(player);
    world.each([&](kitloft::Entity coin, const Coin&, const Position& p) {
        if (std::abs(p.x - at.x) < 1) world.despawn(coin);
    });
    std::printf("coins left: %zu\n", world.query<Coin>().count());
    world.cancel(observer);

    moved.each([](const Position& p) { std::printf("moved to %g, %g\n", p.x, p.y); });

    if (const auto linked = world.set_parent(hat, player); !linked) std::puts(linked.error().message.c_str());
    world.despawn(player);  // The hat goes too.
    std::printf("entities left: %zu\n", world.size());
}
