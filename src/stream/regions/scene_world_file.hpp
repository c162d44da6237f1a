#pragma once

#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/stream/scene_world.hpp>

namespace kitloft::detail {

inline constexpr std::string_view scene_world_extension = ".world.json";

/// Fails, naming the region, unless each has a scene, a place and a size, and no two have one name.
Result<void> check_scene_world(const SceneWorld& world);

}  // namespace kitloft::detail
