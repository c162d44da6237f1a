#include "draw/shadow_volume.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace kitloft::detail::inline drawing {
namespace {

/// In view space: the corners of the near plane, and of the plane where shadows end.
std::array<glm::dvec3, 8> shadowed_corners(const View3d& view) noexcept {
    const glm::dmat4 from_clip = glm::inverse(glm::dmat4{view.projection});
    const auto unproject = [&](const glm::dvec4& clip) {
        const glm::dvec4 point = from_clip * clip;
        return glm::dvec3{point} / point.w;
    };
    // The far plane may be at infinity.
    const glm::dvec4 farthest = from_clip[2] + from_clip[3];
    const double distance = view.lighting.shadow_distance;
    const double end = farthest.w > 0 && -farthest.z < distance * farthest.w ? farthest.z / farthest.w : -distance;
    std::array<glm::dvec3, 8> corners{};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec2 at{corner % 2 == 0 ? -1 : 1, corner < 2 ? -1 : 1};
        const glm::dvec3 nearest = corners[corner] = unproject({at, -1, 1});
        const glm::dvec3 along = unproject({at, 0, 1}) - nearest;
        corners[4 + corner] = nearest + along * ((end - nearest.z) / along.z);
    }
    return corners;
}

struct BoundingSphere {
    glm::dvec3 middle;
    double radius;
};

/// With its middle on the line between those of the two planes.
BoundingSphere sphere_around(const std::array<glm::dvec3, 8>& corners) noexcept {
    const glm::dvec3 first = (corners[0] + corners[3]) / 2.0;
    const glm::dvec3 last = (corners[4] + corners[7]) / 2.0;
    const auto squared = [](const glm::dvec3& vector) { return glm::dot(vector, vector); };
    const double share = 0.5 + (squared(corners[4] - last) - squared(corners[0] - first)) / (2 * squared(last - first));
    BoundingSphere sphere{glm::mix(first, last, std::clamp(share, 0.0, 1.0)), 0};
    for (const glm::dvec3& corner : corners)
        sphere.radius = std::max(sphere.radius, glm::distance(corner, sphere.middle));
    return sphere;
}

}  // namespace

std::optional<ShadowVolume> shadow_volume(const View3d& view, glm::vec3 origin) noexcept {
    const Lighting& lighting = view.lighting;
    if (!(lighting.shadow_distance > 0) || !std::isnormal(glm::length(lighting.sun_direction))) return std::nullopt;
    const glm::dmat4 to_world = glm::inverse(glm::dmat4{view.view});
    std::array<glm::dvec3, 8> corners = shadowed_corners(view);
    for (glm::dvec3& corner : corners) corner = to_world * glm::dvec4{corner, 1};
    const BoundingSphere sphere = sphere_around(corners);
    const int texels = std::clamp(lighting.shadow_map_size, 64, 8192);
    // It has room for snapping and filtering, and is rounded so that the camera's own rounding cannot change it.
    int exponent = 0;
    const double digits = std::frexp(sphere.radius * (1 + 8.0 / texels), &exponent);
    const double radius = std::ldexp(std::ceil(digits * 64) / 64, exponent);
    if (!(radius > 1e-30 && radius < 1e30 && glm::length(sphere.middle) < 1e30)) return std::nullopt;

    const glm::dvec3 along = glm::normalize(glm::dvec3{lighting.sun_direction});
    const glm::dvec3 right =
        glm::normalize(glm::cross(along, std::abs(along.y) < 0.99 ? glm::dvec3{0, 1, 0} : glm::dvec3{0, 0, 1}));
    const auto sideways = [&](const glm::dvec3& axis) {
        const double texel = 2 * radius / texels;
        const double start = glm::dot(axis, glm::dvec3{origin});
        return glm::dvec4{axis, start - std::round((start + glm::dot(axis, sphere.middle)) / texel) * texel} / radius;
    };
    // What casts a shadow may be far towards the sun.
    const double half_depth = 16 * radius;
    const glm::dvec4 depth{along, half_depth - radius - glm::dot(along, sphere.middle)};
    const glm::dmat4 rows{sideways(right), sideways(glm::cross(right, along)), depth / half_depth, {0, 0, 0, 1}};
    return ShadowVolume{glm::transpose(rows), texels, static_cast<float>(2 * radius)};
}

}  // namespace kitloft::detail::inline drawing
