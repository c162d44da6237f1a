#pragma once

#include <initializer_list>
#include <source_location>
#include <string_view>
#include <utility>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/assets/handle.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/save/scene_file.hpp>
#include <kitloft/scene/level.hpp>

namespace kitloft {

namespace detail {
void copy_scene(World& world, Entity root, Handle<Scene> scene, std::initializer_list<TypeId> given);
}

/// Spawns a copy of a scene and returns its root, which holds the scene. Fields that name the scene's entities name the
/// copy's. The root gets the `given` components, whole and for good, in place of the scene's own of those types.
///
/// All of the entities and their parents are in place before the first of the scene's components is added. An entity
/// gets Kitloft's components before yours. While the scene is loading or has failed there is only the root, which
/// `update_scenes` fills once it is ready.
template <class... Components>
Entity spawn_scene(World& world, Handle<Scene> scene, Components... given) {
    // The handle is taken by value, since it may be a field of a component that is about to move.
    const Entity root = world.spawn(std::move(given)...);
    detail::copy_scene(world, root, std::move(scene), {type_id<Components>()...});
    return root;
}

/// Brings every copy up to date with its file: call it once a step, or add it as a system. That includes copies from a
/// snapshot or a saved game, however old. With nothing to do, it costs one comparison a copy.
///
/// A field that changed in the file changes in the copy, unless it was overridden or the game has given it another
/// value. Components and entities come and go as they did in the file, but those that the game removed stay away.
void update_scenes(World& world);

/// The entity of a copy that has this id in the file; "cart/wheel" reaches into a placed prefab. `Entity{}` if there is
/// none, if it is gone, or if `root` is not the root of a copy. Constant time.
[[nodiscard]] Entity find_in_scene(const World& world, Entity root, std::string_view id);

/// The scene that `root` is a copy of, or an empty handle.
[[nodiscard]] Handle<Scene> scene_of(const World& world, Entity root);

/// As the other `spawn_level`, and an object whose class names one of the scenes in `prefabs` becomes a copy of it.
/// The class "Coin" names "prefabs/coin.scene.json", as does more of that path; letter case is ignored. A class that is
/// also in `spawners` has its function called once all the copies are whole.
///
/// The object gives the copy its position, and a tile object the fields of its `Sprite` that the prefab does not name.
/// Its properties are overrides: "Beetle.speed", "lamp/Sprite.tint", or "speed" alone for a field of the root.
///
/// Fails, leaving no entity behind, if the map or a prefab that it names is not ready, or a property does not fit.
[[nodiscard]] Result<Entity> spawn_level(World& world, Level level, const AssetGroup& prefabs,
                                         const ObjectSpawners& spawners = {},
                                         std::source_location where = std::source_location::current());

}  // namespace kitloft
