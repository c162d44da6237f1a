// The hero: walking, being bitten, gathering and growing.

#include <algorithm>

#include <glm/geometric.hpp>

#include "rules.hpp"

namespace horde {

void walk_hero(World& world) {
    const Night& night = world.get_resource<Night>();
    const Obstacles& walls = world.get_resource<Arena>().walls.obstacles();
    auto [hero, at, sprite, animation] = world.get<Hero, Transform, Sprite, Animation>(night.hero);

    const Input& input = world.get_resource<Input>();
    const glm::vec2 to_pointer = input.mouse().world - at.position;
    const bool led = input.held("lead") && glm::length(to_pointer) > 4;
    const glm::vec2 way = led ? glm::normalize(to_pointer) : input.direction("x", "y");
    const float speed = hero.speed * (1 + 0.1F * static_cast<float>(night.rank(Upgrade::boots)));
    at.position = walls.move(CollisionCircle{at.position, 5}, way * speed * step_seconds(world)).center;
    sprite.depth = at.position.y;
    if (way.x != 0) sprite.flip_x = way.x < 0;
    animation.play(way == glm::vec2{0, 0} ? "idle" : "walk");
}

void bite_hero(World& world) {
    const Arena& arena = world.get_resource<Arena>();
    const Entity entity = world.get_resource<Night>().hero;
    Hero& hero = world.get<Hero>(entity);
    hero.safe_seconds = std::max(hero.safe_seconds - step_seconds(world), 0.0F);
    const std::optional<std::uint32_t> nearest = arena.crowd.nearest(hero_position(world), 9);
    const auto* biter = nearest ? world.find<const Enemy>(arena.enemies[*nearest]) : nullptr;
    if (biter == nullptr || hero.safe_seconds > 0) return;

    hero.health = std::max(hero.health - biter->bite, 0);
    hero.safe_seconds = 0.5F;
    tween(world, entity,
          {.field = &Sprite::flash, .from = Color{255, 60, 60}, .to = Color{255, 60, 60, 0}, .seconds = 0.4F});
    shake_camera(world, 0.7F);
    play_sound(world, "hurt", {.priority = 1});
    world.get_resource<Input>().rumble({.seconds = 0.15F});
}

void gather_pickups(World& world) {
    Night& night = world.get_resource<Night>();
    Hero& hero = world.get<Hero>(night.hero);
    const glm::vec2 feet = hero_position(world);
    const float pull = 36 + 22 * static_cast<float>(night.rank(Upgrade::magnet));
    const float seconds = step_seconds(world);

    world.each([&](Entity entity, Pickup& pickup, Transform& at) {
        const float distance = glm::distance(at.position, feet);
        if (distance > pull && pickup.speed == 0) return;
        pickup.speed += 500 * seconds;
        if (distance > 4 + pickup.speed * seconds) {
            at.position += (feet - at.position) / distance * pickup.speed * seconds;
            return;
        }
        night.experience += pickup.experience;
        hero.health = std::min(hero.health + pickup.health, hero.most_health);
        play_sound(world, pickup.health > 0 ? "heal" : "gem",
                   {.volume = 0.4F, .pitch = night.random.between(1, 1.25F)});
        world.despawn(entity);
    });
}

std::vector<Upgrade> draw_upgrades(Night& night) {
    std::vector<Upgrade> open;
    for (std::size_t index = 0; index < upgrade_count; ++index) {
        if (night.ranks.at(index) < top_rank) open.push_back(static_cast<Upgrade>(index));
    }
    while (open.size() > 3) open.erase(open.begin() + night.random.below(static_cast<std::uint32_t>(open.size())));
    return open;
}

void take_upgrade(World& world, Upgrade upgrade) {
    Night& night = world.get_resource<Night>();
    ++night.ranks.at(static_cast<std::size_t>(upgrade));
    if (upgrade == Upgrade::wisps) {
        for (int added = 0; added < 2; ++added) spawn_prefab(world, "wisp", {hero_position(world) + chest});
    } else if (upgrade == Upgrade::heart) {
        Hero& hero = world.get<Hero>(night.hero);
        hero.most_health += 25;
        hero.health = hero.most_health;
    }
}

}  // namespace horde
