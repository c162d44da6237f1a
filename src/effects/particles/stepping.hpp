#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <kitloft/effects/particles.hpp>

namespace kitloft::detail {

/// One call of `burst_particles`.
struct LooseBurst {
    double born = 0;  ///< On the `EffectsClock`.
    glm::vec2 position{0, 0};
    glm::vec2 x_axis{1, 0};
    Color tint{};
    std::optional<int> layer{};
    float depth = 0;
    std::uint32_t number = 0;  ///< Its seed.
};

struct BurstsOfEffect {
    Handle<ParticleEffect> effect{};
    std::vector<LooseBurst> bursts{};  ///< The oldest first.
};

struct ReleasedEmitter {
    ParticleEmitter emitter{};
    EmitterTrail trail{};  ///< Its last leg stands still and emits nothing.
    std::uint64_t order = 0;
};

/// A resource: the particles that belong to no entity.
struct LooseParticles {
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::vector<BurstsOfEffect> effects{};
    std::vector<ReleasedEmitter> released{};
    std::uint32_t bursts_made = 0;
};

/// Drops those that can no longer be seen in the step that ends at `now`.
void step_loose_particles(World& world, double now, float seconds);

/// Adds a step to each emitter's trail, and drops those whose emitter has gone. World transforms must be up to date.
void step_emitters(World& world, float seconds);

/// The leg on which an emitter starts a step, if it goes from one place to another.
[[nodiscard]] TrailLeg next_leg(const ParticleEmitter& emitter, const EmitterTrail& trail, glm::vec2 from,
                                const Affine& to) noexcept;

/// How much of the emission has been played at a time on that leg.
[[nodiscard]] inline double emitted_at(const TrailLeg& leg, double seconds) noexcept {
    return leg.emitted + (seconds - leg.start) * leg.rate;
}

}  // namespace kitloft::detail
