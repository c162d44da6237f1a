#include <algorithm>
#include <cmath>

#include "game.hpp"

namespace platformer {
namespace {

// In pixels and seconds. A full jump is a little over three tiles high and five long.
constexpr float gravity = 900;
constexpr float fall_speed = 360;
constexpr float run_speed = 130;
constexpr float ground_acceleration = 1100;
constexpr float air_acceleration = 750;
constexpr float jump_speed = 325;
constexpr float stomp_speed = 270;
constexpr float grace_seconds = 0.1F;

void play_sound(World& world, const char* path) {
    world.get_resource<Audio>().play(world.get_resource<Assets>().load<AudioClip>(path));
}

/// Plays a tag from its start, even if it is the one that is playing.
void animate(World& world, Entity actor, const char* tag) {
    if (auto* animation = world.find<Animation>(actor))
        *animation = {.sheet = animation->sheet, .tag = tag, .speed = animation->speed};
}

void enter(Player& player, Player::State state) {
    player.state = state;
    player.state_seconds = 0;
}

/// Throws the player up with no help from the jump button.
void launch(Player& player, Body& body, float speed) {
    body.velocity.y = -speed;
    body.on_ground = false;
    player.coyote_seconds = 0;
    player.jumping = false;
}

void hurt(World& world, Player& player, Body& body) {
    enter(player, Player::State::hurt);
    body = {.solid = false};
    launch(player, body, jump_speed);
    play_sound(world, "sounds/hurt.wav");
}

/// Calls `fn(entity, player, player's body)` for each entity with a `Kind` that the player is touching.
template <class Kind, class Fn>
void each_touched(World& world, Fn fn) {
    if (!playable(world)) return;
    const Entity fox = world.get_resource<Round>().player;
    const Rect reach = box_of(world, fox);
    auto& player = world.get<Player>(fox);
    world.each([&](Entity entity, const Kind&, const Hitbox& hitbox, const Transform& transform) {
        if (player.state == Player::State::playing && overlaps(reach, hitbox.at(transform))) {
            fn(entity, player, world.get<Body>(fox));
        }
    });
}

void steer_player(World& world) {
    const Input& input = world.get_resource<Input>();
    const float dt = world.get_resource<Time>().step_seconds;
    world.each([&](Player& player, Body& body, Sprite& sprite, const Transform& transform) {
        const bool playing = player.state == Player::State::playing;
        const float run = playing ? input.axis("run") : 0;
        const float grip = (body.on_ground ? ground_acceleration : air_acceleration) * dt;
        body.velocity.x += std::clamp(run * run_speed - body.velocity.x, -grip, grip);
        if (run != 0) sprite.flip_x = run < 0;

        player.coyote_seconds = body.on_ground ? grace_seconds : player.coyote_seconds - dt;
        player.buffered_seconds = input.pressed("jump") ? grace_seconds : player.buffered_seconds - dt;
        if (playing && player.coyote_seconds > 0 && player.buffered_seconds > 0) {
            launch(player, body, jump_speed);
            player.buffered_seconds = 0;
            player.jumping = true;
            play_sound(world, "sounds/jump.wav");
            spawn_effect(world, "dust", transform.position);
        } else if (player.jumping && !input.held("jump")) {
            if (body.velocity.y < 0) body.velocity.y /= 2;
            player.jumping = false;
        }
    });
}

void steer_beetles(Query<Beetle, Body, Sprite, const Transform> beetles, Resource<const Round> round) {
    if (!round->map.ready()) return;
    beetles.each([&](Beetle& beetle, Body& body, Sprite& sprite, const Transform& transform) {
        const glm::vec2 nose = transform.position + glm::vec2{beetle.direction * 8, 0};
        const bool wall = overlaps_tiles(*round->map, {nose.x, nose.y - 4, 1, 1});
        const bool floor = overlaps_tiles(*round->map, {nose.x, nose.y + 4, 1, 1});
        const bool strayed = (nose.x - beetle.home_x) * beetle.direction > beetle.range;
        if (body.on_ground && (wall || !floor || strayed)) beetle.direction = -beetle.direction;
        body.velocity.x = beetle.direction * beetle.speed;
        sprite.flip_x = beetle.direction < 0;
    });
}

void move_bodies(World& world) {
    if (!playable(world)) return;
    const TileMap& map = *world.get_resource<Round>().map;
    const float dt = world.get_resource<Time>().step_seconds;
    world.each([&](Body& body, Transform& transform, const Hitbox& hitbox) {
        body.velocity.y = std::min(body.velocity.y + gravity * dt, fall_speed);
        if (!body.solid) {
            transform.position += body.velocity * dt;
            return;
        }
        GridMove move = move_through(map, hitbox.at(transform), body.velocity * dt);
        move.box.x = std::clamp(move.box.x, 0.0F, map.bounds().right() - move.box.width);
        hitbox.place(transform, move.box);
        if (move.hit_bottom && body.velocity.y > jump_speed / 2) spawn_effect(world, "dust", transform.position);
        if (move.hit_left || move.hit_right) body.velocity.x = 0;
        if (move.hit_top || move.hit_bottom) body.velocity.y = 0;
        body.on_ground = move.hit_bottom;
    });
}

void collect_coins(World& world) {
    auto& round = world.get_resource<Round>();
    each_touched<Coin>(world, [&](Entity coin, Player&, Body&) {
        // A run of coins plays a tune that suits the music, rather than one note.
        constexpr std::array pitches{1.0F, 9.0F / 8, 1.0F, 3.0F / 4, 2.0F / 3, 3.0F / 4};
        world.get_resource<Audio>().play(world.get<Coin>(coin).clink, {.pitch = pitches[round.coins % pitches.size()]});
        spawn_effect(world, "sparkle", world.get<Transform>(coin).position + glm::vec2{0, 4});
        round.coins += 1;
        round.score += world.get<Coin>(coin).points;
        world.despawn(coin);
    });
}

void meet_beetles(World& world) {
    each_touched<Beetle>(world, [&](Entity beetle, Player& player, Body& body) {
        if (body.velocity.y > 0) {
            world.remove<Beetle>(beetle);
            world.remove<Body>(beetle);
            world.add(beetle, Fleeting{});
            animate(world, beetle, "squashed");
            world.get_resource<Round>().score += 100;
            launch(player, body, stomp_speed);
            player.safe_seconds = grace_seconds;  // From a second beetle under the same feet.
            play_sound(world, "sounds/stomp.wav");
        } else if (player.safe_seconds <= 0) {
            hurt(world, player, body);
        }
    });
}

void touch_scenery(World& world) {
    each_touched<Spring>(world, [&](Entity spring, Player& player, Body& body) {
        if (body.velocity.y <= 0) return;
        launch(player, body, world.get<Spring>(spring).speed);
        animate(world, spring, "bounce");
        play_sound(world, "sounds/spring.wav");
    });
    each_touched<Checkpoint>(world, [&](Entity lantern, Player& player, Body&) {
        player.checkpoint = world.get<Transform>(lantern).position;
        world.remove<Checkpoint>(lantern);
        animate(world, lantern, "lit");
        play_sound(world, "sounds/lantern.ogg");
    });
    each_touched<Goal>(world, [&](Entity, Player& player, Body&) {
        enter(player, Player::State::won);
        play_sound(world, "sounds/win.ogg");
    });
}

void fall_and_return(World& world) {
    if (!playable(world)) return;
    const float bottom = world.get_resource<Round>().map->bounds().bottom();
    const float dt = world.get_resource<Time>().step_seconds;
    world.each([&](Entity fox, Player& player, Body& body, Transform& transform) {
        player.state_seconds += dt;
        player.safe_seconds -= dt;
        if (player.state == Player::State::playing && transform.position.y > bottom) hurt(world, player, body);
        if (player.state == Player::State::hurt && player.state_seconds > 1) {
            player = {.checkpoint = player.checkpoint, .safe_seconds = 1.5F};
            body = {};
            transform.position = player.checkpoint;
            skip_interpolation(world, fox);
        }
    });
}

const char* pose(const Player& player, const Body& body) {
    if (player.state == Player::State::hurt) return "hurt";
    if (!body.on_ground) return body.velocity.y < 0 ? "jump" : "fall";
    if (player.state == Player::State::won) return "cheer";
    return body.velocity.x != 0 ? "run" : "idle";
}

void show_player(Query<const Player, const Body, Animation, Sprite> players, Query<Camera> cameras,
                 Resource<const Round> round) {
    players.each([&](const Player& player, const Body& body, Animation& animation, Sprite& sprite) {
        animation.play(pose(player, body));
        const bool blinking = player.safe_seconds > grace_seconds && std::fmod(player.safe_seconds, 0.2F) < 0.1F;
        sprite.tint.a = blinking ? 90 : 255;
        cameras.each([&](Camera& camera) {
            // It looks where the player is going: ahead, and down in a long fall.
            camera.follow_offset = {body.velocity.x * 0.45F, body.velocity.y < fall_speed ? -16 : 64};
            // A reload may have resized the map.
            if (round->map.ready()) camera.bounds = round->map->bounds();
        });
    });
}

void sweep_up(World& world) {
    world.each([&](Entity entity, const Fleeting&, const Animation& animation) {
        if (animation.finished()) world.despawn(entity);
    });
}

}  // namespace

void add_rules(Schedule& schedule) {
    schedule.add("steer player", steer_player);
    schedule.add("steer beetles", steer_beetles);
    schedule.add("move bodies", move_bodies);
    schedule.add("collect coins", collect_coins);
    schedule.add("meet beetles", meet_beetles);
    schedule.add("touch scenery", touch_scenery);
    schedule.add("fall and return", fall_and_return);
    schedule.add("show player", show_player);
    schedule.add("sweep up", sweep_up);
}

}  // namespace platformer
