#pragma once

#include <array>
#include <span>
#include <vector>

#include "collide/obstacles/convex_part.hpp"

namespace kitloft::detail::solids {

/// Cuts any polygon, filled by the even-odd rule, into trapezoids with level tops and bottoms. Their corners are
/// clockwise on screen, and may coincide. Returns none if that takes far more than linear time.
[[nodiscard]] std::vector<std::array<Vec, 4>> cut_into_trapezoids(std::span<const Vec> polygon);

}  // namespace kitloft::detail::solids
