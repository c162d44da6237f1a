#pragma once

#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/color.hpp>
#include <kitloft/effects/detail/emitter_trail.hpp>
#include <kitloft/effects/detail/painted.hpp>
#include <kitloft/effects/particle_effect.hpp>
#include <kitloft/scene/detail/drawn.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// Plays a particle effect at the entity's `Transform`, which also rotates and scales it.
///
/// Particles are not stored. Each is worked out when it is drawn, from a seed, its age and where the emitter has been.
/// So an effect that loads late or reloads looks as if it had been there all along, and one out of view costs little.
///
/// Changing or replacing the component does not start the effect again. For that, call `release_particles` and add one.
struct ParticleEmitter {
    using required = Requires<Transform, detail::DrawOrder, detail::EmitterTrail>;
    static constexpr auto in_snapshots = InSnapshots::copy;
    static void on_added(World& world, Entity /*entity*/, ParticleEmitter& /*emitter*/) {
        detail::attach_effects(world);
    }

    Handle<ParticleEffect> effect{};  ///< One that failed is drawn as a placeholder.
    bool emitting = true;             ///< False pauses the emission. Particles that exist live out their lives.
    float rate_scale = 1;             ///< How fast the emission runs, from 0 to 16. It does not change how they move.
    Color tint{};
    std::optional<int> layer{};  ///< In place of the effect's own.
    float depth = 0;             ///< Added to the effect's own.
    bool visible = true;
    std::uint32_t seed = 0;  ///< With 0, each emitter of a world gets a different one.
};

struct BurstOptions {
    float rotation = 0;  ///< In radians, clockwise.
    float scale = 1;
    Color tint{};
    std::optional<int> layer{};  ///< In place of the effect's own.
    float depth = 0;             ///< Added to the effect's own.
};

/// Plays an effect once at a point of the world, and forgets it. A part of it that would never end emits for one
/// second. It makes no entity, takes constant time and is allowed inside loops. Past 65,536 of one effect at once, it
/// does nothing. Snapshots and saved games hold those that are playing; `World::clear` does not end them.
void burst_particles(World& world, const Handle<ParticleEffect>& effect, glm::vec2 position,
                     const BurstOptions& options = {});

/// Removes the entity's `ParticleEmitter`, and leaves its particles in the world to live out their lives. Call it
/// before despawning a rocket, so that its smoke does not vanish with it. Does nothing if it has none.
void release_particles(World& world, Entity entity);

/// Ends at once all that `burst_particles` and `release_particles` have left in the world.
void clear_particles(World& world);

}  // namespace kitloft
