#pragma once

#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

/// What a world transform remembers, in 2D and in 3D alike.
template <class Rotation, class Matrix>
struct Placement {
    Matrix now;
    Matrix before;        ///< Meaningful only when `moved`.
    Rotation rotation{};  ///< The local one and what follows from it, which is slow to work out.
    bool placed = false;
    bool moved = false;  ///< Since the step began.
};

template <class Local, class Placed>
struct Placer;

}  // namespace kitloft::detail
