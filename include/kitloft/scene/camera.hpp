#pragma once

#include <climits>
#include <optional>

#include <glm/vec2.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/draw/render_target.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/scene/canvas.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

namespace detail {
struct Following {
    bool started = false;
};
}  // namespace detail

/// This layer and those above it are in screen space: they are drawn over the world and do not scroll.
inline constexpr int hud_layer = 1'000'000;

/// A 2D camera. Draws a range of layers into a viewport, centred on the entity's position and rotating with it.
///
/// Cameras are optional. If no camera without a `target`, active or not, covers any layer below `hud_layer`, those are
/// drawn with (0, 0) at the canvas's top left corner. The same holds for the layers from `hud_layer` up.
struct Camera {
    using required = Requires<Transform, detail::Following>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    float zoom = 1;  ///< Logical units per world unit.
    /// The entity that `end_step` moves the camera towards, if any. The camera starts on it, and must have no parent.
    /// While that entity is disabled, the camera stays where it is.
    Entity follow{};
    glm::vec2 follow_offset{0, 0};
    float follow_seconds = 0;   ///< Smoothing: the time to cover half of the distance; 0 follows exactly.
    Rect bounds{};              ///< The view is kept inside this, or centred on it if larger. `Rect{}` is no limit.
    Rect viewport{0, 0, 1, 1};  ///< As fractions of the canvas.
    int first_layer = INT_MIN;
    int last_layer = hud_layer - 1;  ///< Inclusive.
    /// Puts its position at the viewport's top left corner rather than at the middle, and ignores `bounds`.
    bool screen_space = false;
    int order = 0;                      ///< Higher is drawn later. On a tie, screen-space cameras are drawn last.
    std::optional<Color> background{};  ///< Fills the viewport first.
    RenderTarget target{};              ///< If set, it draws into this, before any camera draws on the screen.
    /// Scrolls by whole screen pixels, so that pixel art does not shimmer, and in step with the entity that it follows
    /// or its parent, so that those do not jitter.
    bool snap_to_pixels = true;
    bool active = true;

    /// A camera in screen space for the layers from `hud_layer` up.
    [[nodiscard]] static Camera hud() noexcept {
        return {.first_layer = hud_layer, .last_layer = INT_MAX, .screen_space = true};
    }
};

/// Returns a camera's view, interpolated to `fraction` of the step. The inverse of its transform converts a screen
/// pixel, such as the mouse's, to world coordinates. If `camera` has no `Camera`, returns `canvas.view()`.
/// Camera shake is left out.
[[nodiscard]] View camera_view(const World& world, Entity camera, const Canvas& canvas, float fraction = 1);

/// Returns the active camera with the lowest `order` that is not in screen space and has no `target`, or `Entity{}`.
[[nodiscard]] Entity main_camera(const World& world);

}  // namespace kitloft
