#include "inspector_panels/picking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <kitloft/scene/camera3d.hpp>
#include <kitloft/scene/draw_group.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/model_instance.hpp>
#include <kitloft/scene/sprite_options.hpp>
#include <kitloft/scene/text.hpp>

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
    glm::vec2 size = measure_text(font != nullptr ? *font : Font{}, text.text, text.format);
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

bool any_group_over(const World& world, Entity entity, bool (*test)(const DrawGroup&)) {
    for (; entity; entity = world.parent(entity)) {
        if (const auto* group = world.find<DrawGroup>(entity); group != nullptr && test(*group)) return true;
    }
    return false;
}

bool is_hidden_by_group(const World& world, Entity entity) {
    return any_group_over(world, entity, [](const DrawGroup& group) { return !group.visible; });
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

/// The points `start + along * t`, from the camera's near plane at 0 to its far plane at 1.
struct PickRay {
    glm::vec3 start;
    glm::vec3 along;

    [[nodiscard]] PickRay inside(const glm::mat4& placed) const noexcept {
        const glm::mat4 undo = glm::inverse(placed);
        return {undo * glm::vec4{start, 1}, undo * glm::vec4{along, 0}};
    }
};

constexpr float no_hit = std::numeric_limits<float>::infinity();

float hit_box(const PickRay& line, const ModelBounds& box) noexcept {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float start = line.start[axis];
        const float along = line.along[axis];
        if (along == 0) {
            if (start < box.min[axis] || start > box.max[axis]) return no_hit;
            continue;
        }
        const float first = (box.min[axis] - start) / along;
        const float second = (box.max[axis] - start) / along;
        if (std::isnan(first)) return no_hit;
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    }
    if (enters > leaves) return no_hit;
    return enters;
}

float hit_triangle(const PickRay& line, glm::vec3 a, glm::vec3 b, glm::vec3 c) noexcept {
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const float facing = glm::dot(normal, line.along);
    if (facing == 0) return no_hit;
    const glm::vec3 to_corner = a - line.start;
    const glm::vec3 side = glm::cross(to_corner, line.along);
    const float u = glm::dot(c - a, side) / facing;
    const float v = -glm::dot(b - a, side) / facing;
    const float t = glm::dot(normal, to_corner) / facing;
    if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= 1) return t;
    return no_hit;
}

/// The axis-aligned box (AABB) of what is drawn: a failed model with no fallback is a unit cube.
std::optional<ModelBounds> bounds_of(const ModelInstance& instance) {
    if (!instance.model.ready() && !instance.model.failed()) return {};
    const Model* model = instance.model.get_or_fallback();
    return model != nullptr ? model->bounds : ModelBounds{glm::vec3{-0.5F}, glm::vec3{0.5F}};
}

float hit_model(const PickRay& line, const ModelInstance& instance) {
    const std::optional<ModelBounds> bounds = bounds_of(instance);
    if (!bounds) return no_hit;
    const float at_box = hit_box(line, *bounds);
    const Model* model = instance.model.get_or_fallback();
    if (at_box == no_hit || model == nullptr) return at_box;

    float first = no_hit;
    const std::vector<glm::mat4> transforms = model->node_transforms();
    for (std::size_t node = 0; node < transforms.size(); ++node) {
        if (model->nodes[node].mesh < 0) continue;
        const ModelMesh& mesh = *model->meshes[model->nodes[node].mesh];
        const PickRay local = line.inside(transforms[node]);
        const auto corner = [&](std::size_t at) { return mesh.vertices[mesh.indices[at]].position; };
        for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
            first = std::min(first, hit_triangle(local, corner(at), corner(at + 1), corner(at + 2)));
        }
    }
    return first;
}

void pick_models(const PaintedWorld& painted, const View3d& view, glm::vec2 pixel, std::vector<Entity>& out) {
    const Rect& area = view.viewport;
    const glm::vec2 centered{2 * (pixel.x - area.x) / area.width - 1, 1 - 2 * (pixel.y - area.y) / area.height};
    const auto unproject = [&](float depth) {
        const glm::vec4 seen = glm::inverse(view.projection) * glm::vec4{centered, depth, 1};
        return glm::vec3{glm::inverse(view.view) * (seen / seen.w)};
    };
    const PickRay line{unproject(-1), unproject(1) - unproject(-1)};
    std::vector<std::pair<float, Entity>> hits;
    std::as_const(painted.world)
        .each([&](Entity entity, const ModelInstance& instance, const WorldTransform3d& placed) {
            if (!instance.visible) return;
            const float t = hit_model(line.inside(placed.between_steps(painted.fraction)), instance);
            if (t != no_hit && !is_hidden_by_group(painted.world, entity)) hits.emplace_back(t, entity);
        });
    std::ranges::sort(hits);
    for (const auto& [t, entity] : hits) out.push_back(entity);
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
    if (const auto bounds = instance != nullptr && placed != nullptr ? bounds_of(*instance) : std::nullopt) {
        for (const View3d& view : screen_views_3d(painted)) {
            outline_box(view, placed->between_steps(painted.fraction), *bounds, edges);
        }
    }
    return edges;
}

}  // namespace kitloft::detail
