#include <cmath>
#include <string>

#include <glm/geometric.hpp>

#include <kitloft/collide.hpp>

#include "game.hpp"

namespace expedition {
namespace {

/// Moves a crate out of the pusher's way, as far as walls and other crates allow.
void shove(World& world, Entity crate, const Rect& pusher) {
    const Hitbox& hitbox = world.get<const Hitbox>(crate);
    const Rect box = hitbox.at(world.get<const Transform>(crate));
    const Rect moved = move_through_regions(world, box, push_out(box, pusher)).box;
    bool blocked = false;
    world.each([&](Entity other, const Crate&, const Hitbox& its_hitbox, const Transform& transform) {
        blocked = blocked || (other != crate && overlaps(moved, its_hitbox.at(transform)));
    });
    if (!blocked) hitbox.place(world.get<Transform>(crate), moved);
}

void walk(World& world) {
    const glm::vec2 way = world.get_resource<Input>().direction("x", "y");
    const float seconds = world.get_resource<Time>().step_seconds;
    world.each(
        [&](Explorer& explorer, Transform& transform, const Hitbox& hitbox, Animation& animation, Sprite& sprite) {
            if (explorer.arriving) return;
            Rect box = move_through_regions(world, hitbox.at(transform), way * explorer.speed * seconds).box;
            world.each([&](Entity crate, const Crate&, const Hitbox& its_hitbox, const Transform& place) {
                if (!overlaps(box, its_hitbox.at(place))) return;
                shove(world, crate, box);
                box = move_through_regions(world, box, push_out(box, its_hitbox.at(place))).box;
            });
            hitbox.place(transform, box);

            using enum Explorer::Facing;
            const bool walking = way != glm::vec2{0, 0};
            if (walking) explorer.facing = std::abs(way.x) >= std::abs(way.y) ? side : way.y < 0 ? up : down;
            if (walking) sprite.flip_x = explorer.facing == side && way.x < 0;
            const char* facing = explorer.facing == side ? "side" : explorer.facing == up ? "up" : "down";
            animation.play(std::string{walking ? "walk " : "stand "} + facing);
        });
}

void collect_coins(World& world) {
    world.each([&](Explorer& explorer, const Hitbox& reach, const Transform& feet) {
        world.each([&](Entity coin, const Coin&, const Hitbox& hitbox, const Transform& transform) {
            if (!overlaps(reach.at(feet), hitbox.at(transform))) return;
            ++explorer.coins;
            world.despawn(coin);  // Its region remembers that it is gone.
        });
    });
}

void travel(World& world) {
    const bool asked = world.get_resource<Input>().pressed("travel");
    world.each([&](Entity entity, Explorer& explorer, Transform& transform) {
        const Waystone* stone = asked && !explorer.arriving ? waystone_near(world, transform.position) : nullptr;
        if (stone != nullptr) {
            transform.position = stone->leads_to;
            skip_interpolation(world, entity);
            explorer.arriving = true;
        } else if (explorer.arriving) {
            explorer.arriving = !stream_progress(world, entity).done();
        }
    });
}

void wander(World& world) {
    const float seconds = world.get_resource<Time>().step_seconds;
    world.each([&](Wanderer& animal, Transform& transform, const Hitbox& hitbox, Animation& animation, Sprite& sprite) {
        const auto roll = [&animal](std::uint32_t count) {
            animal.dice = animal.dice * 1664525U + 1013904223U;
            return static_cast<int>((animal.dice >> 16U) % count);
        };
        if (--animal.steps_left <= 0) {
            const glm::vec2 way{roll(2) * 4 - 2, roll(5) - 2};
            animal.heading = roll(5) < 3 ? glm::normalize(way) : glm::vec2{0, 0};
            animal.steps_left = 40 + roll(160);
        }
        const bool resting = animal.heading == glm::vec2{0, 0};
        animation.play(resting ? "stand" : "walk");
        if (resting) return;
        // Crossing into another region takes no code: the animal then belongs to that one.
        const GridMove move =
            move_through_regions(world, hitbox.at(transform), animal.heading * animal.speed * seconds);
        hitbox.place(transform, move.box);
        sprite.flip_x = animal.heading.x < 0;
        if (move.hit_left || move.hit_right) animal.heading = {0, 0};
    });
}

void track_dog(World& world) {
    world.each([&](Compass& compass) {
        if (!world.alive(compass.target)) compass.target = world.query<const Dog>().first();
    });
}

void sort_by_feet(Query<Sprite, const Transform, const Hitbox> actors) {
    actors.each([](Sprite& sprite, const Transform& transform, const Hitbox&) { sprite.depth = transform.position.y; });
}

}  // namespace

void add_rules(Schedule& schedule) {
    schedule.add("stream", update_streaming);
    schedule.add("travel", travel);
    schedule.add("walk", walk);
    schedule.add("collect coins", collect_coins);
    schedule.add("wander", wander);
    schedule.add("track dog", track_dog);
    schedule.add("sort by feet", sort_by_feet);
}

}  // namespace expedition
