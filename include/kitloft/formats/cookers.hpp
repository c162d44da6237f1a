#pragma once

#include <vector>

#include <kitloft/assets/cooker.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft {

/// Returns cookers to pass in `PackOptions::cookers`. They add cooked (preprocessed) files to a pack: decoded pixels
/// and ready vertex buffers, which the loaders of `add_format_loaders` then use automatically, as do the SDL, SFML and
/// raylib adapters for PNGs. A file past `limits` is left uncooked.
/// Fails if Kitloft was built without LZ4 or xxHash.
[[nodiscard]] Result<std::vector<Cooker>> format_cookers(const FormatLimits& limits = {});

}  // namespace kitloft
