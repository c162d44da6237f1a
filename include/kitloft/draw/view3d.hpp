#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/color.hpp>

namespace kitloft {

/// A surface shows its colour times `ambient`, plus its colour times `sun` as far as it faces the sun. The colours are
/// made linear first, and their alpha is ignored. The default is a bright afternoon.
struct Lighting {
    glm::vec3 sun_direction{-0.4F, -0.8F, -0.45F};  ///< The way the light travels, of any length; zero for no sun.
    Color sun{235, 228, 214};
    Color ambient{130, 138, 156};
    Color fog{190, 208, 226};
    /// Surfaces fade to `fog` between these distances from the eye. There is no fog unless the end is the greater.
    float fog_start = 0;
    float fog_end = 0;
};

/// How models are seen. The matrices follow OpenGL: y is up, the eye looks along -z, and depth runs from -1 to 1.
struct View3d {
    glm::mat4 view{1};  ///< From the world to the eye's coordinates.
    glm::mat4 projection{1};
    Rect viewport{};  ///< The target's pixels that the projection fills; `Rect{}` is all of them.
    Lighting lighting{};
};

/// One of many drawings of the same model.
struct ModelCopy {
    glm::mat4 placement{1};  ///< From the model to the world. It may stretch and mirror; its bottom row is ignored.
    Color tint{};            ///< Multiplies every material. Less than full alpha has the whole copy blended.
};

}  // namespace kitloft
