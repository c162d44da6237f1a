#include <cmath>

#include <glm/common.hpp>

#include <kitloft/ecs/world.hpp>

#include "scene/framing.hpp"
#include "scene/world_effects.hpp"

namespace kitloft::detail {
namespace {

/// An offset that would leave the bounds goes the other way, so that a camera at their edge shakes as much.
glm::vec2 jolted_focus(const Framing& framing, glm::vec2 focus, glm::vec2 offset) noexcept {
    focus = framing.kept_inside(focus);
    const glm::vec2 forth = framing.kept_inside(focus + offset);
    const glm::vec2 back = framing.kept_inside(focus - offset);
    for (const int axis : {0, 1}) {
        const bool blocked = forth[axis] != focus[axis] + offset[axis];
        const bool reverses = blocked && std::abs(back[axis] - focus[axis]) > std::abs(forth[axis] - focus[axis]);
        focus[axis] = reverses ? back[axis] : forth[axis];
    }
    return focus;
}

bool fits_in_bounds(const Camera& camera, const Framing& framing, const Rect& viewport) noexcept {
    const Rect seen = framing.linear.inverse().bounds(viewport);
    return camera.screen_space || camera.bounds.empty() ||
           (seen.width <= camera.bounds.width && seen.height <= camera.bounds.height);
}

}  // namespace

CameraShot jolted(const CameraShot& shot, const World& world, Entity camera, const Canvas& canvas, float fraction) {
    const auto* effects = world.find_resource<WorldEffects>();
    const CameraJolt jolt = effects != nullptr ? effects->jolt(world, camera, fraction) : CameraJolt{};
    const bool still = jolt.offset == glm::vec2{0, 0} && jolt.rotation == 0;
    if (still || !std::isfinite(jolt.offset.x + jolt.offset.y + jolt.rotation)) return shot;

    const Affine placed = world.get<WorldTransform>(camera).between_steps(fraction);
    const Framing framing{*shot.camera, placed, canvas, shot.origin};
    const glm::vec2 focus = shot.local_view.transform.inverse() * framing.focus_pixel;
    const glm::vec2 offset = framing.linear.inverse() * (jolt.offset * (shot.camera->target ? 1 : canvas.scale()));
    CameraShot moved = shot;

    if (jolt.rotation != 0) {
        // A rotated view has no whole pixels to keep to, and rounding could take it past the bounds.
        Camera smooth = *shot.camera;
        smooth.snap_to_pixels = false;
        const Framing rotated{smooth, Affine::rotate(jolt.rotation) * placed, canvas, shot.origin};
        if (fits_in_bounds(smooth, rotated, shot.view.viewport)) {
            moved.local_view = rotated.view_from(jolted_focus(rotated, focus, offset));
            moved.view = rotated.in_world(moved.local_view);
            moved.pin = {};
            return moved;
        }
    }
    glm::vec2 shift = framing.linear * (focus - jolted_focus(framing, focus, offset));
    if (shot.camera->snap_to_pixels) shift = glm::trunc(shift);
    moved.view.transform.translation += shift;
    moved.local_view.transform.translation += shift;
    moved.pin.pixel += shift;
    return moved;
}

}  // namespace kitloft::detail
