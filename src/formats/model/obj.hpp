#pragma once

#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

#include "formats/model/model_file.hpp"

namespace kitloft::detail {

[[nodiscard]] Result<ModelFile> parse_obj(std::string_view text, const FormatLimits& limits);

}  // namespace kitloft::detail
