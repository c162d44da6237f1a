#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glm/mat3x2.hpp>

#include <kitloft/media/model.hpp>

#include "formats/model/gltf_document.hpp"

namespace kitloft::detail {

/// Which texture coordinates a material's picture uses, and how they are moved. Both are baked into the vertices.
struct UvMapping {
    int set = 0;
    glm::mat3x2 transform{1};
};

/// One mesh for each of the document's; one with no triangles has no parts. `mappings` has an entry for each of the
/// document's materials, and a last one for primitives that name none. `placements` says how many nodes place each
/// mesh.
[[nodiscard]] Result<std::vector<ModelMesh>> read_gltf_meshes(const GltfDocument& document,
                                                              std::span<const UvMapping> mappings,
                                                              std::span<const std::size_t> placements,
                                                              const FormatLimits& limits);

[[nodiscard]] Color color_from_linear(const glm::vec4& linear) noexcept;

}  // namespace kitloft::detail
