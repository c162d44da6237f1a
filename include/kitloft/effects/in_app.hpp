#pragma once

#include <memory>

#include <kitloft/effects/particle_effect.hpp>
#include <kitloft/effects/step.hpp>
#include <kitloft/reflect/schema.hpp>

namespace kitloft {

/// Sets an `App` up for effects: calls `describe_effects`, adds the loader of particle files, and calls `step_effects`
/// after the systems of every screen. Call it once, before `use_scenes` and before loading a particle file.
///
/// Returns the options of all screens, which live as long as the app and may be changed at any time.
/// It is a template only so that `effects` neither depends on `app` nor declares `App`, a name that a game with its own
/// loop may have.
template <class AppType>
    requires requires(AppType& app) { app.screens(); }
EffectsOptions& use_effects(AppType& app, Schema schema) {
    describe_effects(schema);
    add_particle_loader(app.assets());
    const auto options = std::make_shared<EffectsOptions>();
    app.on_screen_step_end([schema, options, &app](auto& screen, float step_seconds) {
        auto& world = screen.world();
        if (world.template find_resource<EffectsOptions>() == nullptr) world.lend_resource(*options);
        step_effects(world, schema, step_seconds, app.options().log);
    });
    return *options;
}

}  // namespace kitloft
