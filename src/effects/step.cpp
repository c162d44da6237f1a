#include <cmath>

#include <kitloft/effects/detail/painted.hpp>
#include <kitloft/effects/step.hpp>

#include "effects/clock.hpp"
#include "effects/painter.hpp"
#include "effects/particles/stepping.hpp"
#include "effects/shaking.hpp"
#include "effects/tweens/stepping.hpp"

namespace kitloft {
namespace {

void end_effects_step(World& world) {
    auto* clock = world.find_resource<detail::EffectsClock>();
    if (clock == nullptr || !clock->emitters_due) return;
    clock->emitters_due = false;
    detail::step_emitters(world, clock->last_step);
}

}  // namespace

void detail::attach_effects(World& world) {
    if (world.find_resource<WorldEffects>() != nullptr) return;
    world.set_resource(WorldEffects{&make_effects_painter, &jolt_of_shake, &end_effects_step});
}

void step_effects(World& world, const Schema& schema, float step_seconds, const Log& log) {
    const float seconds = step_seconds > 0 && std::isfinite(step_seconds) ? step_seconds : 0;
    detail::attach_effects(world);
    const auto* before = world.find_resource<detail::EffectsClock>();
    const double now = (before != nullptr ? before->seconds : 0) + seconds;
    world.set_resource(detail::EffectsClock{now, seconds, seconds > 0});
    detail::step_loose_particles(world, now, seconds);
    if (seconds == 0) return;
    detail::step_shakes(world, seconds);
    detail::step_tweens(world, schema, seconds, log);
}

}  // namespace kitloft
