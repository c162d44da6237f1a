#include "actors.hpp"

namespace platformer {

Round spawn_actors(World& world, const Handle<TileMap>& map) {
    Assets& assets = world.get_resource<Assets>();
    Round round{.map = map};

    // Each actor asks for its files by name. However many do, each file is read, decoded and uploaded once.
    const auto dress = [&](Entity actor, const char* sheet, const char* tag, float width, float height) {
        world.add(actor, Animation{.sheet = assets.load<SpriteSheet>(sheet), .tag = tag});
        world.add(actor, Hitbox{{-width / 2, -height, width, height}});
    };

    ObjectSpawners classes;
    classes["Player"] = [&](Entity fox, const MapObject& object) {
        dress(fox, "sprites/fox.json", "idle", 10, 20);
        world.add(fox, Player{.checkpoint = object.position});
        world.add(fox, Body{});
        round.player = fox;
    };
    classes["Coin"] = [&](Entity coin, const MapObject& object) {
        dress(coin, "sprites/coin.json", "spin", 14, 15);
        world.add(coin, Coin{assets.load<AudioClip>("sounds/coin.wav")});
        world.get<Animation>(coin).seconds =
            (object.position.x + object.position.y) / 160;  // So that a glint runs along each line of them.
        ++round.coins_in_level;
    };
    classes["Beetle"] = [&](Entity beetle, const MapObject& object) {
        dress(beetle, "sprites/beetle.json", "walk", 14, 11);
        world.add(beetle, Beetle{.home_x = object.position.x});
        world.add(beetle, Body{});
    };
    classes["Spring"] = [&](Entity spring, const MapObject&) {
        dress(spring, "sprites/mushroom.json", "rest", 16, 12);
        world.add(spring, Spring{});
    };
    classes["Checkpoint"] = [&](Entity lantern, const MapObject&) {
        dress(lantern, "sprites/lantern.json", "dark", 24, 80);
        world.add(lantern, Checkpoint{});
    };
    classes["Goal"] = [&](Entity flag, const MapObject&) {
        dress(flag, "sprites/flag.json", "wave", 4, 320);  // Too tall to jump over.
        world.add(flag, Goal{});
    };
    spawn_level(world, map, classes);
    return round;
}

void spawn_effect(World& world, const char* tag, glm::vec2 position) {
    const auto sheet = world.get_resource<Assets>().load<SpriteSheet>("sprites/effects.json");
    world.spawn(Fleeting{}, Transform{position}, Sprite{.origin = {0.5F, 1}}, Animation{.sheet = sheet, .tag = tag});
}

}  // namespace platformer
