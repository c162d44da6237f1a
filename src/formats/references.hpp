#pragma once

#include <string_view>

namespace kitloft::detail {

/// What follows the last slash or backslash.
inline std::string_view last_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// Whether a path starts at a root or a drive, as one that an editor took from its author's disk does.
inline bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
}

}  // namespace kitloft::detail
