#pragma once

#include <span>
#include <vector>

#include "formats/model/gltf_nodes.hpp"
#include "formats/model/gltf_poses.hpp"
#include "formats/model/gltf_primitive.hpp"
#include "formats/model/model_file.hpp"

namespace kitloft::detail {

/// What reading the model in its rest pose has found, and checked.
struct GltfRestModel {
    const GltfScene& scene;
    const GltfPoses& poses;
    std::span<const int> mesh_of_pose;  ///< An index into `ModelFile::meshes`, or -1.
    std::span<const UvMapping> mappings;
};

/// The rig's first nodes are the scene's, in its order.
[[nodiscard]] Result<ModelFile::Rig> read_gltf_rig(const GltfDocument& document, const GltfRestModel& rest,
                                                   const FormatLimits& limits, std::vector<Error>& warnings);

}  // namespace kitloft::detail
