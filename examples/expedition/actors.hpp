#pragma once

#include <cstdint>

#include <kitloft/app.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>
#include <kitloft/stream.hpp>

namespace expedition {

using namespace kitloft;

/// The player. Like every actor, it has its position at its feet.
struct Explorer {
    enum class Facing { down, up, side };

    float speed = 0;  ///< In pixels a second.
    Facing facing = Facing::down;
    int coins = 0;
    bool arriving = true;  ///< It stands still until the regions around it are awake.
};

/// Points at the dog.
struct Compass {
    Entity target{};  ///< Since this field is described, streaming keeps the id valid.
};

/// An animal, which walks and rests by turns. It carries its own random state, so that sleeps and is saved with it.
struct Wanderer {
    float speed = 0;
    std::uint32_t dice = 0;
    glm::vec2 heading{0, 0};
    int steps_left = 0;
};

struct Waystone {
    glm::vec2 leads_to{0, 0};
};

struct Coin {};
struct Crate {};
struct Dog {};

/// Names all of the above for prefabs, Tiled properties, regions' memories, saved games and the inspector.
Schema game_schema();

/// Returns the waystone within reach of `feet`, or null.
const Waystone* waystone_near(const World& world, glm::vec2 feet);

}  // namespace expedition
