#include <cmath>

#include <kitloft/draw/affine.hpp>

#include "draw/bounds.hpp"

namespace kitloft {

Affine Affine::rotate(float radians) noexcept {
    const float sine = std::sin(radians);
    const float cosine = std::cos(radians);
    return {{cosine, sine}, {-sine, cosine}};
}

Affine Affine::place(glm::vec2 position, float radians, glm::vec2 factor, glm::vec2 origin) noexcept {
    Affine result = radians == 0 ? scale(factor) : rotate(radians) * scale(factor);
    result.translation = position - result * origin;
    return result;
}

Affine Affine::inverse() const noexcept {
    const float determinant = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
    if (determinant == 0) return scale({0, 0});
    Affine result{glm::vec2{y_axis.y, -x_axis.y} / determinant, glm::vec2{-y_axis.x, x_axis.x} / determinant};
    result.translation = -(result * translation);
    return result;
}

Rect Affine::bounds(const Rect& area) const noexcept {
    const auto box = detail::Bounds::around(*this * detail::corners_of(area));
    return {box.left, box.top, box.right - box.left, box.bottom - box.top};
}

}  // namespace kitloft
