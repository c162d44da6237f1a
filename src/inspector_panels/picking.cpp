#include "inspector_panels/picking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <kitloft/media/model_rig.hpp>
#include <kitloft/scene/camera3d.hpp>
#include <kitloft/scene/draw_group.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/model_animator.hpp>
#include <kitloft/scene/model_rays.hpp>
#include <kitloft/scene/sprite_options.hpp>
#include <kitloft/scene/text.hpp>

#include "draw/placeholder_model.hpp"
#include "scene/cameras.hpp"
#include "scene/group_place.hpp"
#include "scene/sprite_quad.hpp"

namespace kitloft::detail {
namespace {

using Corners = std::array<glm::vec2, 4>;

/// The cameras whose pictures reach the screen, the front one first, with views in the screen's pixels.
std::vector<CameraShot> screen_shots(const PaintedWorld& painted) {
    std::vector<CameraShot> shots;
    collect_shots(painted.world, painted.canvas, painted.fraction, shots);
    const RenderTarget shown = screen_target(painted.world);
    std::erase_if(shots, [&](const CameraShot& shot) {
        // A target that is shown covers the default view of the world.
        return shot.camera->target ? shot.camera->target != shown : shown && shot.camera->first_layer < hud_layer;
    });
    for (CameraShot& shot : shots) {
        if (!shot.camera->target) continue;
        const Affine stretch = target_to_screen(shown, painted.canvas);
        shot.view = {stretch * shot.view.transform, stretch.bounds(shot.view.viewport)};
    }
    std::ranges::reverse(shots);
    return shots;
}

/// The same in 3D. If no camera draws on the screen, the first one's target is taken to be shown.
std::vector<View3d> screen_views_3d(const PaintedWorld& painted) {
    const World& world = painted.world;
    std::vector<std::pair<int, Entity>> cameras;
    bool on_screen = false;
    world.each([&](Entity entity, const Camera3d& camera, const WorldTransform3d&) {
        if (camera.active) cameras.emplace_back(camera.order, entity);
        on_screen |= camera.active && !camera.target;
    });
    world.each(
        [&](const Camera& camera) { on_screen |= camera.active && !camera.target && camera.first_layer < hud_layer; });
    std::ranges::sort(cameras, std::greater{});
    const RenderTarget shown =
        on_screen || cameras.empty() ? RenderTarget{} : world.get<Camera3d>(cameras.back().second).target;
    std::vector<View3d> views;
    for (const auto& [order, camera] : cameras) {
        if (world.get<Camera3d>(camera).target != shown) continue;
        View3d& view = views.emplace_back(camera_view_3d(world, camera, painted.canvas, painted.fraction));
        if (shown) view.viewport = target_to_screen(shown, painted.canvas).bounds(view.viewport);
    }
    return views;
}

bool shows_layer(const CameraShot& shot, int layer) noexcept {
    return layer >= shot.camera->first_layer && layer <= shot.camera->last_layer;
}

Corners placed_box(const Rect& box, const Affine& placed) noexcept {
    return {placed * glm::vec2{box.x, box.y}, placed * glm::vec2{box.right(), box.y},
            placed * glm::vec2{box.right(), box.bottom()}, placed * glm::vec2{box.x, box.bottom()}};
}

Corners text_corners(const Text& text, const Affine& placed) {
    const Font* font = text.font.get_or_fallback();
    glm::vec2 size = measure_text(font != nullptr ? *font : Font{}, text.text, text.format, text.spans);
    if (text.format.wrap_width > 0) size.x = text.format.wrap_width;
    return placed_box({-size.x * text.origin.x, -size.y * text.origin.y, size.x, size.y}, placed);
}

/// Returns a point's coordinates in a quad, from (0, 0) to (1, 1), or nothing if it is outside.
std::optional<glm::vec2> quad_coordinates(const Corners& corners, glm::vec2 point) noexcept {
    const glm::vec2 across = corners[1] - corners[0];
    const glm::vec2 down = corners[3] - corners[0];
    if (across.x * down.y == across.y * down.x) return {};
    const glm::vec2 share = Affine{across, down, corners[0]}.inverse() * point;
    return Rect{0, 0, 1, 1}.contains(share.x, share.y) ? std::optional{share} : std::nullopt;
}

bool is_transparent_at(const Sprite& sprite, const SpritePicture& picture, glm::vec2 share) {
    const Image* image = picture.image != nullptr ? picture.image->get() : nullptr;
    if (image == nullptr || sprite.tint.a == 0) return sprite.tint.a == 0;
    const Rect whole{0, 0, static_cast<float>(image->width), static_cast<float>(image->height)};
    const Rect source = picture.cutout.source == Rect{} ? whole : picture.cutout.source;
    const float x = source.x + share.x * source.width;
    const float y = source.y + share.y * source.height;
    return !whole.contains(x, y) || image->at(static_cast<int>(x), static_cast<int>(y)).a == 0;
}

bool is_faded_out_by_group(const World& world, Entity entity) {
    return any_group_over(world, entity, [](const DrawGroup& group) { return group.tint.a == 0; });
}

/// A layer, a depth and a `DrawOrder`.
using PlaceInOrder = std::tuple<int, float, std::uint64_t>;

struct Hit2d {
    Entity entity;
    std::vector<PlaceInOrder> places;  ///< Of each group that sorts it, the outermost first, and then its own.
};

Hit2d hit_of(const World& world, Entity entity, int layer, float depth) {
    Hit2d hit{entity, {}};
    const auto add = [&](Entity placed, int in_layer, float at_depth) {
        const auto* order = world.find<DrawOrder>(placed);
        hit.places.emplace_back(in_layer, std::isnan(at_depth) ? 0 : at_depth, order != nullptr ? order->number : 0);
    };
    add(entity, layer, depth);
    for (; entity; entity = world.parent(entity)) {
        if (const std::optional<GroupPlace> place = group_place(world, entity)) add(entity, place->layer, place->depth);
    }
    std::ranges::reverse(hit.places);
    return hit;
}

void append_front_first(std::vector<Hit2d>& hits, std::vector<Entity>& out) {
    std::ranges::sort(hits, std::greater{}, &Hit2d::places);
    for (const Hit2d& hit : hits) out.push_back(hit.entity);
}

void pick_flat(const PaintedWorld& painted, const CameraShot& shot, glm::vec2 pixel, std::vector<Entity>& front,
               std::vector<Entity>& behind) {
    const World& world = painted.world;
    const glm::vec2 point = shot.view.transform.inverse() * pixel;
    std::vector<Hit2d> solid;
    std::vector<Hit2d> faint;
    const auto add = [&](std::vector<Hit2d>& hits, Entity entity, int layer, float depth) -> Hit2d* {
        Hit2d hit = hit_of(world, entity, layer, depth);
        if (!shows_layer(shot, std::get<0>(hit.places.front())) || is_hidden_by_group(world, entity)) return nullptr;
        return &(is_faded_out_by_group(world, entity) ? faint : hits).emplace_back(std::move(hit));
    };
    world.each([&](Entity entity, const Sprite& sprite, const Animation* animation, const SpriteTarget* target,
                   const LastPicture& last, const WorldTransform& placed) {
        if (!sprite.visible) return;
        const SpritePicture picture = choose_picture({sprite, animation, target}, last);
        const auto share =
            quad_coordinates(corners_of(sprite, picture.cutout, placed.between_steps(painted.fraction)), point);
        if (!share) return;
        // A panel or a pattern is taken anywhere in its box.
        const bool stretched = !world.has<NinePatch>(entity) && !world.has<Tiling>(entity);
        const bool transparent = stretched ? is_transparent_at(sprite, picture, *share) : sprite.tint.a == 0;
        add(transparent ? faint : solid, entity, sprite.layer, sprite.depth);
    });
    world.each([&](Entity entity, const Text& text, const WorldTransform& placed) {
        if (text.visible && quad_coordinates(text_corners(text, placed.between_steps(painted.fraction)), point)) {
            add(solid, entity, text.layer, text.depth);
        }
    });
    world.each([&](Entity entity, const Level& level, const WorldTransform& placed) {
        if (!level.visible || !level.map.ready() ||
            !quad_coordinates(placed_box(level.map->bounds(), placed.between_steps(painted.fraction)), point)) {
            return;
        }
        if (Hit2d* hit = add(faint, entity, level.first_layer, 0))
            std::get<0>(hit->places.front()) = std::numeric_limits<int>::min();
    });
    append_front_first(solid, front);
    append_front_first(faint, behind);
}

void pick_models(const PaintedWorld& painted, const View3d& view, glm::vec2 pixel, std::vector<Entity>& out) {
    const Ray3 ray = camera_ray(view, pixel);
    for (const ModelHit& hit : ModelRayCaster{}.cast_all(painted.world, ray, {.fraction = painted.fraction})) {
        const glm::vec4 clip = view.projection * (view.view * glm::vec4{hit.position, 1});
        if (clip.z <= clip.w) out.push_back(hit.entity);  // It is nearer than the far plane.
    }
}

/// The axis-aligned box (AABB) of what is drawn.
std::optional<ModelBounds> drawn_bounds(const ModelInstance& instance, const ModelAnimator* animator) {
    const Model* const model = model_drawn_for(instance.model);
    if (model == nullptr) return {};
    if (animator == nullptr || !instance.model.ready() || !model->rig) return model->bounds;
    return model->rig->posed_mesh(animator->pose(*model->rig)).bounds;
}

void outline_flat(const World& world, Entity entity, const CameraShot& shot, const Affine& placed,
                  std::vector<OutlineEdge>& out) {
    const Affine to_pixels = shot.view.transform * placed;
    const auto around = [&](const Corners& corners) {
        for (std::size_t at = 0; at < 4; ++at) out.push_back({corners[at], corners[(at + 1) % 4], shot.view.viewport});
    };
    const auto* sprite = world.find<Sprite>(entity);
    const auto* last = world.find<LastPicture>(entity);
    const auto* text = world.find<Text>(entity);
    const auto* level = world.find<Level>(entity);
    const auto is_shown = [&](int layer) {
        return shows_layer(shot, std::get<0>(hit_of(world, entity, layer, 0).places.front()));
    };
    if (sprite != nullptr && last != nullptr && is_shown(sprite->layer)) {
        const SpriteParts parts{*sprite, world.find<Animation>(entity), world.find<SpriteTarget>(entity)};
        around(corners_of(*sprite, choose_picture(parts, *last).cutout, to_pixels));
    }
    if (text != nullptr && is_shown(text->layer)) around(text_corners(*text, to_pixels));
    if (level != nullptr && level->map.ready() && is_shown(level->first_layer)) {
        around(placed_box(level->map->bounds(), to_pixels));
    }
    if (sprite == nullptr && text == nullptr && level == nullptr && shows_layer(shot, 0)) {
        for (const glm::vec2 arm : {glm::vec2{8, 0}, glm::vec2{0, 8}}) {
            out.push_back({to_pixels.translation - arm, to_pixels.translation + arm, shot.view.viewport});
        }
    }
}

void outline_box(const View3d& view, const glm::mat4& placed, const ModelBounds& box, std::vector<OutlineEdge>& out) {
    const glm::mat4 to_clip = view.projection * view.view * placed;
    const auto corner = [&](unsigned bits) {
        return to_clip * glm::vec4{(bits & 1U) != 0 ? box.max.x : box.min.x, (bits & 2U) != 0 ? box.max.y : box.min.y,
                                   (bits & 4U) != 0 ? box.max.z : box.min.z, 1};
    };
    const Rect& area = view.viewport;
    const auto to_pixel = [&](glm::vec4 clip) {
        return glm::vec2{area.x + (1 + clip.x / clip.w) * area.width / 2,
                         area.y + (1 - clip.y / clip.w) * area.height / 2};
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) != 0) continue;
            glm::vec4 ahead = corner(bits);
            glm::vec4 other = corner(bits | axis);
            // z + w is how far a point is beyond the near plane.
            if (ahead.z + ahead.w < other.z + other.w) std::swap(ahead, other);
            const float most = ahead.z + ahead.w;
            const float least = other.z + other.w;
            if (!(most > 0)) continue;
            if (least < 0) other = ahead + (other - ahead) * (most / (most - least));
            out.push_back({to_pixel(ahead), to_pixel(other), area});
        }
    }
}

}  // namespace

std::vector<Entity> entities_at(const PaintedWorld& painted, glm::vec2 pixel) {
    std::vector<Entity> found;
    std::vector<Entity> behind;
    for (const CameraShot& shot : screen_shots(painted)) {
        if (shot.view.viewport.contains(pixel.x, pixel.y)) pick_flat(painted, shot, pixel, found, behind);
    }
    for (const View3d& view : screen_views_3d(painted)) {
        if (view.viewport.contains(pixel.x, pixel.y)) pick_models(painted, view, pixel, found);
    }
    found.insert(found.end(), behind.begin(), behind.end());
    return found;
}

std::vector<OutlineEdge> outline_of(const PaintedWorld& painted, Entity entity) {
    const World& world = painted.world;
    std::vector<OutlineEdge> edges;
    if (const auto* placed = world.find<WorldTransform>(entity)) {
        for (const CameraShot& shot : screen_shots(painted)) {
            outline_flat(world, entity, shot, placed->between_steps(painted.fraction), edges);
        }
    }
    const auto* placed = world.find<WorldTransform3d>(entity);
    const auto* instance = world.find<ModelInstance>(entity);
    if (const auto bounds = instance != nullptr && placed != nullptr
                                ? drawn_bounds(*instance, world.find<ModelAnimator>(entity))
                                : std::nullopt) {
        for (const View3d& view : screen_views_3d(painted)) {
            outline_box(view, placed->between_steps(painted.fraction), *bounds, edges);
        }
    }
    return edges;
}

}  // namespace kitloft::detail
