#include <algorithm>
#include <cmath>

#include <kitloft/scene/canvas.hpp>

namespace kitloft {
namespace {

bool is_scaled(const Canvas& canvas) noexcept {
    return canvas.logical.x > 0 && canvas.logical.y > 0 && canvas.pixels.x > 0 && canvas.pixels.y > 0;
}

}  // namespace

float Canvas::scale() const noexcept {
    if (!is_scaled(*this)) return 1;
    const glm::vec2 factors = glm::vec2{pixels} / glm::vec2{logical};
    const float fitting = std::min(factors.x, factors.y);
    return scaling == Scaling::integer && fitting >= 1 ? std::floor(fitting) : fitting;
}

glm::vec2 Canvas::size() const noexcept {
    if (logical.x <= 0 || logical.y <= 0) return pixels;
    return scaling == Scaling::expand && is_scaled(*this) ? glm::vec2{pixels} / scale() : glm::vec2{logical};
}

Rect Canvas::area() const noexcept {
    const glm::vec2 screen{pixels};
    if (!is_scaled(*this)) return {0, 0, screen.x, screen.y};
    const glm::vec2 used = size() * scale();
    const float width = std::round(used.x);
    const float height = std::round(used.y);
    return {std::floor((screen.x - width) / 2), std::floor((screen.y - height) / 2), width, height};
}

View Canvas::view() const noexcept {
    const Rect drawn = area();
    return {Affine::move({drawn.x, drawn.y}) * Affine::scale(glm::vec2{scale()}), drawn};
}

}  // namespace kitloft
