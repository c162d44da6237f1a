#include "app/audio/spatial.hpp"

#include <cmath>

#include <glm/geometric.hpp>

namespace kitloft::detail {

Spatial spatialize(const AudioListener& listener, const SoundPosition& position, float reach) noexcept {
    if (!position.point) return {};
    const glm::vec3 offset = *position.point - listener.position;
    const float distance = glm::length(offset);
    const float full = listener.full_distance > 0 ? listener.full_distance * reach : 0;
    const float silent = listener.silent_distance * reach;
    if (!(distance < silent)) return {.gain = 0};
    const float left = distance > full ? 1 - (distance - full) / (silent - full) : 1;
    // As if heard from `full` above, so that a sound which passes close by does not jump from ear to ear.
    const float scale = glm::length(listener.right) * std::sqrt(distance * distance + full * full);
    return {left * left, scale > 0 ? glm::dot(offset, listener.right) / scale : 0};
}

}  // namespace kitloft::detail
