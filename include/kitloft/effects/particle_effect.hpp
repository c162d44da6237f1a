#pragma once

#include <cstddef>
#include <memory>

#include <kitloft/core/rect.hpp>

namespace kitloft {

class Assets;

namespace detail {
struct ParticleAccess;
struct ParticleParts;
}  // namespace detail

/// The asset that a `*.particles.json` file loads as: one or more emitters that play together.
/// It never changes except by a reload, and copies are cheap.
class ParticleEffect {
public:
    /// Has no emitters, and draws nothing.
    ParticleEffect() noexcept = default;

    [[nodiscard]] std::size_t emitter_count() const noexcept;
    /// The most particles that it can have alive at once, at a `ParticleEmitter::rate_scale` of 1.
    [[nodiscard]] std::size_t most_particles() const noexcept;
    /// The seconds from its start until its last particle can have died. Infinite if it never stops emitting.
    [[nodiscard]] float seconds() const noexcept;
    /// Holds all that it can draw, around an emitter that stands still at (0, 0).
    [[nodiscard]] Rect bounds() const noexcept;

private:
    friend detail::ParticleAccess;
    std::shared_ptr<const detail::ParticleParts> parts_;
};

/// Adds the loader of `ParticleEffect` for `*.particles.json`. An effect that has an image needs a loader of `Image`
/// too. If the image fails, the effect loads with a warning and draws the placeholder.
void add_particle_loader(Assets& assets);

}  // namespace kitloft
