#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <glm/geometric.hpp>

#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/model.hpp>

#include "formats/errors.hpp"
#include "media/mesh_tools.hpp"

namespace kitloft::detail {

/// Counts the bytes of a model's vertices and indices against `FormatLimits::model_bytes`.
class GeometryAllowance {
public:
    explicit GeometryAllowance(const FormatLimits& limits) noexcept
        : limit_(std::min<std::uint64_t>(limits.model_bytes, most_indexable)), left_(limit_) {}

    /// False if they do not fit.
    [[nodiscard]] bool take(std::uint64_t count, std::uint64_t bytes_each) noexcept {
        if (bytes_each != 0 && count > left_ / bytes_each) return false;
        left_ -= count * bytes_each;
        return true;
    }

    [[nodiscard]] Error exceeded() const {
        return past_limit("the model's vertices and indices would take too many bytes", "model_bytes", limit_);
    }

private:
    static constexpr std::uint64_t most_indexable = std::uint64_t{UINT32_MAX} * sizeof(std::uint32_t);

    std::uint64_t limit_;
    std::uint64_t left_;
};

inline std::size_t geometry_bytes(const ModelMesh& mesh) noexcept {
    return std::span{mesh.vertices}.size_bytes() + std::span{mesh.indices}.size_bytes();
}

/// Makes a file's normal length 1. Zero stays zero, which asks for one to be worked out.
inline void normalize_normal(glm::vec3& normal) noexcept {
    if (std::abs(glm::dot(normal, normal) - 1) < 1e-3F || normal == glm::vec3{0}) return;
    normal = unit_normal(glm::dvec3{normal});
}

/// 0 to 1 as 0 to 255. Whatever is outside, or is not a number, goes to an end.
inline std::uint8_t channel_byte(double share) noexcept {
    return static_cast<std::uint8_t>(share > 0 ? std::lround(std::min(share, 1.0) * 255) : 0);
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

inline constexpr std::string_view points_and_lines_note = "Points and lines are left out.";

}  // namespace kitloft::detail
