#pragma once

#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

/// What a world transform remembers, in 2D and in 3D alike.
template <class Local, class Matrix>
struct Placement {
    Matrix now;
    Matrix before;  ///< Meaningful only when `moved`.
    Local local{};  ///< With `parent`, what `now` was made from.
    Entity parent{};
    bool placed = false;
    bool stale = false;  ///< Only during an update.
    bool moved = false;  ///< Since the step began.
};

template <class Local, class Placed>
struct Placer;

}  // namespace kitloft::detail
