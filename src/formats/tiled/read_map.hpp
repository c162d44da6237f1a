#pragma once

#include <cstddef>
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

/// A tileset that the map lists again, and its first listing, as indices. They share their embedded pictures.
struct RepeatedTileset {
    std::size_t repeat = 0;
    std::size_t original = 0;
};

/// A map as far as it can be known before its pictures have loaded.
struct MapDraft {
    TileMap map{};
    std::vector<EmbeddedImage> embedded{};
    std::vector<RepeatedTileset> repeats{};
};

Result<MapDraft> read_map(LoadContext& in, const FormatLimits& limits);

/// A draft that has only that tileset.
Result<MapDraft> read_lone_tileset(LoadContext& in, const FormatLimits& limits);

/// The bounds that the header of another map file states. Nothing that it names is read.
Result<Rect> read_map_bounds(LoadContext& in, const AssetFile& file, const FormatLimits& limits);

/// Fills in what depends on the pictures' sizes.
TileMap finish_map(Assets& assets, const LoadContext& in, MapDraft& draft);

}  // namespace kitloft::detail
