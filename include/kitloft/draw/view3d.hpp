#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/color.hpp>

namespace kitloft {

/// Ambient light, one directional light with Lambert shading and shadows, and linear distance fog. The colours are
/// sRGB, and their alpha is ignored. The default is a bright afternoon.
struct Lighting {
    glm::vec3 sun_direction{-0.4F, -0.8F,
                            -0.45F};  ///< The direction the light travels, of any length; zero for no sun.
    Color sun{235, 228, 214};
    Color ambient{130, 138, 156};
    Color fog{190, 208, 226};
    /// Surfaces fade to `fog` between these distances from the camera. There is no fog unless the end is the greater.
    float fog_start = 0;
    float fog_end = 0;
    /// How far ahead of the camera the sun's shadows reach; 0 for none. The shorter it is, the sharper they are.
    float shadow_distance = 0;
    int shadow_map_size = 2048;  ///< The side of the shadow map in texels, from 64 to 8192.
};

/// A 3D camera. The matrices follow OpenGL: y is up, the camera looks along -z, and depth runs from -1 to 1.
struct View3d {
    glm::mat4 view{1};  ///< From the world to view space.
    glm::mat4 projection{1};
    Rect viewport{};  ///< The target's pixels that the projection fills; `Rect{}` is all of them.
    Lighting lighting{};
};

/// One instance of a model, for instanced drawing.
struct ModelCopy {
    glm::mat4 placement{1};  ///< From the model to the world. It may scale and mirror; its bottom row is ignored.
    Color tint{};            ///< Multiplies every material. An alpha below 255 makes the instance translucent.
    bool casts_shadow = true;
};

}  // namespace kitloft
