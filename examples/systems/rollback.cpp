// Rollback: play on with a guess at another player's input, then go back and replay with the real one. Prints:
//   guessed: 10
//   corrected: 4

#include <cstdio>
#include <string>

#include <kitloft/ecs.hpp>

struct Runner {
    int distance = 0;
};
struct Name {
    std::string text;
};

void step(kitloft::World& world, int input) {
    world.each([input](Runner& runner) { runner.distance += input; });
}

int main() {
    kitloft::World world;
    const kitloft::Entity rival = world.spawn(Runner{}, Name{"Ada"});

    world.snapshot_copies<Name>();
    kitloft::Snapshot confirmed;
    if (const auto taken = world.snapshot(confirmed); !taken) {
        std::puts(taken.error().message.c_str());
        return 1;
    }

    for (const int guess : {5, 5}) step(world, guess);
    std::printf("guessed: %d\n", world.get<Runner>(rival).distance);

    world.restore(confirmed);
    for (const int input : {5, -1}) step(world, input);
    std::printf("corrected: %d\n", world.get<Runner>(rival).distance);
}
