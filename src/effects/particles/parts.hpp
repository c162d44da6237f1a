#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/effects/particle_effect.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft::detail {

inline constexpr double never_ends = std::numeric_limits<double>::infinity();
inline constexpr float longest_particle_life = 60;
inline constexpr float most_rate_scale = 16;
/// How long a part that would never end emits in a burst.
inline constexpr double burst_emission_seconds = 1;
/// A life is divided into so many moments, and a curve has a value for each, and for the end.
inline constexpr std::size_t life_moments = 255;

struct ParticleRange {
    float least = 0;
    float most = 0;
};

struct TimedBurst {
    std::int64_t count = 0;
    double at = 0;
    double every = 1;
    double times = 1;  ///< A whole number, or `never_ends`.
};

enum class EmitterShape : std::uint8_t { point, circle, ring, box };

/// One emitter of a file. Angles are in turns.
struct ParticlePart {
    double rate = 0;
    double delay = 0;
    double duration = never_ends;
    bool prewarm = false;
    std::vector<TimedBurst> bursts{};

    EmitterShape shape = EmitterShape::point;
    glm::vec2 half_extent{0, 0};
    ParticleRange lifetime{1, 1};
    ParticleRange speed{};
    float direction = 0;
    bool outward = false;
    float spread = 1;
    glm::vec2 gravity{0, 0};
    float drag = 0;
    ParticleRange rotation{};
    ParticleRange spin{};
    bool face_motion = false;

    ParticleRange size{4, 4};
    glm::vec2 half_sides{0.5F, 0.5F};  ///< Of a particle whose size is 1.
    std::array<float, life_moments + 1> sizes{};
    std::vector<std::array<Color, life_moments + 1>> colors{};  ///< For each colour of the palette.
    Handle<Image> image{};
    Rect source{};  ///< Holds the frames.
    std::vector<Rect> frames{Rect{}};
    bool random_frame = false;
    Filter filter = Filter::nearest;
    Blend blend = Blend::alpha;
    bool local = false;
    int layer = 0;
    float depth = 0;

    // Worked out from the above by `ParticleAccess::make`.
    std::array<Rect, life_moments + 1> frames_over_life{};
    float reach = 0;       ///< Without gravity, no corner of a particle gets further from where it was emitted.
    glm::vec2 fall{0, 0};  ///< The furthest that gravity takes one.

    /// The most particles that can be alive at once.
    [[nodiscard]] double most_alive() const noexcept;
    /// When it emits its last particle. One that would never end is cut short after `limit`.
    [[nodiscard]] double end_of_emission(double limit) const noexcept;
};

struct ParticleParts {
    std::vector<ParticlePart> parts{};
    float longest_life = 0;
    double burst_seconds = 0;  ///< How long a burst of it can be seen.
};

struct ParticleAccess {
    [[nodiscard]] static ParticleEffect make(std::vector<ParticlePart> parts);

    /// Null unless the effect is ready and has parts.
    [[nodiscard]] static const ParticleParts* parts(const Handle<ParticleEffect>& handle) noexcept {
        const ParticleEffect* effect = handle.get();
        return effect != nullptr ? effect->parts_.get() : nullptr;
    }
};

/// How a particle has moved after `age` seconds under drag: `travel` times its first velocity, plus `fall` times
/// gravity. Its velocity is then `slowing` times the first, plus `travel` times gravity.
template <class Number>
struct DragTerms {
    Number slowing;
    Number travel;
    Number fall;
};

/// The exact solution has e^x, for x = drag * age. With a Taylor series in its place nothing cancels as x nears 0, the
/// limits are still right, and no standard library is involved. `constant` makes a `Number` of a float.
template <class Number, class Constant>
[[nodiscard]] inline DragTerms<Number> drag_terms(Number drag, Number age, Constant constant) noexcept {
    const Number x = drag * age;
    const Number second =
        constant(1.F / 2) + x * (constant(1.F / 6) + x * (constant(1.F / 24) + x * constant(1.F / 100)));
    const Number first = constant(1) + x * second;
    const Number slowing = constant(1) / (constant(1) + x * first);
    return {slowing, age * first * slowing, age * age * (first - second) * slowing};
}

}  // namespace kitloft::detail
