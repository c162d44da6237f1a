#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

namespace kitloft {

class Assets;

/// A scene and its place. In 2D, z is 0.
struct SceneRegion {
    std::string scene{};    ///< The path to load it by.
    glm::vec3 position{0};  ///< Of the scene's origin, in the world.
    glm::vec3 size{0};      ///< Of its bounds. In 3D, a y of 0 means any height.
    glm::vec3 corner{0};    ///< The lowest corner of its bounds, relative to `position`.
    std::string name{};     ///< What it is remembered by, if not by its scene. No two may be the same.
};

/// A `*.world.json` file: the regions of a world that is made of scenes. Loading it loads none of them. To make one in
/// code, pass it to `Assets::insert` under a name with that ending.
struct SceneWorld {
    std::vector<SceneRegion> regions{};
    bool is_3d = false;
};

/// Registers the loader for `SceneWorld`. `stream_world` calls it, so only tools need to.
void add_scene_world_loader(Assets& assets);

}  // namespace kitloft
