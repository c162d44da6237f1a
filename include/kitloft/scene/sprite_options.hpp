#pragma once

// Components that change how an entity's `Sprite` is drawn. They are separate so that other sprites do not pay for
// them.

#include <glm/vec2.hpp>

#include <kitloft/draw/render_target.hpp>
#include <kitloft/scene/sprite.hpp>

namespace kitloft {

/// Nine-patch (9-slice) scaling, for panels and buttons: as the sprite is stretched to its `size`, the corners keep
/// theirs and the edges stretch only along their length. In a sprite too small for them, the borders shrink alike.
struct NinePatch {
    using required = Requires<Sprite>;

    // The borders, in the source's pixels.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    float scale = 1;  ///< The sprite's units for each of those pixels.
};

/// Fills the sprite's `size` by repeating its source instead of stretching it. With a `NinePatch`, the edges and the
/// middle repeat. Each repeat in view is a quad; past 512 along a side, they are drawn twice as large until they fit.
struct Tiling {
    using required = Requires<Sprite>;

    glm::vec2 scale{1, 1};   ///< The sprite's units for each of the source's pixels. Unless positive, it stretches.
    glm::vec2 offset{0, 0};  ///< The source's pixel at which the first repeat starts. Change it to scroll.
};

/// Has the sprite show a render target instead of its image or animation, as for a minimap or a mirror. The camera that
/// draws into that target leaves the sprite out. An empty target changes nothing. Saves and scene files do not hold the
/// target, so set it again after loading.
struct SpriteTarget {
    using required = Requires<Sprite>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    RenderTarget target{};
};

}  // namespace kitloft
