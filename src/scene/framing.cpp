#include "scene/framing.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "scene/cameras.hpp"

namespace kitloft::detail {
namespace {

float keep_inside(float center, float view_length, float start, float length) noexcept {
    if (view_length >= length) return start + length / 2;
    return std::min(std::max(center, start + view_length / 2), start + length - view_length / 2);
}

}  // namespace

Rect viewport_pixels(const Rect& fractions, const Rect& area) noexcept {
    // Edges are rounded, not sizes, so that the halves of a split screen meet.
    const float left = std::round(area.x + fractions.x * area.width);
    const float top = std::round(area.y + fractions.y * area.height);
    return {left, top, std::round(area.x + fractions.right() * area.width) - left,
            std::round(area.y + fractions.bottom() * area.height) - top};
}

Framing::Framing(const Camera& camera, const Affine& placed, const Canvas& screen, glm::vec2 origin) noexcept
    : snaps_(camera.snap_to_pixels) {
    const Canvas canvas = camera.target ? Canvas{.pixels = camera.target.size()} : screen;
    const Rect viewport = viewport_pixels(camera.viewport, canvas.area());
    viewport_ = intersection(viewport, canvas.area());
    linear = Affine::scale(glm::vec2{canvas.scale() * camera.zoom}) *
             Affine::rotate(-std::atan2(placed.x_axis.y, placed.x_axis.x));
    origin_pixels_ = glm::dvec2{linear.x_axis} * double{origin.x} + glm::dvec2{linear.y_axis} * double{origin.y};
    origin_phase = origin_pixels_ - glm::round(origin_pixels_);
    focus_pixel = {viewport.x, viewport.y};
    if (camera.screen_space) return;
    focus_pixel += glm::vec2{viewport.width, viewport.height} / 2.0F;
    bounds_ = {camera.bounds.x - origin.x, camera.bounds.y - origin.y, camera.bounds.width, camera.bounds.height};
    seen_ = linear.inverse().bounds(viewport);
}

glm::vec2 Framing::kept_inside(glm::vec2 focus) const noexcept {
    if (bounds_.empty()) return focus;
    return {keep_inside(focus.x, seen_.width, bounds_.x, bounds_.width),
            keep_inside(focus.y, seen_.height, bounds_.y, bounds_.height)};
}

View Framing::view_from(glm::vec2 position) const noexcept {
    const glm::vec2 shift = focus_pixel - linear * kept_inside(position);
    const glm::vec2 snapped{glm::round(glm::dvec2{shift} - origin_pixels_) + origin_pixels_};
    return {{linear.x_axis, linear.y_axis, snaps_ ? snapped : shift}, viewport_};
}

View Framing::in_world(const View& view) const noexcept {
    const glm::dvec2 shift = glm::dvec2{view.transform.translation} - origin_pixels_;
    return {{linear.x_axis, linear.y_axis, snaps_ ? glm::round(shift) : shift}, view.viewport};
}

}  // namespace kitloft::detail
