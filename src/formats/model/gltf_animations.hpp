#pragma once

#include <span>
#include <string>
#include <vector>

#include <kitloft/media/model_rig.hpp>

#include "formats/model/gltf_budget.hpp"
#include "formats/model/gltf_document.hpp"

namespace kitloft::detail {

/// Returns one clip for each of the file's animations. A broken one has no channels, and gives a warning. Only the
/// budget fails them all. `node_of` has an index into `nodes` for each of the document's.
[[nodiscard]] Result<std::vector<ModelClip>> read_gltf_clips(const GltfDocument& document, std::span<const int> node_of,
                                                             std::span<const RigNode> nodes, GltfBudget& budget,
                                                             std::vector<Error>& warnings);

}  // namespace kitloft::detail
