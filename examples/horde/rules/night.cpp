// How a night begins, and the order of its systems.

#include <utility>

#include "rules.hpp"

namespace horde {

Result<void> spawn_abbey(World& world, const Handle<TileMap>& map, const AssetGroup& prefabs) {
    // An object of class "brazier" becomes an instance of prefabs/brazier.scene.json.
    const Result<Entity> level = spawn_live_level(world, {.map = map, .y_sorted_layers = {"props", "things"}}, prefabs);
    if (!level) return level.error();
    const Entity start = world.query<Start, Transform>().first();
    if (!world.alive(start)) return Error{std::string{map.path()} + " needs an object of the class \"start\"."};

    world.spawn(AmbientLight{.color = {84, 92, 142}, .last_layer = glow_layer - 1});
    world.spawn(world.get<Transform>(start), Camera{.follow_seconds = 0.1F, .bounds = map->bounds()},
                CameraShake{.offset = {7, 7}});
    return {};
}

Result<void> begin_night(World& world, Night night, bool at_midnight) {
    night.hero = spawn_prefab(world, "hero", world.get<Transform>(world.query<Start, Transform>().first()));
    world.get<Camera>(main_camera(world)).follow = night.hero;
    Night& begun = world.set_resource(std::move(night));
    if (!playable(world)) return Error{"prefabs/hero.scene.json needs a Hero and an Animation."};
    if (!at_midnight) return {};

    begun.seconds = midnight_seconds;
    begun.level = 1 + 4 * static_cast<int>(upgrade_count);
    for (std::size_t taken = 0; taken < 4 * upgrade_count; ++taken) {
        take_upgrade(world, static_cast<Upgrade>(taken % upgrade_count));
    }
    survey_arena(world);
    scatter_horde(world);
    return {};
}

bool playable(const World& world) {
    const Night* night = world.find_resource<Night>();
    return night != nullptr && night->map.ready() && world.has<Hero, Transform, Sprite, Animation>(night->hero);
}

void survey_arena(World& world) {
    const Handle<TileMap>& map = world.get_resource<Night>().map;
    const bool is_new = world.find_resource<Arena>() == nullptr;
    Arena& arena = is_new ? world.set_resource(Arena{.walls = MapCollider{map}}) : world.get_resource<Arena>();
    if (arena.walls.update() || is_new) {  // Also when the map is saved in Tiled.
        arena.grid = map_nav_grid(*map, arena.walls.obstacles(), {.radius = enemy_radius});
        arena.hero_cell.reset();
        world.each([&](Camera& camera) { camera.bounds = map->bounds(); });
    }
    const std::optional<glm::ivec2> cell = arena.grid.nearest_open(hero_position(world));
    if (cell && cell != arena.hero_cell) arena.to_hero.rebuild(arena.grid, arena.grid.center_of(*cell));
    arena.hero_cell = cell;
}

void add_rules(Schedule& schedule) {
    const auto add = [&](const char* name, void (*rule)(World&)) {
        schedule.add(name, [rule](World& stepped) {
            if (playable(stepped)) rule(stepped);
        });
    };
    add("pass time", [](World& stepped) { stepped.get_resource<Night>().seconds += step_seconds(stepped); });
    add("survey arena", survey_arena);
    add("walk hero", walk_hero);
    add("raise enemies", raise_enemies);
    add("march enemies", march_enemies);
    add("fire bolts", fire_bolts);
    add("fly bolts", fly_bolts);
    add("circle wisps", circle_wisps);
    add("ring bell", ring_bell);
    add("bite hero", bite_hero);
    add("gather pickups", gather_pickups);
}

}  // namespace horde
