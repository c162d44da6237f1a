#pragma once

#include <kitloft/core/log.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft {

class Schema;
class World;

/// A player's accessibility options, as a resource of the world. They change only what is drawn, so saves and snapshots
/// leave them alone, and a replay does not depend on them.
struct EffectsOptions {
    static constexpr auto in_snapshots = InSnapshots::skip;

    float shake_scale = 1;    ///< Multiplies all camera shake; 0 turns it off.
    float flicker_scale = 1;  ///< Multiplies the flicker of all lights; 0 holds them steady.
};

/// Describes this module's components and its state, for saved games, scene files and the inspector. Call it before
/// anything uses the schema, which must have Kitloft's own components. A second call does nothing.
void describe_effects(Schema& schema);

/// Advances tweens, particles, camera shake and flicker. Call it once in each fixed step, after the systems and before
/// `end_step`; with 0 seconds while the game is paused. `Painter::paint` draws the results.
///
/// Tweens find their fields in `schema`. A tween that cannot be applied is reported to `log`, once for each cause.
void step_effects(World& world, const Schema& schema, float step_seconds, const Log& log = {});

}  // namespace kitloft
