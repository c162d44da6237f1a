#pragma once

#include <array>
#include <cstddef>
#include <string>

#include <kitloft/app.hpp>
#include <kitloft/core/random.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

namespace horde {

using namespace kitloft;

inline constexpr int most_enemies = 20'000;
inline constexpr float night_seconds = 300;
inline constexpr float midnight_seconds = 200;  ///< When the horde is at its largest.
inline constexpr int glow_layer = 10;           ///< This layer and those above it are not darkened.

/// Like every actor, it has its position at its feet.
struct Hero {
    float speed = 0;  ///< In pixels a second.
    int health = 0;
    int most_health = 0;
    float safe_seconds = 0;  ///< Left in which bites do no harm.
    float bolt_seconds = 0;  ///< Until the next volley.
    float bell_seconds = 0;
};

struct Enemy {
    float speed = 0;
    int health = 0;
    int bite = 0;
    int experience = 0;
    float weight = 1;           ///< Divides the knockback of a hit.
    glm::vec2 knockback{0, 0};  ///< In pixels a second.
};

struct Bolt {
    glm::vec2 velocity{0, 0};
    int hits_left = 0;
};

/// A flame that circles the hero.
struct Wisp {};

struct Pickup {
    int experience = 0;
    int health = 0;
    float speed = 0;  ///< Above 0 once it flies to the hero.
};

struct Start {};
struct Grave {};
struct Brazier {};
struct DamageNumber {};

enum class Upgrade { bolts, haste, power, wisps, bell, boots, heart, magnet };
inline constexpr std::size_t upgrade_count = 8;
inline constexpr int top_rank = 6;

/// One attempt to last until dawn: a resource of its world.
struct Night {
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string name{};  ///< The player's.
    Handle<TileMap> map{};
    Entity hero{};
    SeededRandom random{};
    float seconds = 0;
    int level = 1;
    int experience = 0;  ///< Towards the next level.
    int banished = 0;
    std::array<int, upgrade_count> ranks{};

    [[nodiscard]] int rank(Upgrade upgrade) const { return ranks.at(static_cast<std::size_t>(upgrade)); }
    [[nodiscard]] int experience_needed() const { return 4 + level * level * (level + 4) / 3; }
};

/// Names all of the above for prefabs, Tiled properties, tweens, saved games and the inspector.
Schema game_schema();

}  // namespace horde
