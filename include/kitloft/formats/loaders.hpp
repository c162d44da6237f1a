#pragma once

#include <cstddef>

namespace kitloft {

class Assets;

/// Limits on what a file may decode to. Each is checked before that memory is allocated; a file past one fails with
/// `ErrorCode::over_limit`, naming the field. `AssetOptions` limits the size of the file itself.
struct FormatLimits {
    int image_side_pixels = 16384;                  ///< Also bounds a font's size and its glyphs.
    std::size_t map_cells = std::size_t{64} << 20;  ///< In all of a map's tile layers together.
    int nesting_levels = 256;                       ///< In JSON and XML.
    /// Of an `AudioClip`, and of a tracker module's patterns and samples. An `AudioStream` may be any length.
    std::size_t decoded_audio_bytes = std::size_t{1} << 30;
    /// Of a model's vertices and indices, counting a mesh each time it is placed; again of its rig; and again of its
    /// embedded pictures.
    std::size_t model_bytes = std::size_t{1} << 30;
    /// Of what a map or tileset holds beyond what its files spell out: each copy of what a template, tile or class
    /// gives to its users, each repeat of a tileset, and the pixels of embedded pictures. Also of an Aseprite file's
    /// user data, and of what a libGDX atlas is read into.
    std::size_t map_expansion_bytes = std::size_t{256} << 20;
    /// A glTF file's meshes may take 256 MiB plus this many times the size of the file and its buffers. So may its
    /// tables while it loads. Its embedded pictures may take 256 MiB plus four times as many.
    std::size_t model_expansion = 64;
    /// Of a JSON file's values while it is parsed. A file may always take 16 times its own size.
    std::size_t json_bytes = std::size_t{128} << 20;
    /// The same for an XML file's elements and attributes.
    std::size_t xml_bytes = std::size_t{128} << 20;
    /// Of a `.po` file.
    std::size_t translation_file_bytes = std::size_t{16} << 20;
};

/// Adds loaders to `assets` for `Image`, `AudioClip`, `AudioStream`, `Font`, `SpriteSheet`, `TileMap`, `Tileset`,
/// `MapWorld`, `Model` and `TranslationCatalog`. A format whose library was missing when Kitloft was built gives an
/// error that names the library.
void add_format_loaders(Assets& assets, const FormatLimits& limits = {});

}  // namespace kitloft
