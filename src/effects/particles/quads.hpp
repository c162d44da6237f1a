#pragma once

#include <cstdint>

#include "draw/recording.hpp"
#include "effects/particles/parts.hpp"

namespace kitloft::detail {

/// Particles of one part with consecutive numbers, born at even intervals along a straight line. It is in the target's
/// pixels.
struct ParticleRun {
    std::uint64_t seed = 0;
    std::int64_t first = 0;
    std::int64_t count = 0;
    float first_age = 0;
    float interval = 0;      ///< By which each is younger than the one before.
    Affine placed{};         ///< The emitter, when the first was born.
    glm::vec2 stride{0, 0};  ///< How far it had moved for each of the others.
    float scale = 1;         ///< Of `placed`, as one number.
    glm::vec2 gravity{0, 0};
    Color tint{};
};

/// Appends a primitive for each that is alive and in `Recording::visible`.
void add_particle_quads(Recording& list, const ParticlePart& part, PrimitiveMode mode, const ParticleRun& run);

}  // namespace kitloft::detail
