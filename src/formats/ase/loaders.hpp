#pragma once

#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail::ase {

/// Loads Aseprite's own files as a `SpriteSheet`, and that sheet's pages as the `Image`s "#page0", "#page1" and so on.
void add_loaders(Assets& assets, const FormatLimits& limits);

}  // namespace kitloft::detail::ase
