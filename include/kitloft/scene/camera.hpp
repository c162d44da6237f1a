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

/// Shows a range of layers in a part of the canvas, looking at the entity's position and turning with it.
///
/// A world needs none. If no camera on the screen covers any layer below `hud_layer`, those are drawn with (0, 0) at
/// the canvas's top left corner; and likewise the layers from there up.
struct Camera {
    using required = Requires<Transform, detail::Following>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    float zoom = 1;  ///< Logical units to the world's unit.
    /// The entity that `end_step` moves it towards, if any. It starts there. Give such a camera no parent.
    Entity follow{};
    glm::vec2 follow_offset{0, 0};
    float follow_seconds = 0;   ///< The time to close half of the distance; 0 keeps up exactly.
    Rect bounds{};              ///< It shows nothing outside this, unless that is smaller than its view or `Rect{}`.
    Rect viewport{0, 0, 1, 1};  ///< As fractions of the canvas.
    int first_layer = INT_MIN;
    int last_layer = hud_layer - 1;  ///< Included.
    /// Puts its position at the viewport's top left corner rather than at the middle, and ignores `bounds`.
    bool screen_space = false;
    int order = 0;                      ///< Higher ones are drawn later; of equal ones, those in screen space are.
    std::optional<Color> background{};  ///< Fills the viewport first.
    RenderTarget target{};              ///< If set, it is the canvas, and is drawn before cameras on the screen are.
    bool snap_to_pixels = true;         ///< Scrolls by whole real pixels, so that pixel art does not shimmer.
    bool active = true;

    /// A camera in screen space for the layers from `hud_layer` up.
    [[nodiscard]] static Camera hud() noexcept {
        return {.first_layer = hud_layer, .last_layer = INT_MAX, .screen_space = true};
    }
};

/// How a camera sees the world at a fraction of the step. The inverse of its transform takes a real pixel, such as the
/// mouse's, into the world. If `camera` is not one, this is the canvas's own view.
[[nodiscard]] View camera_view(const World& world, Entity camera, const Canvas& canvas, float fraction = 1);

/// The first drawn of the active cameras that show the world on the screen, or `Entity{}`.
[[nodiscard]] Entity main_camera(const World& world);

}  // namespace kitloft
