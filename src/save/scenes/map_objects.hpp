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

/// Whether a class, in lower case, is the end of a scene's path, with or without the extension.
[[nodiscard]] bool class_matches_path(const std::string& folded_class, std::string_view scene);

/// The objects that properties name and the map lacks. Tiled leaves a reference as it is when its target is deleted.
[[nodiscard]] std::vector<int> missing_ids_in(const TileMap& map);

/// Prepares a new scratch world. A game's `on_added` hook may need its world's resources, or act outside it, so none
/// may run there.
void leave_out_hooks(World& world, const Schema& schema);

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
