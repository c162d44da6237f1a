#pragma once

#include <optional>

#include <kitloft/draw/view3d.hpp>

namespace kitloft::detail::inline drawing {

/// The box, seen from the sun, that a view's shadow map covers.
struct ShadowVolume {
    glm::mat4 to_clip{1};  ///< From the world.
    int texels = 0;        ///< Along each side of the map.
    float width = 0;       ///< Of each side, in the world.
};

/// Nothing if the view has no shadows. The box keeps its size as the camera turns, and moves by whole texels, so that
/// the edges of shadows do not shimmer. The view and the box are measured from `origin`, which may change meanwhile.
[[nodiscard]] std::optional<ShadowVolume> shadow_volume(const View3d& view, glm::vec3 origin = {0, 0, 0}) noexcept;

}  // namespace kitloft::detail::inline drawing
