#pragma once

#include <string>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "facts.hpp"

namespace kitloft::tool {

/// Lets `load_scene_world` work.
void add_scene_world_reading(Assets& assets);

/// Starts loading a `*.world.json` file. In a build that cannot read one, the handle fails and says why.
[[nodiscard]] AnyHandle load_scene_world(Assets& assets, const std::string& path);

/// The paths of its regions' scenes, sorted and each once. Empty unless the asset is a world of scenes that is ready.
[[nodiscard]] std::vector<std::string> scenes_of_world(const AnyHandle& asset);

[[nodiscard]] Result<Facts> scene_world_facts(Assets& assets, const std::string& path);

}  // namespace kitloft::tool
