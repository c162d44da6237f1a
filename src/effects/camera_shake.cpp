#include <algorithm>
#include <cmath>
#include <numbers>

#include <kitloft/effects/camera_shake.hpp>

#include "effects/clock.hpp"
#include "effects/noise.hpp"
#include "effects/shaking.hpp"

namespace kitloft {

void shake_camera(World& world, Entity camera, float amount, float limit) {
    if (!world.alive(camera) || !(amount > 0)) return;
    float& strength = world.get_or_emplace<CameraShake>(camera).strength;
    strength = std::max(strength, std::min(strength + amount, detail::kept_between(limit, 0.F, 1.F)));
}

void shake_camera(World& world, float amount, float limit) {
    if (const Entity main = main_camera(world)) {
        shake_camera(world, main, amount, limit);
        return;
    }
    world.each([&](Entity entity, const Camera& camera) {
        if (camera.active && !camera.screen_space) shake_camera(world, entity, amount, limit);
    });
}

namespace detail {

void step_shakes(World& world, float seconds) {
    world.each([seconds](CameraShake& shake) {
        shake.strength = kept_between(shake.strength - std::max(shake.decay, 0.F) * seconds, 0.F, 1.F);
    });
}

CameraJolt jolt_of_shake(const World& world, Entity camera, float fraction) {
    const auto* shake = world.find<CameraShake>(camera);
    if (shake == nullptr || !(shake->strength > 0)) return {};
    const EffectsMoment moment = EffectsMoment::of(world, fraction);
    const float strength = kept_between(shake->strength + std::max(shake->decay, 0.F) * moment.behind, 0.F, 1.F) *
                           effects_options(world).shake_scale;
    const double at = moment.seconds * shake->frequency;
    const std::uint64_t seed = random_bits(camera.index(), 0);
    // Each swing goes roughly across from the last, since plain noise has lulls in which a short shake would be lost.
    const glm::vec2 swing = smooth_noise(at, [seed](std::uint64_t knot) {
        const float turns = static_cast<float>(knot % 13) * (5.F / 13) + random_share(seed, knot) / 4;
        const float angle = 2 * std::numbers::pi_v<float> * turns;
        return glm::vec2{std::cos(angle), std::sin(angle)} * (1 - 0.4F * random_share(seed + 1, knot));
    });
    const float roll = smooth_noise(at, [seed](std::uint64_t knot) { return 2 * random_share(seed + 2, knot) - 1; });
    return {swing * shake->offset * strength, roll * shake->rotation * strength};
}

}  // namespace detail
}  // namespace kitloft
