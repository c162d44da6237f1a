#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effects/clock.hpp"
#include "effects/particles/quads.hpp"
#include "effects/particles/stepping.hpp"
#include "scene/world_effects.hpp"

namespace kitloft::detail {

/// Works out which particles are alive, in runs, from each emitter's trail and each burst's age.
class ParticlePainter {
public:
    void begin(const EffectsJob& job);
    void list_items(const CameraShot& shot, std::vector<EffectsItem>& items);
    void draw(std::uint32_t index, const EffectsPlacing& placing);

private:
    /// One part of an emitter's effect, or of some bursts. With no part, it is a placeholder.
    struct Source {
        const ParticlePart* part = nullptr;
        std::uint64_t salt = 0;  ///< Tells the parts of an effect apart.
        const ParticleEmitter* emitter = nullptr;
        const EmitterTrail* trail = nullptr;
        const WorldTransform* transform = nullptr;  ///< Null for one that was released.
        std::uint64_t order = 0;
        std::span<const LooseBurst> bursts{};
    };

    /// A leg, with what is needed of it in the target's pixels.
    struct Stretch {
        TrailLeg leg;
        double end;  ///< When the leg ends.
        Affine placed;
        glm::vec2 moved;  ///< From its start to its end.
        glm::vec2 gravity;
        glm::vec2 fall;
    };

    [[nodiscard]] static TrailLeg leg_of(const LooseBurst& burst) noexcept;
    /// `view` is measured from `origin`.
    [[nodiscard]] static Stretch in_pixels(const ParticlePart& part, const TrailLeg& leg, double end,
                                           const Affine& view, glm::dvec2 origin) noexcept;
    /// Holds every particle that is born on it.
    [[nodiscard]] static Bounds reach_of(const ParticlePart& part, const Stretch& stretch) noexcept;

    void add_emitter(Source source, std::uint32_t slot);
    void add_bursts(const BurstsOfEffect& of_effect);
    void add_source(const Source& source, int layer, float depth, std::uint32_t slot);

    void draw_emitter(const Source& source, const EffectsPlacing& placing);
    void draw_bursts(const Source& source);
    /// Draws those born on it at that time or later.
    void draw_stretch(const Stretch& stretch, double since);
    // These take times within the emission: from `from` up to, but not including, `to`.
    void draw_stream(const Stretch& stretch, double from, double to);
    void draw_timed_bursts(const Stretch& stretch, double from, double to);
    void draw_run(const Stretch& stretch, ParticleRun run, double emitted, double interval);

    const EffectsJob* job_ = nullptr;
    const CameraShot* shot_ = nullptr;
    EffectsMoment moment_;
    std::vector<Source> sources_;
    std::vector<EffectsItem> items_;
    std::int64_t allowance_ = 0;  ///< How many more particles may be looked at.

    // Of what is being drawn.
    Recording* list_ = nullptr;
    const ParticlePart* part_ = nullptr;
    PrimitiveMode mode_{};
    std::uint64_t seed_ = 0;
    Color tint_{};
    double now_ = 0;             ///< On its own clock.
    double emission_limit_ = 0;  ///< For what would never end.
};

}  // namespace kitloft::detail
