#include "scene/steady_view.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <kitloft/ecs/world.hpp>

#include "scene/framing.hpp"
#include "scene/local_origin.hpp"

namespace kitloft::detail {
namespace {

/// Rounds a scroll as renderers round the edges of what they draw. The threshold is also off the half pixel, on which
/// round speeds and sizes put a value, and about which rounding errors would then swing it.
float whole_scroll(float pixels) noexcept {
    return std::floor(pixels + (0.5F + 1.F / 128));
}

glm::vec2 start_of_step(const WorldTransform& placed) noexcept {
    return placed.between_steps(0).translation;
}

/// A distance that rounding errors alone can make at that position.
float rounding_noise(glm::vec2 position) noexcept {
    return 2 * std::numeric_limits<float>::epsilon() * std::max(std::abs(position.x), std::abs(position.y));
}

const WorldTransform* placed_parent(const World& world, Entity entity) noexcept {
    const Entity parent = world.parent(entity);
    return world.has<Transform>(parent) ? world.find<WorldTransform>(parent) : nullptr;
}

/// The highest of the entity and its ancestors that have all moved alike in this step.
Entity top_moving_with(const World& world, Entity entity, const WorldTransform& placed) noexcept {
    const glm::vec2 moved = placed.position() - start_of_step(placed);
    while (const WorldTransform* above = placed_parent(world, entity)) {
        const float apart = glm::distance(above->position() - start_of_step(*above), moved);
        if (!(apart <= 2 * rounding_noise(placed.position()))) break;
        entity = world.parent(entity);
    }
    return entity;
}

}  // namespace

glm::vec2 origin_for(const World& world, Entity entity, const Camera& camera, const Canvas& canvas) {
    const Affine& placed = world.get<WorldTransform>(entity).affine();
    return local_origin(Framing{camera, placed, canvas}.kept_inside(placed.translation), far_in_2d);
}

CameraShot steady_shot(const World& world, Entity entity, const Camera& camera, const Canvas& canvas, float fraction,
                       glm::vec2 origin) {
    const auto& placed = world.get<WorldTransform>(entity);
    const Affine between = placed_from(origin, placed, fraction);
    const Framing framing{camera, between, canvas, origin};
    const View plain = framing.view_from(between.translation);
    CameraShot shot{&camera, framing.in_world(plain), origin, plain};

    const auto* followed = world.find<WorldTransform>(camera.follow);
    const WorldTransform* subject = followed != nullptr ? followed : placed_parent(world, entity);
    if (subject == nullptr || !camera.snap_to_pixels || !PlainCameras::may_depart()) return shot;
    const glm::vec2 offset = followed != nullptr ? camera.follow_offset : glm::vec2{0, 0};
    const bool eases = followed != nullptr && camera.follow_seconds > 0;

    // Differences come first, so that a steady lag is the same number in every frame, however far from the origin.
    const Affine& linear = framing.linear;
    const auto at = [origin](const WorldTransform& of, float when) {
        return placed_from(origin, of, when).translation;
    };
    const glm::vec2 lag_before = at(*subject, 0) + offset - at(placed, 0);
    const glm::vec2 lag_change = at(*subject, 1) + offset - at(placed, 1) - lag_before;
    const glm::vec2 on_screen =
        framing.focus_pixel + linear * (lag_before + lag_change * std::min(fraction, 1.F) - offset);
    const glm::vec2 position = at(*subject, fraction);
    const glm::vec2 from_origin = linear * position + framing.origin_phase;
    const glm::vec2 moved = linear * (subject->position() - start_of_step(*subject));
    const glm::vec2 slipped = linear * lag_change;
    const glm::vec2 held_back = linear * (framing.kept_inside(between.translation) - between.translation);
    const float noise = rounding_noise(position) * glm::length(linear.x_axis);

    glm::vec2 scroll = plain.transform.translation - framing.origin_phase;
    glm::vec2 subject_offset = from_origin;
    for (int axis = 0; axis < 2; ++axis) {
        const bool moves = std::abs(moved[axis]) > noise + 1e-4F;
        if (std::abs(held_back[axis]) > 1e-3F || (eases && !moves)) continue;
        // The share of the subject's motion that the camera does not match. The camera is taken to be where it is when
        // the subject is exactly on its nearest pixel, so that neither wavers while the camera catches up.
        const bool slips = moves && std::abs(slipped[axis]) > noise;
        const float slip = slips ? std::clamp(slipped[axis] / moved[axis], 0.F, 1.F) : 0;
        const float nearest = -whole_scroll(-from_origin[axis]);
        scroll[axis] = whole_scroll(on_screen[axis] + slip * (nearest - from_origin[axis])) - nearest;
        if (moves && slip < 1) subject_offset[axis] = nearest;
    }
    // That pixel of leeway must not show what is past the bounds.
    const glm::vec2 focus = linear.inverse() * (framing.focus_pixel - scroll - framing.origin_phase);
    scroll = glm::round(scroll + linear * (focus - framing.kept_inside(focus)));
    shot.local_view.transform.translation = scroll + framing.origin_phase;
    shot.view = framing.in_world(shot.local_view);

    if (moved != glm::vec2{0, 0}) {
        const Entity top = top_moving_with(world, followed != nullptr ? camera.follow : world.parent(entity), *subject);
        shot.pin = {top, position, scroll + subject_offset};
    }
    return shot;
}

}  // namespace kitloft::detail
