#pragma once

#include <vector>

#include <kitloft/media/model.hpp>
#include <kitloft/media/model_pose.hpp>

#include "formats/model/gltf_document.hpp"

namespace kitloft::detail {

struct GltfScene {
    std::vector<ModelNode> nodes;  ///< Their `mesh` is a valid index into the document's meshes, or -1.
    std::vector<int> sources;      ///< Which of the document's nodes each is. Empty if it has none.
};

/// The nodes of the default scene, or of the first; with no scene, all of them; with no nodes, one for each mesh.
[[nodiscard]] Result<GltfScene> read_gltf_scene(const tinygltf::Model& tables);

struct GltfOrderedNode {
    int source;  ///< Which of the document's nodes.
    int parent;  ///< An earlier place in the order, or -1.
};

/// All the document's nodes: first those of the scene that `read_gltf_scene` gave, in its order.
[[nodiscard]] std::vector<GltfOrderedNode> order_gltf_nodes(const tinygltf::Model& tables, const GltfScene& scene);

[[nodiscard]] NodePose gltf_node_pose(const tinygltf::Node& node);

/// The transform into the model's coordinates of each of the document's nodes, in the scene or not. Call it only if
/// `read_gltf_scene` has succeeded.
[[nodiscard]] std::vector<glm::dmat4> gltf_global_transforms(const tinygltf::Model& tables);

}  // namespace kitloft::detail
