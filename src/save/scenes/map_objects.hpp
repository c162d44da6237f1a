#pragma once

// A map's objects as prefab instances.

#include <map>
#include <source_location>
#include <string>
#include <vector>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/media/tile_map.hpp>
#include <kitloft/save/scene_file.hpp>

#include "save/scenes/map_relations.hpp"

namespace kitloft::detail {

using PrefabsByClass = std::map<std::string, Handle<Scene>>;

/// The prefab for each of the map's classes, or an empty handle for a class that names none. Fails unless the map and
/// those prefabs are ready.
[[nodiscard]] Result<PrefabsByClass> match_classes(const Handle<TileMap>& map, const AssetGroup& prefabs);

/// What all the objects of one level are instantiated with.
struct ObjectPlacing {
    World* world = nullptr;
    Handle<TileMap> map{};
    std::source_location where{};
    EntitiesByObject entities{};
    std::vector<MapRelation> relations{};  ///< Those that the properties have given so far.

    /// Makes the object's entity, which has its `Transform` and any tile's `Sprite`, an instance of a ready prefab. A
    /// `trial` only checks its properties.
    Result<void> instantiate(Entity entity, const MapObject& object, const Handle<Scene>& prefab, bool trial = false);
    /// Call it last, so that an observer finds both entities complete.
    void relate();
};

}  // namespace kitloft::detail
