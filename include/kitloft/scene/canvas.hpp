#pragma once

#include <glm/vec2.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/draw/draw_list.hpp>

namespace kitloft {

/// How a logical resolution is brought to a screen of another size.
enum class Scaling {
    integer,  ///< By the largest whole factor that fits, centred between bars. A smaller screen is as with `fit`.
    fit,      ///< By the largest factor that fits, centred between bars.
    expand,   ///< As `fit`, but the logical area grows to fill what would be bars.
};

/// The screen as a game sees it: so many logical units, whatever the number of real pixels.
struct Canvas {
    glm::ivec2 pixels{0, 0};   ///< The screen's real size.
    glm::ivec2 logical{0, 0};  ///< The size that the game was made for; with (0, 0), a unit is a pixel.
    Scaling scaling = Scaling::integer;

    /// Real pixels to the logical unit.
    [[nodiscard]] float scale() const noexcept;
    /// In logical units. It differs from `logical` under `Scaling::expand`, and when that is (0, 0).
    [[nodiscard]] glm::vec2 size() const noexcept;
    /// The real pixels that are drawn on; the rest are bars.
    [[nodiscard]] Rect area() const noexcept;
    /// Draws in logical units from the top left corner of `area`. The inverse of its transform finds the mouse.
    [[nodiscard]] View view() const noexcept;
};

}  // namespace kitloft
