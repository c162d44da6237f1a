#pragma once

#include <string>

#include <kitloft/assets/assets.hpp>

#include "facts.hpp"

namespace kitloft::tool {

/// Lets `load_theme` work.
void add_theme_reading(Assets& assets);

/// Starts loading a `*.theme.json` file. In a build that cannot read one, the handle fails and says why.
[[nodiscard]] AnyHandle load_theme(Assets& assets, const std::string& path);

[[nodiscard]] Result<Facts> theme_facts(Assets& assets, const std::string& path);

}  // namespace kitloft::tool
