#pragma once

#include <cstdint>

namespace kitloft::detail {

/// Whole milliseconds since an animation began; 0 for a negative time or NaN.
inline std::int64_t elapsed_ms(double seconds) noexcept {
    // A time that is a hair short of a frame's start, as sums of steps often are, counts as that start.
    const double ms = seconds * 1000 + 1e-3;
    constexpr double longest = 9e18;
    return ms > 0 ? static_cast<std::int64_t>(ms < longest ? ms : longest) : 0;
}

}  // namespace kitloft::detail
