#include "effects/lights/light_painter.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include <glm/common.hpp>

#include "effects/clock.hpp"
#include "effects/lights/light_shapes.hpp"
#include "effects/noise.hpp"
#include "scene/local_origin.hpp"

namespace kitloft::detail {
namespace {

constexpr Rect unit_disc{-1, -1, 2, 2};
constexpr std::size_t most_lit_ranges = 8;

/// Whether an earlier camera has drawn where the last of them will, and that will show through.
bool draws_over_another(std::span<const CameraShot> shots) {
    const CameraShot& last = shots.back();
    if (last.camera->background && last.camera->background->a == 255) return false;
    return std::ranges::any_of(shots.first(shots.size() - 1), [&last](const CameraShot& earlier) {
        return earlier.camera->target == last.camera->target &&
               !intersection(earlier.view.viewport, last.view.viewport).empty();
    });
}

/// A slow wave with a quicker one on it, from 0 to 1.
float flame_noise(double at, std::uint64_t seed) noexcept {
    const auto wave = [at, seed](double speed, std::uint64_t which) {
        const std::uint64_t own = random_bits(seed, which);
        return smooth_noise(at * speed + random_share(own, UINT32_MAX),
                            [own](std::uint64_t knot) { return random_share(own, knot); });
    };
    return 0.6F * wave(0.37, 0) + 0.4F * wave(1, 1);
}

}  // namespace

RenderTarget LightPainter::Targets::of_size(glm::ivec2 size) {
    auto found = std::ranges::find(kept_, size, [](const Kept& kept) { return kept.target.size(); });
    if (found == kept_.end()) found = kept_.insert(found, {RenderTarget{size}});
    found->idle = 0;
    return found->target;
}

void LightPainter::Targets::age() {
    constexpr int longest_idle = 4;
    for (Kept& kept : kept_) ++kept.idle;
    std::erase_if(kept_, [](const Kept& kept) { return kept.idle > longest_idle; });
}

void LightPainter::begin(const EffectsJob& job) {
    job_ = &job;
    falloff_drawn_ = false;
    light_maps_.age();
    layers_.age();
    ranges_.clear();
    job.world.each([this](const AmbientLight& ambient, const DrawOrder& order) {
        if (ambient.first_layer <= ambient.last_layer) ranges_.push_back({ambient, order.number});
    });
    std::ranges::sort(ranges_, std::greater{}, &Range::number);
    std::size_t kept = 0;
    for (const Range& range : ranges_) {
        const bool overlaps = std::ranges::any_of(std::span{ranges_}.first(kept), [&range](const Range& newer) {
            return range.ambient.first_layer <= newer.ambient.last_layer &&
                   range.ambient.last_layer >= newer.ambient.first_layer;
        });
        if (!overlaps && kept < most_lit_ranges) ranges_[kept++] = range;
    }
    ranges_.resize(kept);
}

void LightPainter::list_items(std::span<const CameraShot> shots, std::vector<EffectsItem>& items) {
    shot_ = &shots.back();
    for (std::uint32_t index = 0; index < ranges_.size(); ++index) {
        Range& range = ranges_[index];
        const int first = std::max(range.ambient.first_layer, shot_->camera->first_layer);
        const int last = std::min(range.ambient.last_layer, shot_->camera->last_layer);
        if (first > last) continue;
        range.apart = range.ambient.first_layer != INT_MIN || draws_over_another(shots);
        if (range.apart) items.push_back({DrawKey::before_layer(first), first, 0, 2 * index});
        items.push_back({DrawKey::after_layer(last), last, 0, 2 * index + 1});
    }
}

RenderTarget LightPainter::layers_target() {
    // Sprites are already in the screen's pixels, so this starts at the screen's corner.
    const Rect& viewport = shot_->view.viewport;
    return layers_.of_size(glm::ceil(glm::vec2{viewport.right(), viewport.bottom()}));
}

template <class Light, class Draw>
void LightPainter::each_light(const Rect& visible, Draw draw) {
    const double seconds = EffectsMoment::of(job_->world, job_->fraction).seconds;
    const float flicker_scale = effects_options(job_->world).flicker_scale;
    job_->world.each([&](Entity entity, const Light& light, const WorldTransform& transform, const DrawOrder& order) {
        const Affine placed =
            placed_from(shot_->origin, transform, job_->fraction) * Affine::scale(glm::vec2{light.radius});
        if (!(light.radius > 0) || intersection(placed.bounds(unit_disc), visible).empty()) return;
        const std::optional<Color> tint = job_->group_tint(entity);
        if (!tint) return;
        Color color = light.color * *tint;
        float left = kept_between(light.intensity, 0.F, 4.F) * static_cast<float>(color.a);
        if (const float flicker = kept_between(light.flicker * flicker_scale, 0.F, 1.F); flicker > 0)
            left *= 1 - flicker * flame_noise(seconds * light.flicker_frequency, order.number);
        // A colour goes no higher than white, so a brighter light is drawn more than once.
        for (long rest = std::lround(left); rest > 0; rest -= 255) {
            color.a = static_cast<std::uint8_t>(std::min(rest, 255L));
            draw(light, placed, color);
        }
    });
}

void LightPainter::draw_light_map(const AmbientLight& ambient) {
    DrawList& list = job_->list;
    if (!std::exchange(falloff_drawn_, true)) {
        // In each frame, since nothing tells whether an earlier list was rendered, or by which renderer.
        if (!falloff_) falloff_ = RenderTarget{{falloff_side, falloff_side}};
        list.push_target(falloff_);
        draw_falloff(list);
        list.pop_target();
    }

    const Rect& viewport = shot_->view.viewport;
    const float resolution = kept_between(ambient.resolution, 1.F / 16, 1.F);
    const glm::vec2 size = glm::ceil(glm::vec2{viewport.width, viewport.height} * resolution);
    const RenderTarget map = light_maps_.of_size(size);
    const Affine to_map =
        Affine::scale(glm::vec2{resolution}) * Affine::move({-viewport.x, -viewport.y}) * shot_->local_view.transform;
    const Rect whole{0, 0, size.x, size.y};
    const Rect visible = to_map.inverse().bounds(whole);

    // Adding would clip each channel at another distance, and show rings of colour. Screening nears white smoothly.
    list.push_target(map);
    list.clear({ambient.color.r, ambient.color.g, ambient.color.b, 255});
    list.set_view({to_map, whole});
    each_light<PointLight>(visible, [&](const PointLight&, const Affine& placed, Color color) {
        list.image(falloff_, placed * Affine::move({-1, -1}) * Affine::scale(glm::vec2{2.F / falloff_side}),
                   {.tint = color, .filter = Filter::linear, .blend = Blend::screen});
    });
    each_light<ConeLight>(visible, [&](const ConeLight& light, const Affine& placed, Color color) {
        cone_.clear();
        add_cone(cone_, placed, light.angle, light.softness, color);
        if (!cone_.empty()) list.triangles(falloff_, cone_, {}, {.filter = Filter::linear, .blend = Blend::screen});
    });
    list.pop_target();

    list.set_view({{}, viewport});
    list.image_in(map, {viewport.x, viewport.y, size.x / resolution, size.y / resolution},
                  {.filter = Filter::linear, .blend = Blend::multiply});
}

void LightPainter::draw(std::uint32_t index) {
    DrawList& list = job_->list;
    const Range& range = ranges_[index / 2];
    if (index % 2 == 0) {
        list.push_target(layers_target());
        list.set_view(shot_->view);
        list.clear({0, 0, 0, 0});
        return;
    }
    draw_light_map(range.ambient);
    if (!range.apart) return;
    list.pop_target();
    list.set_view({{}, shot_->view.viewport});
    list.image(layers_target(), {});
}

}  // namespace kitloft::detail
