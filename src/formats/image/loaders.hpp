#pragma once

#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

void add_image_loader(Assets& assets, const FormatLimits& limits);

}  // namespace kitloft::detail
