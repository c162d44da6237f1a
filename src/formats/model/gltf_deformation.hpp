#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/media/model_rig.hpp>

#include "formats/model/gltf_primitive.hpp"

namespace kitloft::detail {

/// For each primitive of a mesh, the element that each of its vertices came from. The vertices follow in that order.
using GltfVertexOrigins = std::vector<std::vector<std::uint32_t>>;

/// Fills in the joints and morph targets of a mesh that was read from these primitives.
[[nodiscard]] Result<void> read_gltf_deformation(std::span<const GltfPrimitive> primitives,
                                                 const GltfVertexOrigins& origins, GltfBudget& budget, RigMesh& rigged);

}  // namespace kitloft::detail
