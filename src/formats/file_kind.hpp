#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

/// Which type a file loads as, for tools that are given any file.
enum class FileKind {
    unknown,
    image,
    audio,
    font,
    sprite_sheet,
    tile_map,
    tileset,
    model,
    scene,
    world,
    scene_world,
    translations,
    particles,
    theme,
};

/// Parts a loader's options in two: for the extensions that the first release read, and for the rest, which yields to
/// any loader that a game has added for them. The options must have extensions of both.
std::array<LoaderOptions, 2> first_and_later(const LoaderOptions& options);

/// In lower case, without the dot.
std::vector<std::string> extensions_of(FileKind kind);

/// Nothing where only the contents tell: for "json", "xml", and an extension that other programs use too.
std::optional<FileKind> kind_by_extension(std::string_view path);

/// Goes by the extension, and for those by the contents. An error if JSON or XML cannot be parsed.
Result<FileKind> find_kind(const AssetFile& file, const FormatLimits& limits);

/// Says why a file of unknown kind is not read and, for a common format, what to export it as.
Error refuse_unknown_file(const AssetFile& file);

}  // namespace kitloft::detail
