#pragma once

#include <cstdint>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/image.hpp>

#include "formats/bytes.hpp"

namespace kitloft::detail {

/// Tells the format from the bytes, since pictures often carry the wrong extension.
Result<Image> decode_image(ByteView bytes, const ImageSettings& settings, const FormatLimits& limits);
Result<Image> read_image(LoadContext& in, const FormatLimits& limits);

/// Does nothing to an error.
void apply_settings(Result<Image>& image, const ImageSettings& settings);

Result<void> check_image_size(std::int64_t width, std::int64_t height, const FormatLimits& limits);

Result<Image> decode_png(ByteView bytes, const FormatLimits& limits);
Result<Image> decode_jpeg(ByteView bytes, const FormatLimits& limits);
Result<Image> decode_bmp_or_tga(ByteView bytes, const FormatLimits& limits);

}  // namespace kitloft::detail
