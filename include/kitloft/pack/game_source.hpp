#pragma once

#include <memory>
#include <string_view>

#include <kitloft/assets/source.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

/// Returns the source of a game's files, as the CMake function `kitloft_add_assets` provides them. In the build tree it
/// is the folder that you edit. Otherwise it is `NAME.zip` beside the executable or, failing that, the folder `NAME`
/// there. The working directory is not searched. In a web export it also has the files that are fetched on demand.
[[nodiscard]] Result<std::shared_ptr<Source>> game_source(std::string_view name = "assets");

}  // namespace kitloft
