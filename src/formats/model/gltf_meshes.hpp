#pragma once

#include <span>
#include <vector>

#include <kitloft/media/model.hpp>

#include "formats/model/gltf_document.hpp"
#include "formats/model/gltf_poses.hpp"
#include "formats/model/gltf_primitive.hpp"

namespace kitloft::detail {

/// One mesh for each pose; one with no triangles has no parts. `mappings` is as for `GltfPrimitive::open`.
[[nodiscard]] Result<std::vector<ModelMesh>> read_gltf_meshes(const GltfDocument& document,
                                                              std::span<const UvMapping> mappings,
                                                              const GltfPoses& poses, GltfBudget& budget,
                                                              std::vector<Error>& warnings);

/// The pose's primitives before any skin or morph target moves them, with those beside them. `read_gltf_meshes` must
/// have found triangles in that pose. Its placements are not taken from the budget.
[[nodiscard]] Result<RigMesh> read_gltf_bind_mesh(const GltfDocument& document, std::span<const UvMapping> mappings,
                                                  const GltfPose& pose, GltfBudget& budget);

}  // namespace kitloft::detail
