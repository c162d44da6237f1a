#pragma once

#include <functional>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/tile_map.hpp>

namespace kitloft::detail {

/// A picture that a TMX file holds itself. It can become an asset only on the owning thread.
struct EmbeddedImage {
    Image image;
    std::function<Handle<Image>&(TileMap&)> place;
};

/// A map as far as it can be known before its pictures have loaded.
struct MapDraft {
    TileMap map{};
    std::vector<EmbeddedImage> embedded{};
};

Result<MapDraft> read_map(LoadContext& in, const FormatLimits& limits);

/// A draft that has only that tileset.
Result<MapDraft> read_lone_tileset(LoadContext& in, const FormatLimits& limits);

/// Fills in what depends on the pictures' sizes.
TileMap finish_map(Assets& assets, const LoadContext& in, MapDraft& draft);

}  // namespace kitloft::detail
