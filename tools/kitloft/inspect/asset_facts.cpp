#include "inspect/asset_facts.hpp"

#include <charconv>
#include <cmath>

#include "formats/document/document.hpp"

namespace kitloft::tool {

double rounded(double value) {
    return std::round(value * 1000) / 1000;
}

std::array<double, 3> triple(const glm::vec3& point) {
    std::array<double, 3> values{};
    for (int axis = 0; axis < 3; ++axis) {
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), point[axis]).ptr;
        values[axis] = detail::parse_number({digits.data(), end}).value_or(point[axis]);
    }
    return values;
}

}  // namespace kitloft::tool
