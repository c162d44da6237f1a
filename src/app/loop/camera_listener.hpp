#pragma once

#include <kitloft/app/audio.hpp>
#include <kitloft/app/screen.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft::detail {

/// A listener at the camera of the highest screen that has one, or else in the middle of the canvas.
[[nodiscard]] AudioListener camera_listener(const Screens& screens, const Canvas& canvas);

}  // namespace kitloft::detail
