#pragma once

#include <algorithm>
#include <cmath>

#include <kitloft/app/app.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

namespace kitloft::tool {

/// A 2D view, which the mouse drags and zooms.
class PanAndZoom {
public:
    static constexpr const char* hint = "   drag: pan   wheel: zoom";

    void fit(const Rect& all, glm::vec2 pixels) {
        zoom_ = all.empty() ? 1 : std::min(pixels.x / all.width, pixels.y / all.height);
        if (zoom_ > 1) zoom_ = std::floor(zoom_);
        middle_ = {all.x + all.width / 2, all.y + all.height / 2};
    }

    void step(const App& app) {
        const Mouse& mouse = app.input().mouse();
        if (app.input().held(MouseButton::left)) middle_ -= mouse.motion / zoom_;
        const glm::vec2 from_middle = mouse.window - glm::vec2{app.window().pixel_size()} / 2.0F;
        const float zoom =
            std::clamp(zoom_ * std::exp2(mouse.wheel.y / 3), std::min(zoom_, 1.0F / 64), std::max(zoom_, 256.0F));
        middle_ += from_middle / zoom_ - from_middle / zoom;
        zoom_ = zoom;
    }

    void pan(glm::vec2 pixels) { middle_ += pixels / zoom_; }
    [[nodiscard]] glm::vec2 middle() const { return middle_; }
    [[nodiscard]] float zoom() const { return zoom_; }

    /// Takes the thing's own units to the screen's pixels.
    [[nodiscard]] Transform placed(glm::ivec2 pixels) const {
        const glm::vec2 corner = glm::vec2{pixels} / 2.0F - middle_ * zoom_;
        return {.position = {std::round(corner.x), std::round(corner.y)}, .scale = glm::vec2{zoom_}};
    }

private:
    glm::vec2 middle_{0, 0};
    float zoom_ = 1;
};

/// A 3D view, in which the mouse orbits the camera.
class Orbit {
public:
    static constexpr const char* hint = "   drag: orbit   wheel: zoom";
    static constexpr glm::vec2 picture_size{768, 768};

    void fit(glm::vec2 pixels) {
        angles_ = {0.6F, -0.4F};
        const float half_angle = std::atan(std::tan(field_of_view / 2) * std::min(1.0F, pixels.x / pixels.y));
        distance_ = 1 / std::sin(half_angle);
    }

    void step(const App& app) {
        const Mouse& mouse = app.input().mouse();
        if (app.input().held(MouseButton::left)) angles_ -= mouse.motion * 0.008F;
        angles_.y = std::clamp(angles_.y, -1.55F, 1.55F);
        distance_ = std::clamp(distance_ * std::exp2(-mouse.wheel.y / 4), 0.05F, 100.0F);
    }

    /// Makes `camera` look at a bounding sphere, and lights that from behind the camera.
    void aim(World& world, Entity camera, glm::vec3 middle, float radius) const {
        const float away = distance_ * radius;
        Transform3d eye;
        eye.set_angles(angles_.x, angles_.y);
        eye.position = middle - eye.forward() * away;
        world.add(camera, eye);
        world.add(camera,
                  Camera3d{.field_of_view = field_of_view, .nearest = away / 50, .farthest = away + 2 * radius});
        world.set_resource(Lighting{.sun_direction = eye.rotation * glm::vec3{0.4F, -0.6F, -0.7F}});
    }

private:
    static constexpr float field_of_view = 0.7F;

    glm::vec2 angles_{0, 0};
    float distance_ = 3;
};

}  // namespace kitloft::tool
