#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/image.hpp>

#include "formats/bytes.hpp"

namespace kitloft::detail {

/// The limits on decoding one picture, and the warnings that come of it.
struct ImageDecoding {
    FormatLimits limits{};
    /// If set, it is given the size of the pixels in bytes before they are allocated, and may refuse them.
    std::function<Result<void>(std::uint64_t)> reserve{};
    std::vector<std::string> warnings{};

    /// A decoder calls this once it has read the header.
    Result<void> admit(std::int64_t width, std::int64_t height) const;
    /// Records a fault that does not touch the pixels. Only the first few are kept.
    void forgive(const std::string& fault);
};

/// Tells the format from the bytes, since pictures often carry the wrong extension.
Result<Image> decode_image(ByteView bytes, ImageDecoding& decoding);
/// Drops the warnings.
Result<Image> decode_image(ByteView bytes, const ImageSettings& settings, const FormatLimits& limits);
Result<Image> read_image(LoadContext& in, const FormatLimits& limits);

/// Does nothing to an error.
void apply_settings(Result<Image>& image, const ImageSettings& settings);

/// For formats in which a fourth byte is alpha to some writers, and padding to the rest.
void make_opaque_if_all_clear(Image& image);

/// A save that was interrupted can leave zeros in the place of the rest of the file. For formats that end in a marker,
/// and whose decoders would take those zeros for data.
[[nodiscard]] std::string_view without_zero_fill(std::string_view file) noexcept;

Result<void> check_image_size(std::int64_t width, std::int64_t height, const FormatLimits& limits);

Result<Image> decode_png(ByteView bytes, ImageDecoding& decoding);
Result<Image> decode_jpeg(ByteView bytes, ImageDecoding& decoding);
Result<Image> decode_bmp(ByteView bytes, ImageDecoding& decoding);
Result<Image> decode_tga(ByteView bytes, ImageDecoding& decoding);
Result<Image> decode_webp(ByteView bytes, ImageDecoding& decoding);

}  // namespace kitloft::detail
