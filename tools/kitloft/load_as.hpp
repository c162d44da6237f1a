#pragma once

#include <string>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/map_world.hpp>

#include "formats/file_kind.hpp"

namespace kitloft::tool {

/// Starts loading the file as the type of its kind. The handle is empty if that is unknown.
AnyHandle load_as(Assets& assets, detail::FileKind kind, const std::string& path);

/// What a path to a world's file, with or without a label, stands for.
struct WorldChoice {
    Handle<MapWorld> world{};  ///< Ready or failed, unless it is a map.
    std::string map{};         ///< The path of one map.
    bool labelled = false;
};

/// A label is the name of a map or level, or else of one of an LDtk project's worlds.
WorldChoice choose_in_world(Assets& assets, const std::string& path);

/// Loads the worlds of the file that `first` came from: all of an LDtk project's, or else only itself.
std::vector<Handle<MapWorld>> load_worlds(Assets& assets, const Handle<MapWorld>& first);

/// If `asset` is a world, loads each of its maps in turn, and adds their files and their problems to `info`.
void check_maps_of_world(Assets& assets, const AnyHandle& asset, AssetInfo& info);
/// The same for a world of scenes.
void check_scenes_of_world(Assets& assets, const AnyHandle& asset, AssetInfo& info);

}  // namespace kitloft::tool
