#pragma once

#include <string>

#include <kitloft/core/result.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft::tool {

[[nodiscard]] Result<Image> load_icon(const std::string& file);

/// A PNG of the picture in the middle of a square. A small one grows by a whole factor, so that pixel art stays sharp.
[[nodiscard]] Result<std::string> icon_png(const Image& picture, int side);

/// An .ico file, with each size that Windows shows.
[[nodiscard]] Result<std::string> icon_for_windows(const Image& picture);

}  // namespace kitloft::tool
