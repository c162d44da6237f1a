#pragma once

#include <cstddef>

#include <kitloft/app.hpp>
#include <kitloft/save.hpp>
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
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<AudioClip> clink;
    int points = 0;
};

/// Paces near its home, and turns at walls and edges.
struct Beetle {
    float speed = 0;
    float range = 0;
    float home_x = 0;
    float direction = -1;
};

struct Spring {
    float speed = 0;  ///< At which it throws the player up.
};

struct Checkpoint {};
struct Goal {};

/// Goes when its animation ends.
struct Fleeting {};

/// A `Text` that the game keeps up to date.
struct Readout {
    enum class Shows { coins, score, banner, notice };

    Shows shows = Shows::coins;
};

/// One attempt at a level: a resource of its world.
struct Round {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<TileMap> map{};
    Entity player{};
    std::size_t chapter = 0;
    int starting_score = 0;
    int score = 0;
    int coins = 0;
    int coins_in_level = 0;
};

/// Names all of the above for prefabs, Tiled properties, saved games and the inspector.
Schema game_schema();

/// Gives each actor what depends on where its object stands, also when a reload of the map adds or moves one.
void observe_actors(World& world);

/// Spawns a map that has settled, and an instance of a prefab for each of its objects.
Result<Round> spawn_actors(World& world, const Handle<TileMap>& map, const AssetGroup& prefabs);

/// Whether the round has all that the rules need, which an edit in the inspector or of a prefab can take away.
bool playable(const World& world);

/// Plays one tag of the effects sheet, standing on `position`.
void spawn_effect(World& world, const char* tag, glm::vec2 position);

/// An actor's hitbox, where it now stands.
inline Rect box_of(const World& world, Entity actor) {
    return world.get<Hitbox>(actor).at(world.get<Transform>(actor));
}

}  // namespace platformer
