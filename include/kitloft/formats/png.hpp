#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

/// The bytes of a PNG file that holds the image exactly. An image with no pixels is an error.
[[nodiscard]] Result<std::vector<std::byte>> encode_png(const Image& image);

/// Writes that file. `path` is UTF-8 and names a place on disk, not in a mount; its folder must exist.
[[nodiscard]] Result<void> save_png(const Image& image, std::string_view path);

}  // namespace kitloft
