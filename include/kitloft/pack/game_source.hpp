#pragma once

#include <memory>
#include <string_view>

#include <kitloft/assets/source.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

/// A game's own files, as the CMake function `kitloft_add_assets` provides them: the folder that you edit while the
/// game runs from its build tree, and `NAME.zip` beside the executable once it is installed. With neither, it is the
/// folder `NAME` beside the executable. The working directory plays no part.
[[nodiscard]] Result<std::shared_ptr<Source>> game_source(std::string_view name = "assets");

}  // namespace kitloft
