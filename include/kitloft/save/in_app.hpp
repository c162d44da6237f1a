#pragma once

#include <concepts>

#include <kitloft/save/prefab.hpp>
#include <kitloft/save/scene_file.hpp>

namespace kitloft {

class App;

/// Sets an `App` up for scenes, prefabs and `LiveObjects`: adds the scene loader, and calls `update_scenes` on every
/// screen before each of its steps. Call it once, before loading a scene. It is a template only so that `save` does not
/// depend on `app`.
template <std::same_as<App> AppType>
void use_scenes(AppType& app, const Schema& schema, const SceneOptions& options = {}) {
    add_scene_loader(app.assets(), schema, options);
    app.on_screen_step([](auto& screen) { update_scenes(screen.world()); });
}

}  // namespace kitloft
