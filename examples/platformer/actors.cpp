#include "actors.hpp"

namespace platformer {

Schema game_schema() {
    Schema schema;
    schema.component<Coin>("Coin").field("clink", &Coin::clink).field("points", &Coin::points);
    schema.component<Spring>("Spring").field("speed", &Spring::speed);
    schema.component<Checkpoint>("Checkpoint");
    schema.component<Goal>("Goal");
    schema.component<Fleeting>("Fleeting");
    schema.component<Beetle>("Beetle")
        .field("speed", &Beetle::speed)
        .field("range", &Beetle::range)
        .field("home_x", &Beetle::home_x)
        .field("direction", &Beetle::direction);
    schema.component<Body>("Body")
        .field("velocity", &Body::velocity)
        .field("solid", &Body::solid)
        .field("on_ground", &Body::on_ground);

    using enum Player::State;
    schema.enumeration<Player::State>({{"playing", playing}, {"hurt", hurt}, {"won", won}});
    schema.component<Player>("Player")
        .field("checkpoint", &Player::checkpoint)
        .field("state", &Player::state)
        .field("state_seconds", &Player::state_seconds)
        .field("coyote_seconds", &Player::coyote_seconds)
        .field("buffered_seconds", &Player::buffered_seconds)
        .field("safe_seconds", &Player::safe_seconds)
        .field("jumping", &Player::jumping);

    using enum Readout::Shows;
    schema.enumeration<Readout::Shows>({{"coins", coins}, {"score", score}, {"banner", banner}, {"notice", notice}});
    schema.component<Readout>("Readout").field("shows", &Readout::shows);

    schema.resource<Round>("Round")
        .field("map", &Round::map)
        .field("player", &Round::player)
        .field("chapter", &Round::chapter)
        .field("starting_score", &Round::starting_score)
        .field("score", &Round::score)
        .field("coins", &Round::coins)
        .field("coins_in_level", &Round::coins_in_level);
    return schema;
}

Result<Round> spawn_actors(World& world, const Handle<TileMap>& map, const AssetGroup& prefabs) {
    // An object of class "Coin" becomes a copy of prefabs/coin.scene.json. These add what depends on where it stands.
    Round round{.map = map};
    ObjectSpawners classes;
    classes["Player"] = [&](Entity fox, const MapObject& object) {
        if (auto* player = world.find<Player>(fox)) player->checkpoint = object.position;
        round.player = fox;
    };
    classes["Beetle"] = [&](Entity entity, const MapObject& object) {
        if (auto* beetle = world.find<Beetle>(entity)) beetle->home_x = object.position.x;
    };
    classes["Coin"] = [&](Entity coin, const MapObject& object) {
        // So that a glint runs along each line of them.
        if (auto* spin = world.find<Animation>(coin)) spin->seconds = (object.position.x + object.position.y) / 160;
        ++round.coins_in_level;
    };
    const Result<Entity> level = spawn_level(world, {.map = map}, prefabs, classes);
    if (!level) return level.error();
    return round;
}

bool playable(const World& world) {
    const Round* round = world.find_resource<Round>();
    if (round == nullptr || !round->map.ready()) return false;
    const Entity fox = round->player;
    return world.has<Player>(fox) && world.has<Body>(fox) && world.has<Hitbox>(fox) && world.has<Transform>(fox);
}

void spawn_effect(World& world, const char* tag, glm::vec2 position) {
    const Handle<Scene> prefab = world.get_resource<Assets>().load<Scene>("prefabs/effect.scene.json");
    const Entity effect = spawn_scene(world, prefab, Transform{position});
    if (auto* animation = world.find<Animation>(effect)) animation->play(tag);
}

}  // namespace platformer
