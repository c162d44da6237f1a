// The lantern's weapons, which all work by themselves.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include <glm/geometric.hpp>

#include "rules.hpp"

namespace horde {
namespace {

constexpr float bolt_speed = 260;
constexpr float bolt_range = 200;

// Standard libraries differ in the last digit of these. Worked out in double and rounded to float, they nearly always
// agree, so a replay from another system holds.
glm::vec2 direction_of(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

float angle_of(glm::vec2 direction) {
    return static_cast<float>(std::atan2(double{direction.y}, double{direction.x}));
}

/// Hurts all enemies within `radius`, and knocks them away from the hero. Returns how many there were.
int strike(World& world, glm::vec2 center, float radius, int damage, float knockback) {
    const Arena& arena = world.get_resource<Arena>();
    Night& night = world.get_resource<Night>();
    const glm::vec2 hero = hero_position(world);
    const int least = damage * (4 + night.rank(Upgrade::power)) / 4;

    std::vector<std::uint32_t> found;
    arena.crowd.query(center, radius + enemy_radius, found);
    int struck = 0;
    for (const std::uint32_t index : found) {
        const auto* at = world.find<const Transform>(arena.enemies[index]);
        if (at == nullptr) continue;
        const glm::vec2 away = (at->position - hero) / (glm::distance(at->position, hero) + 0.01F);
        hurt_enemy(world, arena.enemies[index], least + static_cast<int>(night.random.below(4)), away * knockback);
        ++struck;
    }
    return struck;
}

/// Counts a weapon's time down. Returns true, and starts again, when it is ready.
bool recharged(const World& world, float& seconds_left, float period) {
    const auto haste = static_cast<float>(world.get_resource<Night>().rank(Upgrade::haste));
    seconds_left -= step_seconds(world) * (1 + 0.25F * haste);
    if (seconds_left > 0) return false;
    seconds_left = period;
    return true;
}

}  // namespace

void fire_bolts(World& world) {
    const Night& night = world.get_resource<Night>();
    const Arena& arena = world.get_resource<Arena>();
    const glm::vec2 hero = hero_position(world);
    const std::optional<std::uint32_t> nearest = arena.crowd.nearest(hero, bolt_range);
    if (!nearest || !recharged(world, world.get<Hero>(night.hero).bolt_seconds, 0.7F)) return;

    const float aim = angle_of(world.get<const Transform>(arena.enemies[*nearest]).position - hero);
    const int rank = night.rank(Upgrade::bolts);
    for (int side = -rank; side <= rank; ++side) {
        const float angle = aim + 0.2F * static_cast<float>(side);
        const Entity bolt = spawn_prefab(world, "bolt", {.position = hero + chest, .rotation = angle});
        world.add(bolt, Bolt{.velocity = direction_of(angle) * bolt_speed, .hits_left = 2 + rank});
    }
    play_sound(world, "shoot", {.volume = 0.5F});
}

void fly_bolts(World& world) {
    const Obstacles& walls = world.get_resource<Arena>().walls.obstacles();
    world.each([&](Entity entity, Bolt& bolt, Transform& at) {
        const glm::vec2 from = at.position - chest;
        const glm::vec2 to = from + bolt.velocity * step_seconds(world);
        at.position = to + chest;
        bolt.hits_left -= strike(world, to, 2, 10, 70);
        if (bolt.hits_left > 0 && !walls.cast_segment(from, to)) return;
        burst(world, "sparks", at.position);
        world.despawn(entity);
    });
}

void circle_wisps(World& world) {
    const Night& night = world.get_resource<Night>();
    const glm::vec2 hero = hero_position(world);
    const auto count = static_cast<double>(world.query<Wisp>().count());
    double angle = 2.6 * night.seconds;
    world.each([&](const Wisp&, Transform& at) {
        angle += 2 * std::numbers::pi / count;
        at.position = hero + chest + direction_of(angle) * 40.0F;
        strike(world, at.position - chest, 4, 4, 130);
    });
}

void ring_bell(World& world) {
    const Night& night = world.get_resource<Night>();
    const int rank = night.rank(Upgrade::bell);
    if (rank == 0 || !recharged(world, world.get<Hero>(night.hero).bell_seconds, 5)) return;

    const glm::vec2 hero = hero_position(world);
    const float radius = 48 + 14 * static_cast<float>(rank);
    strike(world, hero, radius, 9, 320);
    burst(world, "bell", hero + chest, {.scale = radius / 100});
    shake_camera(world, 0.5F);
    play_sound(world, "bell", {.priority = 1});
}

}  // namespace horde
