#pragma once

#include <string>

#include <kitloft/media/font.hpp>

namespace kitloft::tool {

/// Sample text, with a line for each of several scripts that the font has.
[[nodiscard]] std::string specimen_for(const Font& font);

}  // namespace kitloft::tool
