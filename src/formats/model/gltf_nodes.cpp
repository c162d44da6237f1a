#include "formats/model/gltf_nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "formats/model/geometry.hpp"
#include "media/model/rotations.hpp"

namespace kitloft::detail {
namespace {

Error broken_node(std::size_t index, const char* fault) {
    return broken_gltf("node " + std::to_string(index) + " " + fault);
}

/// The nodes that have no parent, once it is known that all of them form trees.
Result<std::vector<int>> find_roots(const std::vector<tinygltf::Node>& nodes) {
    std::vector<bool> has_parent(nodes.size());
    for (const tinygltf::Node& node : nodes) {
        for (const int child : node.children) {
            if (const auto found = gltf_item(nodes, child, "node"); !found) return found.error();
            if (has_parent[child]) return broken_node(child, "has two parents");
            has_parent[child] = true;
        }
    }
    std::vector<int> roots;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!has_parent[i]) roots.push_back(static_cast<int>(i));
    }
    // With one parent each, whatever no root reaches is in a cycle or hangs from one.
    std::vector<bool> reached(nodes.size());
    for (std::vector<int> open = roots; !open.empty();) {
        const int node = open.back();
        open.pop_back();
        reached[node] = true;
        open.insert(open.end(), nodes[node].children.begin(), nodes[node].children.end());
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (reached[i]) continue;
        Error cycle = broken_node(i, "is in, or below, a cycle of nodes that are their own ancestors");
        cycle.code = ErrorCode::cycle;
        return cycle;
    }
    return roots;
}

Result<const tinygltf::Scene*> placed_scene(const tinygltf::Model& tables) {
    return gltf_item(tables.scenes, tables.defaultScene == -1 ? 0 : tables.defaultScene, "scene");
}

glm::dmat4 transform_of(const tinygltf::Node& node) {
    if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());

    glm::dmat4 transform{1};
    if (const auto& rotation = node.rotation; !rotation.empty()) {
        transform = glm::mat4_cast(glm::dquat{rotation[3], rotation[0], rotation[1], rotation[2]});
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (!node.scale.empty()) transform[axis] *= node.scale[axis];
        if (!node.translation.empty()) transform[3][axis] = node.translation[axis];
    }
    return transform;
}

}  // namespace

Result<GltfScene> read_gltf_scene(const tinygltf::Model& tables) {
    GltfScene made;
    if (tables.nodes.empty() && tables.scenes.empty()) {
        for (const tinygltf::Mesh& mesh : tables.meshes) {
            made.nodes.push_back({.name = mesh.name, .mesh = static_cast<int>(made.nodes.size())});
        }
        return made;
    }
    Result<std::vector<int>> roots = find_roots(tables.nodes);
    if (!roots) return roots.error();
    if (!tables.scenes.empty()) {
        const auto scene = placed_scene(tables);
        if (!scene) return scene.error();
        *roots = (*scene)->nodes;
    }

    struct Visit {
        int node;
        int parent;
    };
    std::vector<Visit> open;
    const auto visit_later = [&](const std::vector<int>& nodes, int parent) {
        for (std::size_t left = nodes.size(); left != 0; --left) open.push_back({nodes[left - 1], parent});
    };
    std::vector<bool> visited(tables.nodes.size());
    for (visit_later(*roots, -1); !open.empty();) {
        const Visit visit = open.back();
        open.pop_back();
        const auto found = gltf_item(tables.nodes, visit.node, "node");
        if (!found) return found.error();
        const tinygltf::Node& node = **found;
        if (visited[visit.node]) return broken_node(visit.node, "is in the scene twice");
        visited[visit.node] = true;

        if (node.mesh != -1) {
            if (const auto mesh = gltf_item(tables.meshes, node.mesh, "mesh"); !mesh) return mesh.error();
        }
        visit_later(node.children, static_cast<int>(made.nodes.size()));
        made.nodes.push_back({node.name, visit.parent, node.mesh, glm::mat4{transform_of(node)}});
        made.sources.push_back(visit.node);
    }
    return made;
}

std::vector<GltfOrderedNode> order_gltf_nodes(const tinygltf::Model& tables, const GltfScene& scene) {
    std::vector<GltfOrderedNode> order;
    std::vector<bool> placed(tables.nodes.size());
    for (std::size_t i = 0; i < scene.sources.size(); ++i) {
        order.push_back({scene.sources[i], scene.nodes[i].parent});
        placed[scene.sources[i]] = true;
    }
    const auto add_unplaced = [&](const std::vector<int>& nodes, int parent) {
        for (const int node : nodes) {
            if (!placed[node]) order.push_back({node, parent});
        }
    };
    add_unplaced(*find_roots(tables.nodes), -1);
    for (std::size_t i = scene.sources.size(); i < order.size(); ++i) {
        add_unplaced(tables.nodes[order[i].source].children, static_cast<int>(i));
    }
    return order;
}

NodePose gltf_node_pose(const tinygltf::Node& node) {
    const auto vector = [](const std::vector<double>& numbers, std::size_t first = 0) {
        return glm::vec3{narrow_to_float(numbers[first]), narrow_to_float(numbers[first + 1]),
                         narrow_to_float(numbers[first + 2])};
    };
    if (const std::vector<double>& matrix = node.matrix; !matrix.empty()) {
        return NodePose::from_matrix(
            glm::mat4{glm::mat4x3{vector(matrix), vector(matrix, 4), vector(matrix, 8), vector(matrix, 12)}});
    }
    NodePose pose;
    if (!node.translation.empty()) pose.position = vector(node.translation);
    if (!node.rotation.empty())
        pose.rotation = unit_rotation({vector(node.rotation), narrow_to_float(node.rotation[3])});
    if (!node.scale.empty()) pose.scale = vector(node.scale);
    return pose;
}

std::vector<glm::dmat4> gltf_global_transforms(const tinygltf::Model& tables) {
    // A node that the scene lists is placed as a root, even if it has a parent outside the scene.
    std::vector<bool> listed(tables.nodes.size());
    if (const auto scene = placed_scene(tables)) {
        for (const int node : (*scene)->nodes) listed[node] = true;
    }
    std::vector<glm::dmat4> globals(tables.nodes.size(), glm::dmat4{1});
    for (std::vector<int> open = *find_roots(tables.nodes); !open.empty();) {
        const int node = open.back();
        open.pop_back();
        globals[node] *= transform_of(tables.nodes[node]);
        for (const int child : tables.nodes[node].children) {
            if (!listed[child]) globals[child] = globals[node];
            open.push_back(child);
        }
    }
    return globals;
}

}  // namespace kitloft::detail
