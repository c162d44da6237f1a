#pragma once

// The paths by which a map editor's files name other files.

#include <string>
#include <string_view>

#include <kitloft/assets/load_context.hpp>

#include "assets/paths.hpp"

namespace kitloft::detail {

/// Converts a path that is relative to `file` into one that `Assets::load` takes. An empty one stays empty.
inline std::string path_from_root(const AssetFile& file, std::string_view reference) {
    return reference.empty() ? std::string{} : normalise(join(folder_of(file.path()), reference));
}

/// Converts a path that is relative to `from` into one that `in` takes. Editors write an absolute path for a file on
/// another drive; away from that disk, it is looked for beside the file that names it.
inline std::string locate(LoadContext& in, const AssetFile& from, std::string_view reference) {
    std::string path = from.resolve(reference);
    if (!is_absolute(reference) || in.exists(path)) return path;
    const std::string beside = from.resolve(name_of(normalise(reference)));
    return in.exists(beside) ? beside : path;
}

}  // namespace kitloft::detail
