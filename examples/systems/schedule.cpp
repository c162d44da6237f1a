// Plain functions as systems, on every core. Prints:
//   score: 1000, rockets: 0

#include <cstdio>

#include <kitloft/ecs.hpp>

using kitloft::Commands;
using kitloft::Entity;
using kitloft::EventReader;
using kitloft::Query;
using kitloft::Resource;

struct Rocket {
    float height = 0;
    float speed = 0;
};
struct Burst {
    int points = 0;
};
struct Score {
    int points = 0;
};

void launch(Commands& commands) {
    for (int i = 0; i < 100; ++i) commands.spawn(Rocket{.speed = 10.0F + static_cast<float>(i)});
}

void fly(const Query<Rocket>& rockets) {
    rockets.each_parallel([](Commands& commands, Entity entity, Rocket& rocket) {
        rocket.height += rocket.speed;
        if (rocket.height < 100) return;
        commands.despawn(entity);
        commands.send(Burst{10});
    });
}

void keep_score(const EventReader<Burst>& bursts, Resource<Score> score) {
    bursts.each([&](const Burst& burst) { score->points += burst.points; });
}

bool sky_is_empty(const Query<const Rocket>& rockets) {
    return rockets.count() == 0;
}

int main() {
    kitloft::World world;
    world.set_resource(Score{});

    kitloft::Schedule schedule({.threads = 0});  // One per core.
    schedule.add_phase("input", {.before = "update"});
    schedule.add("launch", launch, {.phase = "input", .run_if = sky_is_empty});
    schedule.add("fly", fly);
    schedule.add("keep score", keep_score, {.after = {"fly"}});
    for (int frame = 0; frame < 10; ++frame) schedule.run(world);

    std::printf("score: %d, rockets: %zu\n", world.get_resource<Score>().points, world.size());
}
