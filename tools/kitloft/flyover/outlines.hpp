#pragma once

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/stream/regions.hpp>

#include "flyover/camera.hpp"

namespace kitloft::tool {

/// Its bounds. One of any height lies flat at y = 0.
[[nodiscard]] WorldBox box_of(const RegionInfo& region);

enum class Outlined {
    unloaded,  ///< In grey.
    failed,    ///< In red, with a cross: those with an `error`.
};

/// Draws the ground of those regions, with the names that there is room for.
void draw_outlines(DrawList& list, const RegionList& regions, Outlined which, const glm::mat4& to_clip,
                   glm::vec2 pixels);

}  // namespace kitloft::tool
