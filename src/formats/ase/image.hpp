#pragma once

#include "formats/image/decode.hpp"

namespace kitloft::detail::ase {

/// The first frame of an Aseprite file, with its visible layers.
Result<Image> decode_first_frame(ByteView bytes, ImageDecoding& decoding);

}  // namespace kitloft::detail::ase
