#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include <glm/ext/vector_double2.hpp>

namespace kitloft::detail {

/// The cosine and sine of an angle. Unlike the standard library's they are the same on every system, and exact at
/// right angles. NaN for an angle that is not finite.
[[nodiscard]] inline glm::dvec2 unit_vector_at(double degrees) noexcept {
    const double turned = std::fmod(degrees, 360.0);
    const double quarters = std::round(turned / 90);
    const double x = (turned - 90 * quarters) * (std::numbers::pi / 180);
    double cosine = 1;
    double sine = 1;
    for (int n = 16; n > 0; n -= 2) {  // Taylor series, from the last term.
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    glm::dvec2 vector{cosine, sine * x};
    for (int quarter = -4; quarter < quarters; ++quarter) vector = {-vector.y, vector.x};
    return vector;
}

/// The outline of a rectangle from (0, 0) to `size`, whose corners are quarters of an ellipse with these radii.
[[nodiscard]] inline std::vector<glm::dvec2> rounded_outline(glm::dvec2 size, glm::dvec2 radii) {
    constexpr int steps = 8;
    std::vector<glm::dvec2> points;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec2 middle{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                                corner < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step)
            points.push_back(middle + radii * unit_vector_at((corner * steps + step) * 90.0 / steps));
    }
    return points;
}

}  // namespace kitloft::detail
