#pragma once

#include <optional>

#include <kitloft/draw/render_target.hpp>
#include <kitloft/draw/view3d.hpp>
#include <kitloft/scene/canvas.hpp>
#include <kitloft/scene/transform3d.hpp>

namespace kitloft {

class World;

/// Shows the world's models in perspective, looking along the entity's `forward`. All of 2D is drawn over it.
/// The light is the world's `Lighting` resource, or `Lighting{}` if it has none.
struct Camera3d {
    using required = Requires<Transform3d>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    float field_of_view = 1;  ///< From top to bottom, in radians.
    float nearest = 0.1F;     ///< It sees from this distance, which must be above 0, to `farthest`.
    float farthest = 1000;
    Rect viewport{0, 0, 1, 1};          ///< As fractions of the canvas.
    int order = 0;                      ///< Higher ones are drawn later.
    std::optional<Color> background{};  ///< Fills the viewport first.
    RenderTarget target{};              ///< If set, it is the canvas.
    bool active = true;
};

/// How a camera sees the world at a fraction of the step. Having a `Camera3d` is a precondition.
[[nodiscard]] View3d camera_view_3d(const World& world, Entity camera, const Canvas& canvas, float fraction = 1);

}  // namespace kitloft
