#pragma once

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/font.hpp>

namespace kitloft::detail {

Result<void> check_font_size(const FontSettings& settings, const FormatLimits& limits);

/// Opens the file at the size in its `FontSettings`, and counts the face in the budget as well as the file.
Result<Font> load_font(LoadContext& in, const FormatLimits& limits);

}  // namespace kitloft::detail
