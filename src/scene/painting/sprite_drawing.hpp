#pragma once

#include <vector>

#include "scene/sprite_quad.hpp"

namespace kitloft::detail {

/// One sprite, ready to draw.
struct SpriteDrawing {
    const Sprite& sprite;
    SpritePicture picture;
    const NinePatch* nine_patch;
    const Tiling* tiling;
    Affine placed;
    Color tint;
    Color flash;
};

/// Draws sprites one at a time, with all that they can have. It holds only memory to reuse.
class SpriteDrawer {
public:
    /// The list's view shows `visible`.
    void draw(DrawList& list, const SpriteDrawing& drawing, const Rect& visible);

private:
    /// A stretch of the source along one axis, and where it goes in the sprite's own units.
    struct Slice {
        float source_from;
        float source_to;
        float from;
        float to;
    };
    struct Axis;

    static void slice(const Axis& axis, std::vector<Slice>& slices);
    void draw_in_parts(DrawList& list, const SpriteDrawing& drawing, Rect source, ImageStyle style,
                       const Rect& visible);

    std::vector<Slice> columns_;
    std::vector<Slice> rows_;
};

}  // namespace kitloft::detail
