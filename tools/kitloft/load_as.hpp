#pragma once

#include <string>

#include <kitloft/assets/assets.hpp>

#include "formats/file_kind.hpp"

namespace kitloft::tool {

/// Starts loading the file as the type of its kind. The handle is empty if that is unknown.
AnyHandle load_as(Assets& assets, detail::FileKind kind, const std::string& path);

}  // namespace kitloft::tool
