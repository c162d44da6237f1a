#pragma once

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/effect.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/scene/detail/drawn.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// Draws an image at the entity's `Transform`. For several images on one character, give it children.
///
/// Any field may change at any time. While a new image loads, the old one is still drawn; one that failed is drawn as a
/// placeholder. With no image, a sprite is a rectangle of `size` in its `tint`.
struct Sprite {
    using required = Requires<Transform, detail::DrawOrder, detail::LastPicture>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<Image> image{};
    Rect source{};         ///< The part of the image to show; `Rect{}` is all of it.
    glm::vec2 size{0, 0};  ///< What it is stretched to; (0, 0) keeps the size of the source.
    /// The pivot, which is at the entity's position and which it rotates about: (0, 0) is top left, (0.5, 1) the feet.
    /// Left at the centre, it gives way to a sheet's own pivots: see `Animation::use_pivots`.
    glm::vec2 origin{0.5F, 0.5F};
    bool flip_x = false;  ///< Mirrors the picture about its origin. Children are not mirrored: scale by -1 for that.
    bool flip_y = false;
    Color tint{};
    int layer = 0;  ///< Higher layers are drawn over lower ones. See also `hud_layer`.
    /// The order within a layer, higher in front; set it to y for y-sorting. Ties are drawn in order of creation.
    float depth = 0;
    bool visible = true;
    Filter filter = Filter::nearest;
    Blend blend = Blend::alpha;
    Effect effect{};  ///< Your own shader, if any.
    /// Mixed into the sprite's colours as far as its own alpha says. Opaque white, which `Color{}` is, is the usual
    /// flash on a hit, and an alpha of 0 is none. It costs no draw call.
    Color flash{0, 0, 0, 0};
};

template <>
inline constexpr bool detail::logs_writes<Sprite> = true;

}  // namespace kitloft
