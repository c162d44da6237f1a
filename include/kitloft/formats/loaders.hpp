#pragma once

#include <cstddef>

namespace kitloft {

class Assets;

/// Each is checked before the memory is taken. A file past one fails with `ErrorCode::over_limit`, naming the field.
/// The size of a file itself is limited by the options of `Assets`.
struct FormatLimits {
    int image_side_pixels = 16384;                           ///< Also bounds a font's size and its glyphs.
    std::size_t map_cells = std::size_t{64} << 20;           ///< In all of a map's tile layers together.
    int nesting_levels = 256;                                ///< In JSON and XML.
    std::size_t decoded_audio_bytes = std::size_t{1} << 30;  ///< Of an `AudioClip`. An `AudioStream` may be any length.
    /// Of a model's vertices and indices, counting a mesh each time it is placed; and again of its embedded pictures.
    std::size_t model_bytes = std::size_t{1} << 30;
};

/// Teaches `assets` to load `Image`, `AudioClip`, `AudioStream`, `Font`, `SpriteSheet`, `TileMap`, `Tileset` and
/// `Model`. A format whose library was missing when Kitloft was built gives an error that names the library.
void add_format_loaders(Assets& assets, const FormatLimits& limits = {});

}  // namespace kitloft
