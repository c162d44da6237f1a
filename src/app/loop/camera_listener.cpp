#include "app/loop/camera_listener.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <glm/geometric.hpp>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/camera.hpp>
#include <kitloft/scene/camera3d.hpp>
#include <kitloft/scene/transform3d.hpp>

#include "scene/cameras.hpp"

namespace kitloft::detail {
namespace {

AudioListener listener_of_view(const View& view, const Canvas& canvas) {
    const Rect pixels = view.viewport.empty() ? canvas.area() : view.viewport;
    const Affine to_world = view.transform.inverse();
    const glm::vec2 middle = to_world * glm::vec2{pixels.x + pixels.width / 2, pixels.y + pixels.height / 2};
    const glm::vec2 size{glm::length(to_world.x_axis) * pixels.width, glm::length(to_world.y_axis) * pixels.height};
    return {{middle, 0}, {to_world.x_axis, 0}, std::min(size.x, size.y) / 2, glm::length(size)};
}

std::optional<AudioListener> listener_in_3d(const World& world) {
    constexpr float full_distance = 2;
    constexpr float silent_distance = 50;
    std::optional<AudioListener> listener;
    std::pair<bool, int> first_key;
    world.each([&](const Camera3d& camera, const WorldTransform3d& placed) {
        const std::pair key{static_cast<bool>(camera.target), camera.order};
        if (!camera.active || (listener && key >= first_key)) return;
        listener = AudioListener{placed.position(), glm::vec3{placed.matrix()[0]}, full_distance, silent_distance};
        first_key = key;
    });
    return listener;
}

bool has_world_camera(const World& world) {
    bool found = false;
    world.each([&found](const Camera& camera) { found |= camera.active && camera.first_layer < hud_layer; });
    return found;
}

}  // namespace

AudioListener camera_listener(const Screens& screens, const Canvas& canvas) {
    for (std::size_t index = screens.size(); index-- > 0;) {
        const World& world = screens.at(index).world();
        if (const std::optional<AudioListener> listener = listener_in_3d(world)) return *listener;
        if (has_world_camera(world)) return listener_of_view(aiming_view(world, canvas), canvas);
    }
    return listener_of_view(canvas.view(), canvas);
}

}  // namespace kitloft::detail
