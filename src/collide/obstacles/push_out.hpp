#pragma once

#include "collide/obstacles/vicinity.hpp"

namespace kitloft::detail::solids {

/// Whether a surface with this normal can be stood on.
[[nodiscard]] inline bool is_floor(Vec normal, const SlideOptions& options) noexcept {
    return normal.y < 0 && std::abs(normal.x) <= -normal.y * options.steepest_floor + 1e-9;
}

struct PushedOut {
    Vec center;
    bool was_inside = false;
    bool is_held = false;  ///< By a sealed obstacle.
};

/// Moves a body out of the solid parts that it is in, and back onto a surface into which rounding has sunk it.
[[nodiscard]] PushedOut push_out_of(const Vicinity& vicinity, const Body& body, Vec center,
                                    const SlideOptions& options) noexcept;

}  // namespace kitloft::detail::solids
