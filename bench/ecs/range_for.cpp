// Range-for over a query, beside `each`.

#include <kitloft/ecs.hpp>

#include "work.hpp"

namespace bench {
namespace {

struct Slowed {
    static constexpr auto storage = kitloft::Storage::sparse;
    float factor;
};

void move_with_each(kitloft::World& world, float dt) {
    world.query<Position, const Velocity>().each([dt](Position& p, const Velocity& v) { advance(p, v, dt); });
}

void move_with_range_for(kitloft::World& world, float dt) {
    for (auto [entity, p, v] : world.query<Position, const Velocity>()) advance(p, v, dt);
}

void bounce(Position& p, Velocity& v, float dt) {
    advance(p, v, dt);
    if (p.x < 0 || p.x > 4096) {
        v.x = -v.x;
        escape(&p);
    }
}

void bounce_with_each(kitloft::World& world, float dt) {
    world.query<Position, Velocity>().each([dt](Position& p, Velocity& v) { bounce(p, v, dt); });
}

void bounce_with_range_for(kitloft::World& world, float dt) {
    for (auto [entity, p, v] : world.query<Position, Velocity>()) bounce(p, v, dt);
}

void slow_with_each(kitloft::World& world, float dt) {
    world.query<Position, const Velocity, const Slowed>().each(
        [dt](Position& p, const Velocity& v, const Slowed& slowed) { advance(p, v, dt * slowed.factor); });
}

void slow_with_range_for(kitloft::World& world, float dt) {
    for (auto [entity, p, v, slowed] : world.query<Position, const Velocity, const Slowed>())
        advance(p, v, dt * slowed.factor);
}

}  // namespace

Sample query_loop(std::size_t entities, LoopWork work, bool range_for) {
    kitloft::World world;
    for (const std::uint32_t i : shuffled(entities)) {
        const kitloft::Entity entity = world.spawn(start_of(i), Velocity{2, 4}, Health{1});
        if (i % 2 == 0) world.add(entity, Slowed{2});
    }
    auto* loop = range_for ? &move_with_range_for : &move_with_each;
    if (work == LoopWork::bounce) loop = range_for ? &bounce_with_range_for : &bounce_with_each;
    if (work == LoopWork::sparse) loop = range_for ? &slow_with_range_for : &slow_with_each;
    Sample sample{frame_seconds(entities, [&] { loop(world, time_step()); })};
    world.each([&sample](const Position& position) { sample.checksum += digest(position); });
    return sample;
}

}  // namespace bench
