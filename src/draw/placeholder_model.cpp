#include "draw/placeholder_model.hpp"

#include <utility>

#include "draw/bounds.hpp"

namespace kitloft::detail::inline drawing {
namespace {

Model placeholder_cube() {
    ModelMesh mesh;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float side = face % 2 == 0 ? 1 : -1;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const glm::vec2 uv : corners_of({0, 0, 1, 1})) {
            ModelVertex vertex{.normal = glm::vec3{0}, .uv = uv};
            vertex.normal[axis] = side;
            vertex.position[axis] = side / 2;
            vertex.position[(axis + 1) % 3] = (uv.x - 0.5F) * side;
            vertex.position[(axis + 2) % 3] = uv.y - 0.5F;
            mesh.vertices.push_back(vertex);
        }
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
    }
    ModelMaterial material;
    material.texture.smooth = false;
    return Model::from_mesh(std::move(mesh), {material});
}

}  // namespace

const Model& placeholder_model() {
    static const Model cube = placeholder_cube();
    return cube;
}

}  // namespace kitloft::detail::inline drawing
