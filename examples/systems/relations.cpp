// An inventory and targeting, with relations. Prints:
//   the archer carries 20 arrows
//   the archer carries 1 potion
//   the archer aims at the rat
//   the tower aims at the rat
//   2 aim at the rat
//   the archer looks for another target
//   the tower looks for another target
//   the archer aims at the troll
//   the tower aims at the troll
//   the archer looks for another target
//   left: tower troll potion

#include <algorithm>
#include <cstdio>

#include <kitloft/ecs.hpp>

using kitloft::Entity;

struct Name {
    const char* text = "";
};
struct Health {
    int points = 0;
};
struct Bow {};

struct CarriedBy {
    static constexpr auto targets = kitloft::Targets::one;
    static constexpr auto when_target_goes = kitloft::WhenTargetGoes::despawn;
    int count = 1;
};
struct AimsAt {
    static constexpr auto targets = kitloft::Targets::one;
};

namespace {

const char* name_of(const kitloft::World& world, Entity entity) {
    return world.get<Name>(entity).text;
}

void aim_at_the_weakest(kitloft::World& world) {
    const auto enemies = world.query<const Health>();
    if (enemies.empty()) return;
    const auto points = [&](Entity enemy) { return enemies.get<const Health>(enemy).points; };
    const Entity weakest = *std::ranges::min_element(enemies.entities(), {}, points);

    for (auto [shooter, name] : world.query<const Name>().with<Bow>().without_relation<AimsAt>()) {
        world.relate<AimsAt>(shooter, weakest);
        std::printf("the %s aims at the %s\n", name.text, name_of(world, weakest));
    }
}

}  // namespace

int main() {
    kitloft::World world;
    const Entity archer = world.spawn(Name{"archer"}, Bow{});
    const Entity tower = world.spawn(Name{"tower"}, Bow{});
    const Entity rat = world.spawn(Name{"rat"}, Health{2});
    world.spawn(Name{"troll"}, Health{30});

    const Entity potion = world.spawn(Name{"potion"});
    world.relate(world.spawn(Name{"arrows"}), archer, CarriedBy{20});
    world.relate(potion, archer, CarriedBy{1});
    for (const Entity item : world.sources<CarriedBy>(archer)) {
        const int count = world.find_relation<CarriedBy>(item, archer)->count;
        std::printf("the archer carries %d %s\n", count, name_of(world, item));
    }
    world.relate(potion, tower, CarriedBy{1});  // A new target replaces the old: this hands it over.

    const auto lose_target = [&](Entity shooter, Entity /*target*/) {
        std::printf("the %s looks for another target\n", name_of(world, shooter));
    };
    const kitloft::ScopedObserver watch{world, world.on_unrelate<AimsAt>(lose_target)};

    aim_at_the_weakest(world);
    std::printf("%zu aim at the rat\n", world.query<Bow>().with_relation<AimsAt>(rat).count());
    world.despawn(rat);  // No relation names it any more.
    aim_at_the_weakest(world);
    world.despawn(archer);  // Its arrows go too.

    std::printf("left:");
    for (auto [entity, name] : world.query<const Name>()) std::printf(" %s", name.text);
    std::puts("");
}
