#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/collide/flow_field.hpp>
#include <kitloft/scene/map_obstacles.hpp>

#include "components.hpp"

namespace horde {

inline constexpr float enemy_radius = 4;
inline constexpr glm::vec2 chest{0, -7};  ///< From an actor's feet to where it is hit.

/// Where the walls and the enemies are. It is worked out from the world in each step, so it is not saved.
struct Arena {
    static constexpr auto in_snapshots = InSnapshots::skip;

    MapCollider walls{};
    NavGrid grid{};
    FlowField to_hero{};
    std::optional<glm::ivec2> hero_cell{};  ///< Which `to_hero` leads to.
    CircleGrid crowd{};
    std::vector<Entity> enemies{};  ///< By their index in `crowd`. Some may have died since.
};

/// Spawns the abbey, with its braziers and graves, the darkness and a camera.
Result<void> spawn_abbey(World& world, const Handle<TileMap>& map, const AssetGroup& prefabs);

/// Spawns the hero in the abbey. At midnight, the whole horde is there already, and the hero is armed for it.
Result<void> begin_night(World& world, Night night, bool at_midnight);

/// Whether the world has all that the rules need, which an edit in the inspector or of a prefab can take away.
bool playable(const World& world);

/// Adds the systems of a world in which a night has begun, or has been loaded.
void add_rules(Schedule& schedule);

/// Returns up to three upgrades that can still be taken.
std::vector<Upgrade> draw_upgrades(Night& night);
void take_upgrade(World& world, Upgrade upgrade);

// The systems, in their order.
void survey_arena(World& world);
void walk_hero(World& world);
void raise_enemies(World& world);
void march_enemies(World& world);
void fire_bolts(World& world);
void fly_bolts(World& world);
void circle_wisps(World& world);
void ring_bell(World& world);
void bite_hero(World& world);
void gather_pickups(World& world);

/// Fills the open ground with the whole horde, but for a clearing around the hero.
void scatter_horde(World& world);

/// Flashes the enemy, shows the number and knocks it back; or banishes it. Does nothing if it is gone.
void hurt_enemy(World& world, Entity enemy, int damage, glm::vec2 knockback);

// Shorthands for the systems.

inline float step_seconds(const World& world) {
    return world.get_resource<Time>().step_seconds;
}

inline glm::vec2 hero_position(const World& world) {
    return world.get<Transform>(world.get_resource<Night>().hero).position;
}

inline Entity spawn_prefab(World& world, const std::string& name, const Transform& place) {
    return spawn_scene(world, world.get_resource<Assets>().load<Scene>("prefabs/" + name + ".scene.json"), place);
}

inline void burst(World& world, const std::string& name, glm::vec2 position, const BurstOptions& options = {}) {
    const auto effect = world.get_resource<Assets>().load<ParticleEffect>("effects/" + name + ".particles.json");
    burst_particles(world, effect, position, options);
}

inline void play_sound(World& world, const std::string& name, const PlayOptions& options = {}) {
    world.get_resource<Audio>().play(world.get_resource<Assets>().load<AudioClip>("sounds/" + name + ".wav"), options);
}

}  // namespace horde
