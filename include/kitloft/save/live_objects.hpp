#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/assets/handle.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/save/scene_file.hpp>
#include <kitloft/scene/level.hpp>

namespace kitloft {

/// Has `update_scenes` spawn the objects of the entity's `Level` as its children, by the rules of `spawn_level`, and
/// keep them in step with the map as it hot reloads. Objects are matched by Tiled's id or LDtk's iid.
///
/// An added object is spawned, and a removed one despawned. A field that an edit changes is changed in the entity,
/// unless the game has given it another value. What the game has despawned stays gone. Snapshots and saved games keep
/// all of that. Remove this component to make the objects the game's own.
struct LiveObjects {
    using required = Requires<Level>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::vector<Handle<Scene>> prefabs{};  ///< An object whose class names one becomes an instance of it.
    std::vector<std::string> classes{};    ///< Other classes to spawn, with a `Transform` and any tile's `Sprite`.
};

/// Is triggered for each of a level's `LiveObjects` that is spawned, the first time too, or is edited or removed.
/// Observe it with `World::on_event` to do what `ObjectSpawners` do for other levels.
struct MapObjectEvent {
    enum class Kind {
        added,    ///< Once all that are added with it are complete.
        edited,   ///< After the edit has been applied.
        removed,  ///< Just before it is despawned. An object whose class has changed is removed and added.
    };

    Kind kind = Kind::added;
    Entity entity{};
    Entity level{};
    const MapObject* object = nullptr;  ///< Valid during the call. Null if it is removed.
};

/// Spawns an entity with a `Level` and `LiveObjects`, which gets the scenes in `prefabs`, and spawns its objects at
/// once. Fails, leaving no entity behind, if the map or a prefab that it names is not ready, or a property does not
/// fit.
[[nodiscard]] Result<Entity> spawn_live_level(World& world, Level level, const AssetGroup& prefabs,
                                              std::vector<std::string> classes = {},
                                              std::source_location where = std::source_location::current());

/// Returns the entity of the Tiled object with this id, among the `LiveObjects` of `level`. Returns `Entity{}` if it
/// has none, or that is despawned. Linear in the number of objects.
[[nodiscard]] Entity find_live_object(const World& world, Entity level, int id);
/// The same for an LDtk entity.
[[nodiscard]] Entity find_live_object(const World& world, Entity level, std::string_view iid);

}  // namespace kitloft
