#include "flyover/camera.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "preview/viewpoints.hpp"

namespace kitloft::tool {
namespace {

/// To the right and down the screen.
glm::vec2 flight_keys(const Input& input) {
    const auto held = [&](Key letter, Key arrow) { return input.held(letter) || input.held(arrow) ? 1.0F : 0.0F; };
    return {held(Key::d, Key::right) - held(Key::a, Key::left), held(Key::s, Key::down) - held(Key::w, Key::up)};
}

class FlyingCamera2d final : public FlyingCamera {
public:
    void fit(const WorldBox& box, glm::vec2 pixels) override {
        view_.fit({box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y}, pixels);
    }

    void step(const App& app, float seconds) override {
        view_.step(app);
        view_.pan(flight_keys(app.input()) * seconds * static_cast<float>(app.window().pixel_size().y));
    }

    [[nodiscard]] const char* hint() const override { return "   drag, WASD: fly   wheel: zoom"; }
    [[nodiscard]] glm::vec3 focus() const override { return {view_.middle(), 0}; }
    [[nodiscard]] float reach(glm::vec2 pixels) const override { return 0.7F * glm::length(pixels) / view_.zoom(); }

    void aim(World& world, Entity camera, glm::ivec2 pixels) override {
        const Transform placed = view_.placed(pixels);
        world.add(camera, Transform{-placed.position / placed.scale});
        world.add(camera, Camera{.zoom = placed.scale.x, .last_layer = INT_MAX, .screen_space = true});
        const glm::vec2 per_pixel = glm::vec2{2, -2} / glm::vec2{pixels};
        to_clip_[0].x = placed.scale.x * per_pixel.x;
        to_clip_[1].y = placed.scale.y * per_pixel.y;
        to_clip_[3] = {placed.position * per_pixel + glm::vec2{-1, 1}, 0, 1};
    }

    [[nodiscard]] glm::mat4 to_clip() const override { return to_clip_; }

private:
    PanAndZoom view_;
    glm::mat4 to_clip_{1};
};

class FlyingCamera3d final : public FlyingCamera {
public:
    void fit(const WorldBox& box, glm::vec2 pixels) override {
        const float radius = std::max(glm::length(box.high - box.low) / 2, 1e-3F);
        const float half_angle = std::atan(std::tan(field_of_view / 2) * std::min(1.0F, pixels.x / pixels.y));
        focus_ = (box.low + box.high) / 2.0F;
        angles_ = {0.6F, -0.6F};
        distance_ = radius / std::sin(half_angle);
    }

    void step(const App& app, float seconds) override {
        const Input& input = app.input();
        const Mouse& mouse = input.mouse();
        if (input.held(MouseButton::left)) angles_ -= mouse.motion * 0.008F;
        angles_.y = std::clamp(angles_.y, -1.55F, 1.55F);
        distance_ = std::clamp(distance_ * std::exp2(-mouse.wheel.y / 4), 1e-3F, 1e11F);

        Transform3d level;
        level.set_angles(angles_.x);
        const glm::vec2 keys = flight_keys(input);
        const float rise = (input.held(Key::e) ? 1.0F : 0.0F) - (input.held(Key::q) ? 1.0F : 0.0F);
        focus_ += level.rotation * glm::vec3{keys.x, rise, keys.y} * distance_ * seconds;
    }

    [[nodiscard]] const char* hint() const override { return "   WASD, Q, E: fly   drag: orbit   wheel: zoom"; }
    [[nodiscard]] glm::vec3 focus() const override { return focus_; }
    [[nodiscard]] float reach(glm::vec2 /*pixels*/) const override { return 3 * distance_; }

    void aim(World& world, Entity camera, glm::ivec2 pixels) override {
        Transform3d eye;
        eye.set_angles(angles_.x, angles_.y);
        eye.position = focus_ - eye.forward() * distance_;
        world.add(camera, eye);
        world.add(camera,
                  Camera3d{.field_of_view = field_of_view, .nearest = distance_ / 50, .farthest = distance_ * 100});
        update_transforms(world);
        const View3d view = camera_view_3d(world, camera, {.pixels = pixels});
        to_clip_ = view.projection * view.view;
    }

    [[nodiscard]] glm::mat4 to_clip() const override { return to_clip_; }

private:
    static constexpr float field_of_view = 0.7F;

    glm::vec3 focus_{0};
    glm::vec2 angles_{0, 0};
    float distance_ = 1;
    glm::mat4 to_clip_{1};
};

}  // namespace

std::unique_ptr<FlyingCamera> flying_camera(bool is_3d) {
    if (is_3d) return std::make_unique<FlyingCamera3d>();
    return std::make_unique<FlyingCamera2d>();
}

}  // namespace kitloft::tool
