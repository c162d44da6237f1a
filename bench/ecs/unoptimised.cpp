// Compiled without optimisation. Its types are its own, so the linker cannot swap in optimised template code.

#include <kitloft/ecs.hpp>

#include "work.hpp"

namespace bench {
namespace {

struct Place {
    float x, y;
};
struct Speed {
    float x, y;
};

}  // namespace

Sample our_move_unoptimised(std::size_t entities) {
    kitloft::World world;
    std::vector<kitloft::Entity> ids(entities);
    world.spawn_many(ids, Place{1, 1}, Speed{2, 4});
    Sample sample{frame_seconds(entities, [&world] {
        const float dt = time_step();
        world.each([&](Place& p, const Speed& v) {
            p.x += v.x * dt;
            p.y += v.y * dt;
        });
    })};
    world.each([&sample](const Place& p) { sample.checksum += digest({p.x, p.y}); });
    return sample;
}

Sample array_move_unoptimised(std::size_t entities) {
    std::vector<Place> places(entities, {1, 1});
    const std::vector<Speed> speeds(entities, {2, 4});
    Sample sample{frame_seconds(entities, [&] {
        const float dt = time_step();
        const std::size_t count = entities;
        Place* p = places.data();
        const Speed* v = speeds.data();
        for (std::size_t i = 0; i < count; ++i) {
            p[i].x += v[i].x * dt;
            p[i].y += v[i].y * dt;
        }
    })};
    for (const Place& p : places) sample.checksum += digest({p.x, p.y});
    return sample;
}

}  // namespace bench
