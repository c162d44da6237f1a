#pragma once

#include <string>
#include <vector>

#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

/// Of all files that load as an `Image`, and so can be cooked. Some are of another `FileKind` first.
[[nodiscard]] std::vector<std::string> picture_extensions();

void add_image_loader(Assets& assets, const FormatLimits& limits);

}  // namespace kitloft::detail
