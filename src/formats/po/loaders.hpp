#pragma once

#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

void add_translation_loader(Assets& assets, const FormatLimits& limits);

}  // namespace kitloft::detail
