#include "formats/model/skinning.hpp"

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "media/mesh_tools.hpp"

namespace kitloft::detail {

PosedJoint::PosedJoint(const glm::dmat4& global, const glm::dmat4& inverse_bind) noexcept
    : transform(global * inverse_bind), mirrors(glm::determinant(glm::dmat3{transform}) < 0) {}

bool skin_vertex(ModelVertex& vertex, std::span<const JointWeight> influences,
                 std::span<const PosedJoint> joints) noexcept {
    glm::dmat4x3 blend{0};
    float mirrored_weight = 0;
    for (const auto& [joint, weight] : influences) {
        blend += joints[joint].transform * double{weight};
        if (joints[joint].mirrors) mirrored_weight += weight;
    }
    const bool mirrored = mirrored_weight > 0.5F;
    vertex.position = blend * glm::dvec4{glm::dvec3{vertex.position}, 1};

    const glm::dvec3 normal = cofactors_of(glm::dmat3{blend}) * glm::dvec3{vertex.normal};
    const double length = glm::length(normal);
    vertex.normal = std::isnormal(length) ? normal / (mirrored ? -length : length) : glm::dvec3{0};
    return mirrored;
}

}  // namespace kitloft::detail
