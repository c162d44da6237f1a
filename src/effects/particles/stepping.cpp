#include "effects/particles/stepping.hpp"

#include <algorithm>
#include <utility>

#include "effects/clock.hpp"
#include "effects/noise.hpp"
#include "effects/particles/parts.hpp"

namespace kitloft {
namespace detail {
namespace {

constexpr std::size_t most_bursts_of_effect = 65536;

LooseParticles& loose_particles(World& world) {
    if (auto* loose = world.find_resource<LooseParticles>()) return *loose;
    attach_effects(world);
    return world.set_resource(LooseParticles{});
}

/// While an effect loads, all that it might need is kept. So once it has, the state is as if it had never been late.
float longest_life_of(const Handle<ParticleEffect>& effect) noexcept {
    if (const ParticleParts* parts = ParticleAccess::parts(effect)) return parts->longest_life;
    return effect.state() == AssetState::loading ? longest_particle_life : 0;
}

/// Keeps the legs on which a particle that lives in the last step can have been born.
void trim_trail(EmitterTrail& trail, const Handle<ParticleEffect>& effect, float step) {
    const double oldest = trail.seconds - step - longest_life_of(effect);
    std::size_t gone = 0;
    while (gone + 1 < trail.legs.size() && trail.legs[gone + 1].start < oldest) ++gone;
    trail.legs.erase(trail.legs.begin(), trail.legs.begin() + static_cast<std::ptrdiff_t>(gone));
}

bool continues(const TrailLeg& leg, const TrailLeg& next) noexcept {
    return leg.from == leg.to && next.from == leg.to && next.to == leg.to && next.rate == leg.rate &&
           next.x_axis == leg.x_axis && next.y_axis == leg.y_axis;
}

}  // namespace

TrailLeg next_leg(const ParticleEmitter& emitter, const EmitterTrail& trail, glm::vec2 from,
                  const Affine& to) noexcept {
    return {trail.seconds,
            trail.legs.empty() ? 0 : emitted_at(trail.legs.back(), trail.seconds),
            emitter.emitting ? kept_between(emitter.rate_scale, 0.F, most_rate_scale) : 0,
            from,
            to.translation,
            to.x_axis,
            to.y_axis};
}

void step_emitters(World& world, float seconds) {
    // Otherwise an entity's next emitter would go on from where its last one was removed.
    world.query<const EmitterTrail, Without<ParticleEmitter>>().include_disabled().each(
        [&world](Entity entity, const EmitterTrail&) { world.remove<EmitterTrail>(entity); });
    world.each([seconds](const ParticleEmitter& emitter, const WorldTransform& placed, EmitterTrail& trail) {
        const TrailLeg leg = next_leg(emitter, trail, placed.between_steps(0).translation, placed.affine());
        if (trail.legs.empty() || !continues(trail.legs.back(), leg)) trail.legs.push_back(leg);
        trail.seconds += seconds;
        trim_trail(trail, emitter.effect, seconds);
    });
}

void step_loose_particles(World& world, double now, float seconds) {
    // Made even if it stays empty, so that loading any saved game ends the bursts of the game before.
    LooseParticles& loose = loose_particles(world);
    for (auto& [effect, bursts] : loose.effects) {
        if (effect.state() == AssetState::loading) continue;
        const ParticleParts* parts = ParticleAccess::parts(effect);
        const double oldest = parts != nullptr ? now - seconds - parts->burst_seconds : never_ends;
        bursts.erase(bursts.begin(),
                     std::ranges::find_if(bursts, [oldest](const LooseBurst& burst) { return burst.born >= oldest; }));
    }
    std::erase_if(loose.effects, [](const BurstsOfEffect& each) { return each.bursts.empty(); });

    for (ReleasedEmitter& released : loose.released) {
        released.trail.seconds += seconds;
        trim_trail(released.trail, released.emitter.effect, seconds);
    }
    std::erase_if(loose.released, [](const ReleasedEmitter& each) { return each.trail.legs.size() < 2; });
}

}  // namespace detail

void burst_particles(World& world, const Handle<ParticleEffect>& effect, glm::vec2 position,
                     const BurstOptions& options) {
    if (effect.empty()) return;
    detail::LooseParticles& loose = detail::loose_particles(world);
    const std::uint32_t number = loose.bursts_made++;
    auto found = std::ranges::find(loose.effects, effect, &detail::BurstsOfEffect::effect);
    if (found == loose.effects.end()) found = loose.effects.insert(found, {effect});
    if (found->bursts.size() >= detail::most_bursts_of_effect) return;
    const glm::vec2 direction = options.rotation != 0 ? Affine::rotate(options.rotation).x_axis : glm::vec2{1, 0};
    found->bursts.push_back({detail::EffectsMoment::of(world, 1).seconds, position, direction * options.scale,
                             options.tint, options.layer, options.depth, number});
}

void release_particles(World& world, Entity entity) {
    const auto* emitter = world.find<const ParticleEmitter>(entity);
    auto* trail = world.find<detail::EmitterTrail>(entity);
    const auto* order = world.find<const detail::DrawOrder>(entity);
    if (emitter != nullptr && trail != nullptr && order != nullptr && !trail->legs.empty()) {
        detail::ReleasedEmitter released{*emitter, std::move(*trail), order->number};
        released.emitter.emitting = false;
        const detail::TrailLeg last = released.trail.legs.back();
        released.trail.legs.push_back(
            detail::next_leg(released.emitter, released.trail, last.to, {last.x_axis, last.y_axis, last.to}));
        detail::loose_particles(world).released.push_back(std::move(released));
    }
    world.remove<ParticleEmitter, detail::EmitterTrail>(entity);
}

void clear_particles(World& world) {
    if (auto* loose = world.find_resource<detail::LooseParticles>()) *loose = {.bursts_made = loose->bursts_made};
}

}  // namespace kitloft
