#pragma once

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/map_world.hpp>

namespace kitloft::detail {

/// Reads a Tiled `.world` file.
Result<MapWorld> read_world(LoadContext& in, const FormatLimits& limits);

}  // namespace kitloft::detail
