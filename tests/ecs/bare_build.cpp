// Built, along with the library's own sources, without exceptions or RTTI. It exits with 0 if the results are right.

#include <string>

#include <kitloft/ecs.hpp>

namespace {

#if KITLOFT_EXCEPTIONS || defined(__cpp_rtti)
constexpr bool built_bare = false;
#else
constexpr bool built_bare = true;
#endif

struct Health {
    int points = 0;
};
struct Name {
    static constexpr auto storage = kitloft::Storage::sparse;
    static constexpr auto in_snapshots = kitloft::InSnapshots::copy;
    std::string text;
};

void wither(const kitloft::Query<Health>& living) {
    living.each_parallel([](kitloft::Commands& commands, kitloft::Entity entity, Health& health) {
        if (--health.points == 0) commands.despawn(entity);
    });
}

}  // namespace

int main() {
    kitloft::World world;
    int deaths = 0;
    world.on_remove<Health>([&deaths](kitloft::Entity) { ++deaths; });
    const kitloft::Entity oak = world.spawn(Health{1}, Name{"oak"});
    const bool linked = world.set_parent(world.spawn(Health{5}), oak);
    const kitloft::Result<kitloft::Snapshot> before = world.snapshot();

    kitloft::Schedule schedule({.threads = 2});
    schedule.add("wither", wither);
    schedule.run(world);
    world.restore(*before);
    return built_bare && linked && deaths == 2 && world.get<Name>(oak).text == "oak" ? 0 : 1;
}
