#include <algorithm>
#include <cmath>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "preview/subject.hpp"

namespace kitloft::tool {
namespace {

/// A model, around which the mouse moves the camera.
class ModelSubject final : public Subject {
public:
    explicit ModelSubject(const Handle<Model>& model) : Subject(model) {}

    [[nodiscard]] glm::vec2 own_size() const override { return {768, 768}; }

    void fit(glm::vec2 pixels) override {
        angles_ = {0.6F, -0.4F};
        const float half_angle = std::atan(std::tan(field_of_view / 2) * std::min(1.0F, pixels.x / pixels.y));
        distance_ = 1 / std::sin(half_angle);
    }

    void step(App& app, float /*seconds*/) override {
        const Mouse& mouse = app.input().mouse();
        if (app.input().held(MouseButton::left)) angles_ -= mouse.motion * 0.008F;
        angles_.y = std::clamp(angles_.y, -1.55F, 1.55F);
        distance_ = std::clamp(distance_ * std::exp2(-mouse.wheel.y / 4), 0.05F, 100.0F);
    }

    void draw(DrawList& list, glm::ivec2 pixels) override {
        // Whatever its units, the model is brought into a ball of radius 1 at the origin.
        const Handle<Model> model = asset().as<Model>();
        const glm::vec3 half = model->bounds.max / 2.0F - model->bounds.min / 2.0F;
        const float radius = std::hypot(half.x, half.y, half.z);
        const float scale = radius > 0 ? 1 / radius : 1;
        Transform3d eye;
        eye.set_angles(angles_.x, angles_.y);
        eye.position = -eye.forward() * distance_;

        world_.clear();
        world_.spawn(Transform3d{.position = -(model->bounds.min + half) * scale, .scale = glm::vec3{scale}},
                     ModelInstance{model});
        world_.spawn(eye,
                     Camera3d{.field_of_view = field_of_view, .nearest = distance_ / 50, .farthest = distance_ + 2});
        world_.set_resource(Lighting{.sun_direction = eye.rotation * glm::vec3{0.4F, -0.6F, -0.7F}});
        painter_.paint(world_, list, {.pixels = pixels});
    }

    [[nodiscard]] std::string caption() const override {
        return std::to_string(asset().as<Model>()->triangle_count()) + " triangles   drag: orbit   wheel: zoom";
    }

private:
    static constexpr float field_of_view = 0.7F;

    World world_;
    Painter painter_;
    glm::vec2 angles_{0, 0};
    float distance_ = 3;
};

}  // namespace

std::unique_ptr<Subject> model_subject(const Handle<Model>& model) {
    return std::make_unique<ModelSubject>(model);
}

}  // namespace kitloft::tool
