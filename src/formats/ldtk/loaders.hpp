#pragma once

#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

void add_ldtk_loaders(Assets& assets, const FormatLimits& limits);

}  // namespace kitloft::detail
