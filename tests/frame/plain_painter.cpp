#include "frame/plain_painter.hpp"

#include <algorithm>
#include <tuple>

#include <glm/geometric.hpp>

#include "draw/recording.hpp"

namespace frame_test {
namespace {

using Place = std::tuple<int, float, std::uint64_t>;

struct Inherited {
    bool visible = true;
    Color tint;
    Color flash{0, 0, 0, 0};
    std::vector<Place> places;  ///< Outermost first.
};

Inherited inherited_by(const World& world, Entity entity) {
    if (!entity) return {};
    Inherited got = inherited_by(world, world.parent(entity));
    const auto* group = world.find<DrawGroup>(entity);
    if (group == nullptr) return got;
    got.visible = got.visible && group->visible;
    got.tint = got.tint * group->tint;
    if (group->flash.a >= got.flash.a) got.flash = group->flash;
    const Sprite own = world.has<Sprite>(entity) ? world.get<Sprite>(entity) : Sprite{};
    if (group->sort_together && (group->layer || world.has<Sprite>(entity))) {
        got.places.emplace_back(group->layer.value_or(own.layer), group->depth.value_or(own.depth),
                                world.get<detail::DrawOrder>(entity).number);
    }
    return got;
}

/// Whether an edge of the parallelogram has all of the view beyond it.
bool is_parted_from(const detail::Corners& quad, const detail::Corners& view) {
    for (std::size_t edge = 0; edge < quad.size(); ++edge) {
        const glm::vec2 along = quad[(edge + 1) % 4] - quad[edge];
        const auto side_of = [&](glm::vec2 point) { return glm::dot({-along.y, along.x}, point - quad[edge]); };
        const float inside = side_of(quad[(edge + 2) % 4]);
        if (std::ranges::all_of(view, [&](glm::vec2 corner) { return side_of(corner) * inside < 0; })) return true;
    }
    return false;
}

}  // namespace

bool DrawnQuad::operator==(const DrawnQuad& other) const {
    return std::ranges::equal(corners, other.corners,
                              [](glm::vec2 a, glm::vec2 b) { return glm::distance(a, b) < 0.01F; }) &&
           std::tie(source, image, tint, flash, blend) ==
               std::tie(other.source, other.image, other.tint, other.flash, other.blend);
}

std::ostream& operator<<(std::ostream& out, const DrawnQuad& quad) {
    out << '"' << quad.image.path() << "\" from " << quad.source.x << ' ' << quad.source.y << ' ' << quad.source.width
        << ' ' << quad.source.height << " in red " << int{quad.tint.r} << " at";
    for (const glm::vec2 corner : quad.corners) out << " (" << corner.x << ", " << corner.y << ')';
    return out;
}

std::vector<DrawnQuad> quads_of(const DrawList& list) {
    const detail::Recording& recording = detail::DrawAccess::recording(list);
    std::vector<DrawnQuad> quads;
    for (const detail::DrawCommand& command : recording.commands) {
        const auto* run = std::get_if<detail::QuadsCommand>(&command);
        if (run == nullptr) continue;
        for (const detail::Primitive& quad : recording.primitives.all().subspan(run->first, run->count)) {
            quads.push_back({quad.corners, quad.source, recording.pictures[quad.mode.picture()].image, quad.tint(),
                             quad.flash(), quad.mode.blend()});
        }
    }
    return quads;
}

Affine placed_anew(const World& world, Entity entity) {
    const auto* local = world.find<Transform>(entity);
    if (local == nullptr) return {};
    return placed_anew(world, world.parent(entity)) * Affine::place(local->position, local->rotation, local->scale);
}

glm::mat4 placed_anew_3d(const World& world, Entity entity) {
    const auto* local = world.find<Transform3d>(entity);
    return local != nullptr ? placed_anew_3d(world, world.parent(entity)) * local->matrix() : glm::mat4{1};
}

const PlainPainter::Shown* PlainPainter::shown_by(Entity entity, const Sprite& sprite) {
    if (sprite.image.state() == AssetState::loading) {
        const auto last = shown_.find(entity);
        return last != shown_.end() && !last->second.image.empty() ? &last->second : nullptr;
    }
    const Rect source = sprite.image.empty() ? Rect{} : sprite.source;
    glm::vec2 size = sprite.size;
    if (size == glm::vec2{0} && !sprite.image.empty()) {
        size = source != Rect{}       ? glm::vec2{source.width, source.height}
               : sprite.image.ready() ? glm::vec2{sprite.image->width, sprite.image->height}
                                      : glm::vec2{32};
    }
    return &(shown_[entity] = {
                 sprite.image, source, {-sprite.origin.x * size.x, -sprite.origin.y * size.y, size.x, size.y}});
}

std::vector<DrawnQuad> PlainPainter::quads(const World& world, const Canvas& canvas, float fraction) {
    std::erase_if(shown_, [&](const auto& entry) { return !world.has<Sprite>(entry.first); });
    std::map<std::vector<Place>, DrawnQuad> sorted;
    world.each([&](Entity entity, const Sprite& sprite, const WorldTransform& placed, const detail::DrawOrder& order) {
        const Shown* shown = shown_by(entity, sprite);
        Inherited got = inherited_by(world, entity);
        if (shown == nullptr || !sprite.visible || !got.visible) return;
        const Affine flipped =
            placed.between_steps(fraction) * Affine::scale({sprite.flip_x ? -1 : 1, sprite.flip_y ? -1 : 1});
        got.places.emplace_back(sprite.layer, sprite.depth, order.number);
        sorted[got.places] = {flipped * detail::corners_of(shown->area),
                              shown->source,
                              shown->image,
                              sprite.tint * got.tint,
                              got.flash.a > sprite.flash.a ? got.flash : sprite.flash,
                              sprite.blend};
    });

    std::map<int, Entity> cameras;
    world.each([&](Entity entity, const Camera& camera) { cameras[camera.order] = entity; });
    std::vector<DrawnQuad> drawn;
    for (const auto& [order, entity] : cameras) {
        const auto& camera = world.get<Camera>(entity);
        const View view = camera_view(world, entity, canvas, fraction);
        for (const auto& [places, in_world] : sorted) {
            const int layer = std::get<0>(places.front());
            if (layer < camera.first_layer || layer > camera.last_layer) continue;
            const detail::Corners corners = view.transform * in_world.corners;
            if (!detail::Bounds::around(corners).overlaps(detail::Bounds::around(detail::corners_of(view.viewport))))
                continue;
            drawn.push_back(in_world);
            drawn.back().corners = corners;
            drawn.back().misses_view = is_parted_from(corners, detail::corners_of(view.viewport));
        }
    }
    return drawn;
}

void PlainPainter::add_models(const World& world, DrawList& list, const Canvas& canvas, float fraction) {
    world.each([&](Entity camera, const Camera3d&) {
        list.begin_3d(camera_view_3d(world, camera, canvas, fraction));
        world.each([&](Entity entity, const ModelInstance& instance, const WorldTransform3d& placed) {
            const Inherited got = inherited_by(world, entity);
            const ModelCopy copy{placed.between_steps(fraction), instance.tint * got.tint};
            if (instance.visible && got.visible) list.models(instance.model, {&copy, 1});
        });
        list.end_3d();
    });
}

}  // namespace frame_test
