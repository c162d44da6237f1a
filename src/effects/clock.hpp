#pragma once

#include <kitloft/ecs/world.hpp>
#include <kitloft/effects/step.hpp>

namespace kitloft::detail {

/// A resource.
struct EffectsClock {
    double seconds = 0;
    float last_step = 0;        ///< The length of the step that drawing interpolates.
    bool emitters_due = false;  ///< `end_step` has yet to take the emitters through that step.
};

/// The moment that a frame shows.
struct EffectsMoment {
    double seconds = 0;
    float behind = 0;  ///< How long before the end of the last step it is.

    [[nodiscard]] static EffectsMoment of(const World& world, float fraction) noexcept {
        const auto* clock = world.find_resource<EffectsClock>();
        if (clock == nullptr) return {};
        const float behind = fraction < 1 ? (1 - fraction) * clock->last_step : 0;
        return {clock->seconds - behind, behind};
    }
};

[[nodiscard]] inline EffectsOptions effects_options(const World& world) noexcept {
    const auto* options = world.find_resource<EffectsOptions>();
    return options != nullptr ? *options : EffectsOptions{};
}

}  // namespace kitloft::detail
