#pragma once

#include <climits>

#include <kitloft/core/color.hpp>
#include <kitloft/effects/detail/painted.hpp>
#include <kitloft/scene/camera.hpp>
#include <kitloft/scene/detail/drawn.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {

/// Turns 2D lighting on for a range of layers: their colours are multiplied by this colour, which each light that
/// reaches them brings nearer to white, as `Blend::screen` does. Other layers are unlit. Put it on any entity. Without
/// one, lights draw nothing.
///
/// A range costs each camera that sees it three or four draw calls, however many lights there are. Of two whose ranges
/// overlap only the newer counts, and of more than eight only the newest eight.
struct AmbientLight {
    using required = Requires<detail::DrawOrder>;
    static void on_added(World& world, Entity /*entity*/, AmbientLight& /*light*/) { detail::attach_effects(world); }

    Color color{64, 64, 88};  ///< Its alpha is ignored.
    /// With the default, what was drawn behind the world is lit too. Any other costs a copy of the picture.
    int first_layer = INT_MIN;
    int last_layer = hud_layer - 1;  ///< Inclusive. Put what glows above it.
    /// The light map's pixels for each of the screen's, along one side: from 1/16 to 1. Less is faster and softer.
    float resolution = 0.5F;
};

/// Shines all round the entity's position, fading smoothly to nothing at `radius`. It casts no shadows.
/// The entity's scale stretches it, and its `DrawGroup`s tint and hide it.
struct PointLight {
    using required = Requires<Transform, detail::DrawOrder>;

    Color color{};  ///< Its alpha multiplies `intensity`.
    float radius = 100;
    float intensity = 1;           ///< Up to 4. Above 1 it is brighter and whiter, and costs as several do.
    float flicker = 0;             ///< From 0 to 1: the share of its brightness that it may lose, as a flame does.
    float flicker_frequency = 10;  ///< Changes in a second.
};

/// A `PointLight` that shines only along the entity's x axis, as a torch does. Rotate the entity to aim it.
struct ConeLight {
    using required = Requires<Transform, detail::DrawOrder>;

    Color color{};
    float radius = 200;
    float intensity = 1;
    float angle = 1;        ///< From edge to edge, in radians.
    float softness = 0.5F;  ///< From 0 to 1: the share of the angle over which the edges fade.
    float flicker = 0;
    float flicker_frequency = 10;
};

}  // namespace kitloft
