// An LDtk world: where its levels lie, a level's entities as prefabs, and its IntGrid as collision.
//
//   Cave is at 0, 0
//   Hall is at 64, 0
//   The chest holds 25 coins.
//   The box lands at y = 24, on stone.
//   A chest is added at x = 40.

#include <iostream>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media/map_world.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

namespace game {

using namespace kitloft;

struct Chest {
    int coins = 0;
};

Result<void> list_nearby(Assets& assets, const Rect& around_player) {
    const Handle<MapWorld> atlas = assets.load_now<MapWorld>("game.ldtk");
    if (!atlas.ready()) return *atlas.error();
    for (const WorldMap* near_map : atlas->maps_over(around_player)) {
        std::cout << near_map->name << " is at " << near_map->position.x << ", " << near_map->position.y << '\n';
        assets.load<TileMap>(near_map->path);
    }
    return {};
}

Result<void> spawn_once(const Handle<TileMap>& map, const AssetGroup& prefabs) {
    World world;
    ObjectSpawners classes;
    classes["Chest"] = [&](Entity entity, const MapObject& /*object*/) {
        std::cout << "The chest holds " << world.get<Chest>(entity).coins << " coins.\n";
    };
    const Result<Entity> level = spawn_level(world, {.map = map}, prefabs, classes);
    return level ? Result<void>{} : level.error();
}

void drop(const TileMap& map, const Rect& box) {
    const GridMove fall = move_through(map, box, {0, 100}, {.solid = "dirt,stone", .one_way = "ledge"});
    const IntGrid& ground = map.find_layer("Ground")->int_grid;
    const glm::ivec2 cell = map.cell_at({fall.box.x, fall.box.bottom()});
    if (const IntGridValue* below = ground.find_value(ground.at(cell.x, cell.y))) {
        std::cout << "The box lands at y = " << fall.box.y << ", on " << below->name << ".\n";
    }
}

Result<void> spawn_live(Assets& assets, const Handle<TileMap>& map, const AssetGroup& prefabs) {
    World world;
    world.on_event<MapObjectEvent>([&world](const MapObjectEvent& event) {
        if (event.kind != MapObjectEvent::Kind::added || !world.has<Chest>(event.entity)) return;
        std::cout << "A chest is added at x = " << event.object->position.x << ".\n";
    });
    const Result<Entity> level = spawn_live_level(world, {.map = map}, prefabs);
    if (!level) return level.error();

    // Once a frame.
    assets.update();
    update_scenes(world);
    return {};
}

Result<void> run() {
    Schema schema;
    schema.component<Chest>("Chest").field("coins", &Chest::coins);
    Assets assets{{.hot_reload = true}};
    assets.mount(ASSETS_FOLDER);
    add_format_loaders(assets);
    add_scene_loader(assets, schema);
    if (Result<void> listed = list_nearby(assets, {40, 0, 40, 40}); !listed) return listed;

    const Handle<TileMap> map = assets.load<TileMap>("game.ldtk#Cave");
    const AssetGroup prefabs = assets.load_folder<Scene>("prefabs");
    assets.wait();
    if (Result<void> spawned = spawn_once(map, prefabs); !spawned) return spawned;
    drop(*map, {20, 0, 8, 8});
    return spawn_live(assets, map, prefabs);
}

}  // namespace game

int main() {
    const kitloft::Result<void> done = game::run();
    if (!done) std::cerr << done.error().message << '\n';
    return done ? 0 : 1;
}
