#pragma once

#include <kitloft/save/prefab.hpp>
#include <kitloft/save/scene_file.hpp>

namespace kitloft {

/// Sets an `App` up for scenes, prefabs and `LiveObjects`: adds the scene loader, and calls `update_scenes` on every
/// screen before each of its steps. Call it once, before loading a scene. It is a template only so that `save` neither
/// depends on `app` nor declares `App`, a name that a game with its own loop may have.
template <class AppType>
    requires requires(AppType& app) { app.screens(); }
void use_scenes(AppType& app, const Schema& schema, const SceneOptions& options = {}) {
    add_scene_loader(app.assets(), schema, options);
    app.on_screen_step([](auto& screen) { update_scenes(screen.world()); });
}

}  // namespace kitloft
