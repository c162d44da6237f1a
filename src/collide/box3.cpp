#include <glm/common.hpp>

#include <kitloft/collide/box3.hpp>

namespace kitloft {

Box3 bounds_of(std::span<const glm::vec3> points) noexcept {
    Box3 bounds;
    for (const glm::vec3 point : points) bounds = merged(bounds, {point, point});
    return bounds;
}

Box3 merged(const Box3& a, const Box3& b) noexcept {
    if (b.empty()) return a;
    if (a.empty()) return b;
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

Box3 transformed(const Box3& box, const glm::mat4& matrix) noexcept {
    if (box.empty()) return {};
    // Each axis adds to the result by itself, so its two ends are enough; the eight corners are not needed.
    Box3 result{glm::vec3{matrix[3]}, glm::vec3{matrix[3]}};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 from = glm::vec3{matrix[axis]} * box.low[axis];
        const glm::vec3 to = glm::vec3{matrix[axis]} * box.high[axis];
        result.low += glm::min(from, to);
        result.high += glm::max(from, to);
    }
    return result;
}

}  // namespace kitloft
