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
void instantiate_scene(World& world, Entity root, Handle<Scene> scene, std::initializer_list<TypeId> given);
}

/// Instantiates a scene and returns the instance's root, which holds a handle to the scene. Fields that refer to the
/// scene's entities refer to the instance's. Each `given` component replaces the root's component of that type, and hot
/// reload never changes it.
///
/// All of the entities and parent links exist before the first of the scene's components is added. An entity gets
/// Kitloft's components before yours, and relations come last. If the scene is still loading or has failed, only the
/// root is spawned, and `update_scenes` adds the rest once it is ready.
template <class... Components>
Entity spawn_scene(World& world, Handle<Scene> scene, Components... given) {
    // The handle is taken by value, since it may be a field of a component that is about to move.
    const Entity root = world.spawn(std::move(given)...);
    detail::instantiate_scene(world, root, std::move(scene), {type_id<Components>()...});
    return root;
}

/// Applies hot reloads (live reloads) of scene files to their instances, including instances that came from a snapshot
/// or a saved game. Call it once a step, or add it as a system. With nothing to do, it costs one comparison an
/// instance.
///
/// A field that changed in the file changes in the instance, unless it was overridden or the game has given it another
/// value. Components, relations and entities are added and removed as they were in the file, but those that the game
/// removed are not added again. Only entities that the scene made are despawned: any that the game attached to one go
/// to the nearest ancestor that is left, and keep their place in the world. Disabled instances are updated too.
///
/// It then does the same for the `LiveObjects` of levels.
void update_scenes(World& world);

/// Returns the instance's entity that has this id in the file; "cart/wheel" reaches into a nested prefab. Returns
/// `Entity{}` if there is none, if it was despawned, or if `root` is not the root of an instance. Takes constant time,
/// except between a load or hot reload and the next `update_scenes`, when it is linear in the scene's size.
[[nodiscard]] Entity find_in_scene(const World& world, Entity root, std::string_view id);

/// Returns the scene that `root` is an instance of, or an empty handle.
[[nodiscard]] Handle<Scene> scene_of(const World& world, Entity root);

/// As the other `spawn_level`, and an object whose class names one of the scenes in `prefabs` becomes an instance of
/// it. The class "Coin" names "prefabs/coin.scene.json", and so does "prefabs/coin"; letter case is ignored. A class
/// that is also in `spawners` has its function called once all the instances are complete.
///
/// The object gives the instance its position. A tile object also gives it each `Sprite` field that the prefab does not
/// set. Its properties are overrides: "Beetle.speed", "lamp/Sprite.tint", or "speed" alone for a field of the root.
/// An object property that is named for a relation makes one to that object, and "kitloft.enabled" can disable it.
///
/// Fails, leaving no entity behind, if the map or a prefab that it names is not ready, or a property does not fit.
[[nodiscard]] Result<Entity> spawn_level(World& world, Level level, const AssetGroup& prefabs,
                                         const ObjectSpawners& spawners = {},
                                         std::source_location where = std::source_location::current());

}  // namespace kitloft
