#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>

#include <glm/geometric.hpp>

#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/model_rig.hpp>
#include <kitloft/mesh/detail/vectors.hpp>

#include "formats/errors.hpp"
#include "media/mesh_tools.hpp"
#include "mesh/model_rules.hpp"

namespace kitloft::detail {

inline std::size_t geometry_bytes(const ModelMesh& mesh) noexcept {
    return std::span{mesh.vertices}.size_bytes() + std::span{mesh.indices}.size_bytes();
}

/// Of its joints and morph targets.
inline std::size_t deformation_bytes(const RigMesh& mesh) noexcept {
    std::size_t total = std::span{mesh.joint_weights}.size_bytes() + std::span{mesh.targets}.size_bytes();
    for (const std::vector<MorphDelta>& target : mesh.targets) total += std::span{target}.size_bytes();
    return total;
}

/// What is beyond a float's range becomes infinite.
inline float narrow_to_float(double number) noexcept {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : infinity;
}

/// Gives a file's normal length 1. Zero stays zero, which means that a normal must be computed.
inline void normalize_normal(glm::vec3& normal) noexcept {
    const Float3 unit = normalized_or_zero({normal.x, normal.y, normal.z});
    normal = {unit.x, unit.y, unit.z};
}

inline glm::vec3 triangle_normal(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) noexcept {
    // Adding zero makes -0 positive, so that equal normals have equal bytes.
    return unit_normal(glm::cross(b - a, c - a) + 0.0);
}

template <glm::length_t Size>
bool is_finite(const glm::vec<Size, float>& vector) noexcept {
    for (glm::length_t i = 0; i < Size; ++i) {
        if (!std::isfinite(vector[i])) return false;
    }
    return true;
}

inline glm::vec2 finite_or_zero(const glm::vec2& uv) noexcept {
    return is_finite(uv) ? uv : glm::vec2{0};
}

}  // namespace kitloft::detail
