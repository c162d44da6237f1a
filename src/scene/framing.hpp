#pragma once

#include <kitloft/scene/camera.hpp>

namespace kitloft::detail {

/// All of a camera's view but where it looks.
struct Framing {
    /// `placed` gives its rotation. Positions and views are measured from `origin`.
    Framing(const Camera& camera, const Affine& placed, const Canvas& screen, glm::vec2 origin = {0, 0}) noexcept;

    /// The nearest point on which the view can be centred and stay inside the camera's bounds.
    [[nodiscard]] glm::vec2 kept_inside(glm::vec2 focus) const noexcept;
    /// The view from a camera at `position`.
    [[nodiscard]] View view_from(glm::vec2 position) const noexcept;
    /// The same view, measured from the world's origin.
    [[nodiscard]] View in_world(const View& view) const noexcept;

    Affine linear;          ///< From world units to pixels, with no translation.
    glm::vec2 focus_pixel;  ///< Where on the screen the camera's position is.
    /// How far `origin` is from a whole pixel, when the world's origin is on one.
    glm::vec2 origin_phase;

private:
    glm::dvec2 origin_pixels_;
    Rect viewport_;
    Rect bounds_;
    Rect seen_;
    bool snaps_;
};

}  // namespace kitloft::detail
