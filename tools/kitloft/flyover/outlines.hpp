#pragma once

#include <array>
#include <string_view>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/stream/regions.hpp>

#include "flyover/camera.hpp"

namespace kitloft::tool {

/// If it is named after its file: that name without the folder, and then without the extension too. Otherwise its own.
[[nodiscard]] std::array<std::string_view, 2> short_names(const RegionInfo& region);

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
