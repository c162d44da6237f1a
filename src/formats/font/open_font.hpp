#pragma once

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/font.hpp>

namespace kitloft::detail {

Result<Font> open_font(const SharedBytes& bytes, const FontSettings& settings, const FormatLimits& limits);

}  // namespace kitloft::detail
