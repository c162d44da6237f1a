#pragma once

#include <memory>

#include <kitloft/assets/source.hpp>

namespace bench {

inline constexpr int regions_across = 64;
inline constexpr int region_side = 1024;  ///< In pixels: 64 tiles.
inline constexpr int objects_in_region = 1000;

/// "continent.world", its Tiled maps and their prefabs. A map is made as it is read, so the 350 MB of them take no
/// room. Of each map's objects, 80% are props, 15% coins, and 5% animals. They show tiles of "tiles.png", which is 128
/// pixels square, and which the source lacks.
[[nodiscard]] std::shared_ptr<kitloft::Source> continent_files();

}  // namespace bench
