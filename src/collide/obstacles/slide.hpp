#pragma once

#include "collide/obstacles/vicinity.hpp"

namespace kitloft::detail::solids {

/// Moves and slides a body with half this size from `center`, and returns where it ends. Notes its contacts in
/// `result`, but not its place. All must be finite.
[[nodiscard]] Vec move_and_slide(Trees trees, Vec center, Vec half, bool round, Vec motion, const SlideOptions& options,
                                 SlideResult& result) noexcept;

}  // namespace kitloft::detail::solids
