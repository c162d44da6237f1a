#pragma once

// What the views of one map and of a world of maps have in common.

#include <limits>
#include <optional>

#include <kitloft/app/app.hpp>
#include <kitloft/scene/level.hpp>

namespace kitloft::tool {

inline void cycle_objects(const App& app, ShowObjects& objects) {
    if (!app.input().pressed(Key::o)) return;
    objects = objects == ShowObjects::all        ? ShowObjects::pictures
              : objects == ShowObjects::pictures ? ShowObjects::none
                                                 : ShowObjects::all;
}

/// LDtk's levels are drawn on their background colour, which their art may rely on, unless only tiles are wanted.
inline std::optional<Sprite> background_of(const Level& level) {
    const TileMap* map = level.map.get();
    if (map == nullptr || !map->pixel_size || !map->background || level.objects == ShowObjects::none)
        return std::nullopt;
    return Sprite{.size = *map->pixel_size, .origin = {0, 0}, .tint = *map->background, .layer = level.first_layer - 1};
}

/// The maps of a world each have draw layers of their own, from this one up.
inline constexpr int lowest_map_layer = std::numeric_limits<int>::min() / 2;

inline int layers_taken_by(const Handle<TileMap>& map) {
    return 2 + (map.ready() ? static_cast<int>(map->layers.size()) : 0);
}

}  // namespace kitloft::tool
