#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/camera.hpp>

#include "scene/cameras.hpp"
#include "scene/framing.hpp"
#include "scene/local_origin.hpp"
#include "scene/placer.hpp"
#include "scene/steady_view.hpp"
#include "scene/world_effects.hpp"

namespace kitloft {
namespace {

struct ChangeCounts {
    std::atomic<int> held{0};
    std::atomic<std::uint64_t> departures{0};
};

ChangeCounts& counts_of(detail::CameraChange change) noexcept {
    static std::array<ChangeCounts, detail::camera_changes.size()> counts;
    return counts[static_cast<std::size_t>(change)];
}

/// `share` is how much of the distance is to be left.
glm::vec2 eased_towards(glm::vec2 goal, glm::vec2 position, float share) noexcept {
    glm::vec2 eased = goal + (position - goal) * share;
    // Far out, the last steps are too small for a float to take.
    for (const int axis : {0, 1}) {
        const bool stalls = eased[axis] == position[axis] && position[axis] != goal[axis] && share < 1;
        if (stalls && std::abs(position[axis]) >= detail::far_in_2d &&
            detail::PlainCameras::may_depart(detail::CameraChange::far_out))
            eased[axis] = std::nextafter(position[axis], goal[axis]);
    }
    return eased;
}

auto drawing_key(const Camera& camera) noexcept {
    return std::tuple{!camera.target, camera.order, camera.screen_space};
}

View plain_view(const Camera& camera, const Affine& placed, const Canvas& canvas) noexcept {
    return detail::Framing{camera, placed, canvas}.view_from(placed.translation);
}

/// The main camera, or else the one that stands in for it by drawing into a target.
Entity camera_of_screen(const World& world) {
    if (const Entity main = main_camera(world)) return main;
    Entity first;
    std::tuple<bool, int> first_key;
    bool on_screen = false;
    world.each([&](Entity entity, const Camera& camera) {
        if (!camera.active || camera.first_layer >= hud_layer) return;
        on_screen |= !camera.target;
        const std::tuple key{camera.screen_space, camera.order};
        if (std::min(camera.target.size().x, camera.target.size().y) <= 0 || (first && key >= first_key)) return;
        first = entity;
        first_key = key;
    });
    return !on_screen && first && detail::PlainCameras::may_depart() ? first : Entity{};
}

/// Null if it follows nothing. A disabled entity counts as nothing, since its world transform is not kept up to date.
const WorldTransform* followed_transform(const World& world, const Camera& camera) noexcept {
    return world.enabled(camera.follow) ? world.find<WorldTransform>(camera.follow) : nullptr;
}

std::vector<std::pair<Entity, Transform>> unstarted_followers(const World& world) {
    std::vector<std::pair<Entity, Transform>> found;
    world.each(
        [&](Entity entity, const Camera& camera, const detail::Following& following, const Transform& transform) {
            if (!following.started && followed_transform(world, camera) != nullptr)
                found.emplace_back(entity, transform);
        });
    return found;
}

/// Carries a view from the camera's target, if it has one, to the screen.
View shown_on_screen(const View& view, const Camera& camera, const Canvas& canvas) noexcept {
    if (!camera.target) return view;
    const Affine stretch = detail::target_to_screen(camera.target, canvas);
    return {stretch * view.transform, stretch.bounds(view.viewport)};
}

detail::CameraShot shot_of_camera(const World& world, Entity entity, const Camera& camera, const Canvas& canvas,
                                  float fraction) {
    glm::vec2 origin = detail::origin_for(world, entity, camera, canvas);
    if (origin != glm::vec2{0, 0} && !detail::PlainCameras::may_depart(detail::CameraChange::far_out)) origin = {0, 0};
    return detail::steady_shot(world, entity, camera, canvas, fraction, origin);
}

}  // namespace

View camera_view(const World& world, Entity camera, const Canvas& canvas, float fraction) {
    const auto* settings = world.find<Camera>(camera);
    if (settings == nullptr || !world.has<WorldTransform>(camera)) return canvas.view();
    return shot_of_camera(world, camera, *settings, canvas, fraction).view;
}

Entity main_camera(const World& world) {
    Entity first;
    int first_order = 0;
    world.each([&](Entity entity, const Camera& camera) {
        if (!camera.active || camera.screen_space || camera.target || (first && camera.order >= first_order)) return;
        first = entity;
        first_order = camera.order;
    });
    return first;
}

namespace detail {

View screen_view(const World& world, const Canvas& canvas, float fraction) {
    const Entity entity = camera_of_screen(world);
    if (!world.has<WorldTransform>(entity)) return canvas.view();
    const auto& camera = world.get<Camera>(entity);
    const CameraShot steady = shot_of_camera(world, entity, camera, canvas, fraction);
    return shown_on_screen(jolted(steady, world, entity, canvas, fraction).view, camera, canvas);
}

View aiming_view(const World& world, const Canvas& canvas) {
    const Entity entity = camera_of_screen(world);
    const auto* placed = world.find<WorldTransform>(entity);
    if (placed == nullptr) return canvas.view();
    const auto& camera = world.get<Camera>(entity);
    return shown_on_screen(plain_view(camera, placed->affine(), canvas), camera, canvas);
}

RenderTarget screen_target(const World& world) {
    const auto* camera = world.find<Camera>(camera_of_screen(world));
    return camera != nullptr ? camera->target : RenderTarget{};
}

Affine target_to_screen(const RenderTarget& target, const Canvas& canvas) noexcept {
    if (target.size() == canvas.pixels) return {};
    const Rect area = canvas.area();
    return Affine::place({area.x, area.y}, 0, glm::vec2{area.width, area.height} / glm::vec2{target.size()});
}

PlainCameras::PlainCameras(CameraChange without) noexcept : without_(without) {
    ++counts_of(without_).held;
}

PlainCameras::~PlainCameras() {
    --counts_of(without_).held;
}

bool PlainCameras::may_depart(CameraChange change) noexcept {
    if (counts_of(change).held > 0) return false;
    ++counts_of(change).departures;
    return true;
}

std::uint64_t PlainCameras::departures(CameraChange change) noexcept {
    return counts_of(change).departures;
}

void collect_shots(World& world, const Canvas& canvas, float fraction, std::vector<CameraShot>& shots) {
    static const Camera whole_world{.screen_space = true, .order = INT_MIN};
    static const Camera whole_hud{
        .first_layer = hud_layer, .last_layer = INT_MAX, .screen_space = true, .order = INT_MAX};

    shots.clear();
    const auto add = [&](CameraShot shot) {
        if (shot.view.viewport.empty()) return;
        shot.local_visible = shot.local_view.transform.inverse().bounds(shot.view.viewport);
        shots.push_back(shot);
    };
    const auto add_default = [&](const Camera& camera) {
        const View view = plain_view(camera, {}, canvas);
        add({.camera = &camera, .view = view, .local_view = view});
    };
    bool shows_world = false;
    bool shows_hud = false;
    world.each([&](Entity entity, const Camera& camera, const WorldTransform&) {
        if (!camera.target) {
            shows_world |= camera.first_layer < hud_layer;
            shows_hud |= camera.last_layer >= hud_layer;
        }
        if (!camera.active) return;
        const glm::vec2 origin = origin_for(world, entity, camera, canvas);
        add(jolted(steady_shot(world, entity, camera, canvas, fraction, origin), world, entity, canvas, fraction));
    });
    if (!shows_world) add_default(whole_world);
    if (!shows_hud) add_default(whole_hud);
    std::stable_sort(shots.begin(), shots.end(), [](const CameraShot& a, const CameraShot& b) {
        return drawing_key(*a.camera) < drawing_key(*b.camera);
    });
}

void follow_targets(World& world, float seconds) {
    world.each([&](Entity entity, const Camera& camera, Following& following) {
        const WorldTransform* target = followed_transform(world, camera);
        if (target == nullptr || (following.started && seconds <= 0)) return;
        auto* transform = world.find<Transform>(entity);
        if (transform == nullptr) return;

        const glm::vec2 goal = target->position() + camera.follow_offset;
        if (following.started && camera.follow_seconds > 0) {
            transform->position = eased_towards(goal, transform->position, std::exp2(-seconds / camera.follow_seconds));
        } else {
            const bool jumps = !following.started || (transform->position != goal && !Placer2d::state(*target).moved);
            if (jumps) skip_interpolation(world, entity);
            transform->position = goal;
        }
        following.started = true;
        Placer2d::update_below(world, entity);
    });
}

void start_followers(World& world) {
    if (unstarted_followers(world).empty() || !PlainCameras::may_depart()) return;
    update_transforms(world);
    follow_targets(world, 0);
}

void place_for_painting(World& world) {
    update_transforms(world);
    const std::vector<std::pair<Entity, Transform>> unstarted = unstarted_followers(world);
    if (unstarted.empty()) return;
    follow_targets(world, 0);
    update_transforms(world);
    if (!PlainCameras::may_depart()) return;
    for (const auto& [entity, transform] : unstarted) {
        world.get<Transform>(entity) = transform;
        world.get<Following>(entity).started = false;
    }
}

}  // namespace detail
}  // namespace kitloft
