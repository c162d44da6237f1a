#pragma once

#include <kitloft/app.hpp>
#include <kitloft/scene.hpp>

namespace platformer {

using namespace kitloft;

/// Falls, and is stopped by the map's tiles. Like every actor, it has its position at its feet.
struct Body {
    glm::vec2 velocity{0, 0};  ///< In pixels a second.
    bool solid = true;
    bool on_ground = false;
};

struct Player {
    enum class State { playing, hurt, won };

    glm::vec2 checkpoint{0, 0};
    State state = State::playing;
    float state_seconds = 0;
    float coyote_seconds = 0;    ///< Left in which to jump after running off a ledge.
    float buffered_seconds = 0;  ///< Left in which a press that came too early still jumps.
    float safe_seconds = 0;      ///< Left in which beetles do no harm.
    bool jumping = false;        ///< Rising from a jump that letting go would cut short.
};

struct Coin {
    Handle<AudioClip> clink;
};

/// Paces near its home, and turns at walls and edges.
struct Beetle {
    float home_x = 0;
    float direction = -1;
};

struct Spring {};
struct Checkpoint {};
struct Goal {};

/// Goes when its animation ends.
struct Fleeting {};

/// One attempt at a level: a resource of its world.
struct Round {
    Handle<TileMap> map{};
    Entity player{};
    int score = 0;
    int coins = 0;
    int coins_in_level = 0;
};

/// Spawns a map that has settled, and an actor for each of its objects.
Round spawn_actors(World& world, const Handle<TileMap>& map);

/// Plays one tag of the effects sheet, standing on `position`.
void spawn_effect(World& world, const char* tag, glm::vec2 position);

/// An actor's hitbox, where it now stands.
inline Rect box_of(const World& world, Entity actor) {
    return world.get<Hitbox>(actor).at(world.get<Transform>(actor));
}

}  // namespace platformer
