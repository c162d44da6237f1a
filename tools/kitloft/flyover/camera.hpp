#pragma once

#include <memory>

#include <glm/mat4x4.hpp>

#include <kitloft/app/app.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft::tool {

/// An axis-aligned box with finite corners. In 2D, z is 0.
struct WorldBox {
    glm::vec3 low{0};
    glm::vec3 high{0};
};

/// Looks at part of a world: straight down in 2D, and from an orbit around a point in 3D.
class FlyingCamera {
public:
    FlyingCamera() = default;
    virtual ~FlyingCamera() = default;
    FlyingCamera(const FlyingCamera&) = delete;
    FlyingCamera& operator=(const FlyingCamera&) = delete;

    virtual void fit(const WorldBox& box, glm::vec2 pixels) = 0;
    /// Handles the mouse and keys.
    virtual void step(const App& app, float seconds) = 0;
    [[nodiscard]] virtual const char* hint() const = 0;

    /// The point in the middle of the view.
    [[nodiscard]] virtual glm::vec3 focus() const = 0;
    /// How far from that it is worth loading.
    [[nodiscard]] virtual float reach(glm::vec2 pixels) const = 0;

    /// Makes `camera` show the view.
    virtual void aim(World& world, Entity camera, glm::ivec2 pixels) = 0;
    /// Takes a point of the world to the clip space of the last `aim`.
    [[nodiscard]] virtual glm::mat4 to_clip() const = 0;
};

[[nodiscard]] std::unique_ptr<FlyingCamera> flying_camera(bool is_3d);

}  // namespace kitloft::tool
