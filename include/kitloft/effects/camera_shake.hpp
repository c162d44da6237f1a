#pragma once

#include <glm/vec2.hpp>

#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class World;

/// Shakes the view of the entity's `Camera`, by smooth noise. Only the picture moves: the camera's `Transform`, its
/// following, `camera_view` and the mouse's place in the world do not, and the view stays inside `Camera::bounds`.
struct CameraShake {
    float strength = 0;        ///< From 0 to 1. The view moves by this share of `offset` and `rotation` at most.
    glm::vec2 offset{12, 12};  ///< In logical units, whatever the zoom.
    float rotation = 0;        ///< In radians. Left out where the bounds leave no room for it.
    float frequency = 24;      ///< Changes of direction in a second.
    float decay = 2;           ///< How much strength it loses in a second; 0 keeps a steady rumble.
};

/// Adds `amount` to the camera's `CameraShake::strength`, but not past `limit`, so that many small hits never amount to
/// a large one. Gives the camera a `CameraShake` if it has none. Does nothing if it is dead.
void shake_camera(World& world, Entity camera, float amount, float limit = 1);

/// The same for the `main_camera` or, if there is none, each active camera that is not in screen space.
/// A world with no `Camera` does not shake.
void shake_camera(World& world, float amount, float limit = 1);

}  // namespace kitloft
