#pragma once

#include <cmath>

#include <glm/ext/quaternion_float.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace kitloft::detail {

/// From x, y, z and w of any length. One that has no direction does not rotate.
[[nodiscard]] inline glm::quat unit_rotation(const glm::vec4& parts) noexcept {
    const float squared = glm::dot(parts, parts);
    if (!std::isnormal(squared)) return {1, 0, 0, 0};
    const glm::vec4 unit = parts * (1 / std::sqrt(squared));
    return {unit.w, unit.x, unit.y, unit.z};
}

[[nodiscard]] inline glm::vec4 parts_of(const glm::quat& rotation) noexcept {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// Spherical interpolation along the shorter arc, for `share` from 0 to 1. It sums the power series of
/// sin(share * angle) / sin(angle) about a cosine of 1, since C libraries round their sines differently.
[[nodiscard]] inline glm::quat slerp_parts(const glm::vec4& from, const glm::vec4& to, float share) noexcept {
    constexpr int most_terms = 24;  // Each is under half of the one before.
    const float cosine = glm::dot(from, to);
    const float offset = std::fmin(std::abs(cosine), 1.F) - 1;
    const glm::vec2 shares{1 - share, share};
    const glm::vec2 squares = shares * shares;
    glm::vec2 term = shares;
    glm::vec2 sum = shares;
    for (int i = 1; i <= most_terms && term.x + term.y > 1e-6F; ++i) {
        term *= (squares - static_cast<float>(i * i)) * (offset / static_cast<float>(i * (2 * i + 1)));
        sum += term;
    }
    return unit_rotation(from * sum.x + to * (cosine < 0 ? -sum.y : sum.y));
}

}  // namespace kitloft::detail
