// The horde: how it rises, marches and falls.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <glm/geometric.hpp>

#include "rules.hpp"

namespace horde {
namespace {

constexpr float out_of_sight = 380;
constexpr float reach = 7;  ///< An enemy this near to the hero comes no nearer.
constexpr std::size_t most_pickups = 500;

void spawn_enemy(World& world, glm::vec2 position) {
    Night& night = world.get_resource<Night>();
    const float roll = night.random.fraction();
    const float lateness = std::min(night.seconds / midnight_seconds, 1.0F);
    const char* kind = roll < 0.004F && lateness == 1 ? "brute"
                       : roll < 0.16F * lateness      ? "skeleton"
                       : roll > 0.88F                 ? "bat"
                                                      : "shade";
    const Entity enemy = spawn_prefab(world, kind, {position});
    if (auto* walk = world.find<Animation>(enemy)) walk->seconds = night.random.fraction();  // Out of step.
}

void show_damage(World& world, glm::vec2 position, int damage) {
    // The more there are, the fewer hits get one, so that they can still be read.
    const auto shown = static_cast<std::uint32_t>(world.query<DamageNumber>().count());
    if (world.get_resource<Night>().random.below(1 + shown * shown / 16) != 0) return;
    const Entity number = world.spawn(DamageNumber{}, Transform{position},
                                      Text{.text = std::to_string(damage),
                                           .color = {255, 236, 170},
                                           .outline = {40, 24, 48},
                                           .origin = {0.5F, 1},
                                           .layer = glow_layer + 2});
    tween(world, number,
          {.field = &Transform::position, .to = {0, -14}, .seconds = 0.5F, .ease = Ease::out_cubic, .relative = true});
    tween(world, number, {.field = "Text.color.a", .to = 0, .seconds = 0.2F, .delay = 0.3F});
    tween(world, number, {.field = "Text.outline.a", .to = 0, .seconds = 0.2F, .delay = 0.3F, .despawn = true});
}

void banish(World& world, Entity enemy, glm::vec2 position) {
    Night& night = world.get_resource<Night>();
    const int experience = world.get<const Enemy>(enemy).experience;
    world.despawn(enemy);
    ++night.banished;
    burst(world, "banish", position + chest);
    play_sound(world, "die", {.volume = 0.5F, .pitch = night.random.between(0.85F, 1.2F), .position = position});

    if (night.random.chance(0.004F)) {
        spawn_prefab(world, "heart", {position});
    } else if (world.query<Pickup>().count() >= most_pickups) {
        night.experience += experience;
    } else if (auto* gem = world.find<Pickup>(spawn_prefab(world, "gem", {position}))) {
        gem->experience = experience;
    }
}

}  // namespace

void raise_enemies(World& world) {
    Night& night = world.get_resource<Night>();
    const float lateness = std::min(night.seconds / midnight_seconds, 1.0F);
    const int wanted = std::min(40 + static_cast<int>(most_enemies * lateness * lateness * lateness), most_enemies);
    const int missing = wanted - static_cast<int>(world.query<Enemy>().count());
    if (missing <= 0) return;

    const glm::vec2 hero = hero_position(world);
    std::vector<glm::vec2> graves;
    world.each([&](const Grave&, const Transform& at) {
        if (glm::distance(at.position, hero) > out_of_sight) graves.push_back(at.position);
    });
    for (int raised = 0; raised < std::min(missing, 24) && !graves.empty(); ++raised) {
        const glm::vec2 grave = graves[night.random.below(static_cast<std::uint32_t>(graves.size()))];
        spawn_enemy(world, grave + glm::vec2{night.random.between(-6, 6), night.random.between(-6, 6)});
    }
}

void scatter_horde(World& world) {
    const Arena& arena = world.get_resource<Arena>();
    Night& night = world.get_resource<Night>();
    const Rect area = night.map->bounds();
    const glm::vec2 hero = hero_position(world);
    for (int placed = 0, tries = 0; placed < most_enemies && tries < 10 * most_enemies; ++tries) {
        const glm::vec2 at{area.x + night.random.between(0, area.width), area.y + night.random.between(0, area.height)};
        if (glm::distance(at, hero) < 150 || !arena.to_hero.distance(at)) continue;
        if (arena.walls.obstacles().overlaps(CollisionCircle{at, enemy_radius})) continue;
        spawn_enemy(world, at);
        ++placed;
    }
}

void march_enemies(World& world) {
    Arena& arena = world.get_resource<Arena>();
    const glm::vec2 hero = hero_position(world);
    const float seconds = step_seconds(world);
    const auto enemies = world.query<Enemy, Transform, Sprite>();

    std::vector<glm::vec2> positions;
    std::vector<glm::vec2> motions;
    arena.enemies.clear();
    enemies.each([&](Entity entity, Enemy& enemy, const Transform& at, Sprite& sprite) {
        const float distance = glm::distance(at.position, hero);
        const glm::vec2 way = distance > 24      ? arena.to_hero.direction(at.position)
                              : distance > reach ? (hero - at.position) / distance
                                                 : glm::vec2{0, 0};
        if (way.x * way.x > 0.05F) sprite.flip_x = way.x < 0;
        arena.enemies.push_back(entity);
        positions.push_back(at.position);
        motions.push_back((way * enemy.speed + enemy.knockback) * seconds);
        enemy.knockback = glm::length(enemy.knockback) > 1 ? enemy.knockback * 0.88F : glm::vec2{0, 0};
    });

    arena.crowd.rebuild(positions, enemy_radius);
    arena.crowd.separate(motions);

    std::size_t index = 0;
    enemies.each([&](const Enemy&, Transform& at, Sprite& sprite) {
        at.position = arena.walls.obstacles().move(CollisionCircle{at.position, enemy_radius}, motions[index++]).center;
        sprite.depth = at.position.y;
    });
}

void hurt_enemy(World& world, Entity enemy, int damage, glm::vec2 knockback) {
    Enemy* hit = world.find<Enemy>(enemy);
    if (hit == nullptr) return;
    const glm::vec2 position = world.get<const Transform>(enemy).position;
    hit->health -= damage;
    hit->knockback = knockback / std::max(hit->weight, 1.0F);
    const bool falls = hit->health <= 0;

    show_damage(world, position + 2.0F * chest, damage);
    if (falls) {
        banish(world, enemy, position);
    } else {
        tween(world, enemy, {.field = &Sprite::flash, .from = Color{}, .to = Color{.a = 0}, .seconds = 0.2F});
        play_sound(world, "hit", {.volume = 0.5F, .position = position});
    }
}

}  // namespace horde
