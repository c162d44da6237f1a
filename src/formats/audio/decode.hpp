#pragma once

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/audio.hpp>

#include "formats/bytes.hpp"

namespace kitloft::detail {

Result<AudioClip> decode_audio(ByteView bytes, const FormatLimits& limits);

/// Checks the file without decoding all of it.
Result<AudioStream> stream_audio(const SharedBytes& bytes);

}  // namespace kitloft::detail
