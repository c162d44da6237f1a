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

void observe_actors(World& world) {
    world.on_event<MapObjectEvent>([&world](const MapObjectEvent& event) {
        using enum MapObjectEvent::Kind;
        Round* round = world.find_resource<Round>();
        if (round != nullptr && event.kind != edited && world.has<Coin>(event.entity)) {
            round->coins_in_level += event.kind == added ? 1 : -1;
        }
        if (event.kind == removed) return;
        const glm::vec2 position = event.object->position;
        if (auto* beetle = world.find<Beetle>(event.entity)) beetle->home_x = position.x;
        if (event.kind == edited) return;
        if (auto* player = world.find<Player>(event.entity)) player->checkpoint = position;
        // So that a glint runs along each line of coins.
        auto* spin = world.has<Coin>(event.entity) ? world.find<Animation>(event.entity) : nullptr;
        if (spin != nullptr) spin->seconds = (position.x + position.y) / 160;
    });
}

Result<Round> spawn_actors(World& world, const Handle<TileMap>& map, const AssetGroup& prefabs) {
    // An object of class "Coin" becomes an instance of prefabs/coin.scene.json.
    const Result<Entity> level = spawn_live_level(world, {.map = map}, prefabs);
    if (!level) return level.error();
    return Round{.map = map,
                 .player = world.query<Player>().first(),
                 .coins_in_level = static_cast<int>(world.query<Coin>().include_disabled().count())};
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
