#pragma once

#include <initializer_list>

#include <glm/gtc/matrix_transform.hpp>

#include <kitloft/media/model.hpp>

#include "draw_gl/gl_fixture.hpp"

namespace drawing_test {

/// From (0, 0) to (1, 1), facing +z, with the texture upright and `repeats` times across.
inline ModelMesh square_mesh(float repeats = 1) {
    ModelMesh mesh{.indices = {0, 1, 2, 0, 2, 3}};
    for (const glm::vec2 at : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
        mesh.vertices.push_back({.position = {at, 0}, .normal = {0, 0, 1}, .uv = {at.x * repeats, 1 - at.y}});
    }
    return mesh;
}

inline ModelCopy instance_at(glm::vec3 position, Color tint = {}, glm::vec3 scale = {1, 1, 1}) {
    return {glm::scale(glm::translate(glm::mat4{1}, position), scale), tint};
}

/// A unit is a pixel, y is up, and surfaces show their own colours.
inline View3d flat_view(float width, float height) {
    return {.projection = glm::ortho(0.F, width, 0.F, height, -100.F, 100.F),
            .lighting = {.sun = color('k'), .ambient = color('w')}};
}

/// One pixel, lit only by a white sun.
inline View3d sunlit_view(glm::vec3 direction) {
    View3d view = flat_view(1, 1);
    view.lighting = {.sun_direction = direction, .sun = color('w'), .ambient = color('k')};
    return view;
}

class Models : public Gl {
protected:
    Handle<Model> model_of(ModelMesh mesh, std::vector<ModelMaterial> materials = {}) {
        return assets->insert("made/" + std::to_string(++made),
                              Model::from_mesh(std::move(mesh), std::move(materials)));
    }
    Handle<Model> square(const ModelMaterial& material = {}) { return model_of(square_mesh(), {material}); }
    ModelTexture hard(std::string_view rows) { return {.image = add(rows), .smooth = false}; }

    void put(const Handle<Model>& model, std::initializer_list<ModelCopy> instances) { list.models(model, instances); }

    void scene(const View3d& view, const Handle<Model>& model,
               std::initializer_list<ModelCopy> instances = {ModelCopy{}}) {
        list.begin_3d(view);
        put(model, instances);
        list.end_3d();
    }

    /// Red at the top left, in front of green along the top, over blue.
    void overlapping_scene() {
        list.clear(color('b'));
        scene(flat_view(2, 2), square(),
              {instance_at({0, 1, 5}, color('r')), instance_at({0, 1, 0}, color('g'), {2, 1, 1})});
    }

    Color pixel() { return capture(1, 1).at(0, 0); }
};

}  // namespace drawing_test
