#pragma once

#include <optional>

#include <kitloft/media/color.hpp>
#include <kitloft/scene/detail/drawn.hpp>

namespace kitloft {

/// Hides, tints and orders all that is drawn for an entity and its descendants. Groups nest.
struct DrawGroup {
    using required = Requires<detail::DrawOrder>;

    bool visible = true;
    Color tint{};             ///< Tints each member separately, so translucent ones show through each other.
    Color flash{0, 0, 0, 0};  ///< For the sprites among them whose own `Sprite::flash` has less alpha.
    /// Draws the 2D members as one, with nothing else between them, at the group's layer and depth. Their own layers
    /// and depths then only order them among themselves. It does nothing unless the group has a layer or a depth.
    bool sort_together = true;
    /// By default that of the entity's own `Sprite`, `Text` or `CustomDrawing`. 0 if there is only a depth.
    std::optional<int> layer{};
    std::optional<float> depth{};  ///< Likewise.
};

}  // namespace kitloft
