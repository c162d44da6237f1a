#pragma once

// What is asked of the PNG library: libspng, or else libpng.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "formats/image/png_chunks.hpp"

namespace kitloft::detail {

/// Takes the header's width, height and bits for each sample. Gives an image of that size with no pixels yet, or
/// refuses it.
using PngAdmitter = std::function<Result<Image>(std::uint32_t, std::uint32_t, int)>;

/// Rows are touched only as they arrive, so a header that lies about the size costs no memory.
[[nodiscard]] Result<Image> decode_png_chunks(PngChunks& chunks, const PngAdmitter& admit);

/// The pixels must fill the image. Screenshots are taken while a game runs, so this is quick rather than small.
[[nodiscard]] Result<std::vector<std::byte>> encode_png_pixels(const Image& image);

}  // namespace kitloft::detail
