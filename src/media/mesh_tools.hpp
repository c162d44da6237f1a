#pragma once

#include <limits>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <kitloft/media/model.hpp>

namespace kitloft::detail {

/// A box that grows around points.
class BoundsBuilder {
public:
    void add(const glm::vec3& point) noexcept {
        box_.min = glm::min(box_.min, point);
        box_.max = glm::max(box_.max, point);
    }
    [[nodiscard]] ModelBounds bounds() const noexcept { return box_.min.x <= box_.max.x ? box_ : ModelBounds{}; }

private:
    ModelBounds box_{glm::vec3{std::numeric_limits<float>::infinity()},
                     glm::vec3{-std::numeric_limits<float>::infinity()}};
};

[[nodiscard]] ModelBounds bounds_of(std::span<const ModelVertex> vertices) noexcept;

/// `direction` with length 1, or straight up if it has no direction.
[[nodiscard]] glm::vec3 unit_normal(const glm::dvec3& direction) noexcept;

/// They transform normals as the inverse transpose does, but for a mirroring, and still exist when an axis is flat.
[[nodiscard]] inline glm::dmat3 cofactors_of(const glm::dmat3& axes) noexcept {
    return {glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};
}

/// Adds a mesh's vertices, triangles and parts as they are, and returns the new vertices. Call `group_by_material`
/// after the last.
std::span<ModelVertex> append_mesh(ModelMesh& merged, const ModelMesh& mesh);

/// Reorders the indices so that each material has one part, in order of the materials' numbers.
void group_by_material(ModelMesh& mesh);

}  // namespace kitloft::detail
