#pragma once

#include <kitloft/core/rect.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// An upright box that goes with an entity, for overlap tests and `move_through`. It is neither turned nor scaled.
struct Hitbox {
    using required = Requires<Transform>;

    Rect box{};  ///< From the entity's position.

    /// The box among the entity's siblings: in the world, if it has no parent or that stands at the origin.
    [[nodiscard]] constexpr Rect at(const Transform& transform) const noexcept {
        return {transform.position.x + box.x, transform.position.y + box.y, box.width, box.height};
    }

    /// Moves the entity so that `at` gives `placed`.
    constexpr void place(Transform& transform, const Rect& placed) const noexcept {
        transform.position = {placed.x - box.x, placed.y - box.y};
    }
};

}  // namespace kitloft
