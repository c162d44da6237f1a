#pragma once

#include <kitloft/assets/assets.hpp>
#include <kitloft/fwd.hpp>

#include "facts.hpp"

namespace kitloft::tool {

#if KITLOFT_HAS_SAVE
/// Describes all of Kitloft's components that a scene can hold.
[[nodiscard]] Schema scene_schema();
#endif

/// Lets `load_scene` work with Kitloft's own components. A game's are skipped, with a warning for each missing file
/// that they seem to name.
void add_scene_reading(Assets& assets);

/// Starts loading a scene. In a build that cannot read scenes, the handle fails and says why.
[[nodiscard]] AnyHandle load_scene(Assets& assets, const std::string& path);

[[nodiscard]] Result<Facts> scene_facts(Assets& assets, const std::string& path);

}  // namespace kitloft::tool
