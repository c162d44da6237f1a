#pragma once

#include <vector>

#include <kitloft/media/model.hpp>

#include "formats/model/gltf_document.hpp"

namespace kitloft::detail {

/// The nodes of the default scene, or of the first; with no scene, all of them; with no nodes, one for each mesh.
/// Their `mesh` is a valid index into the document's meshes, or -1.
[[nodiscard]] Result<std::vector<ModelNode>> read_gltf_nodes(const tinygltf::Model& tables);

}  // namespace kitloft::detail
