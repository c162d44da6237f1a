#pragma once

#include <functional>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/scene/camera.hpp>
#include <kitloft/scene/detail/drawn.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// What a `CustomDrawing` is told. It is valid during the call.
struct DrawingContext {
    const World& world;
    Entity entity;
    const Camera& camera;  ///< A stand-in, if the world has no camera for this layer.
    Affine placement;      ///< The entity's interpolated transform, from its own units to the world's.
    Rect visible;          ///< The part of the world that the camera sees. Leave out what is not in it.
    Color tint;            ///< From the entity's `DrawGroup`s, to multiply colours by.
    float fraction;        ///< As given to `Painter::paint`.
};

/// Draws by a callback, sorted among sprites: for particles, menus, trails and the like.
struct CustomDrawing {
    using required = Requires<Transform, detail::DrawOrder>;
    static constexpr auto in_snapshots = InSnapshots::copy;

    /// Called in each `Painter::paint`, once for each camera that draws the layer, with that camera's view and no
    /// effect set. It may leave those changed, but must pop the clips and targets that it pushes. It must not change
    /// the world, reset the list, update assets or paint with the same `Painter`. Saves and scene files do not hold it.
    /// Snapshots and clones copy it, so what it refers to must outlive those too.
    std::function<void(DrawList& list, const DrawingContext& context)> draw{};
    int layer = 0;  ///< As for a `Sprite`. At one layer and depth, it is drawn over the entity's sprite and text.
    float depth = 0;
    bool visible = true;
};

}  // namespace kitloft
