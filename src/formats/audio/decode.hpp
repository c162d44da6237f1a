#pragma once

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/audio.hpp>

namespace kitloft::detail {

Result<AudioClip> decode_audio(LoadContext& in, const FormatLimits& limits);

/// Checks the whole file, but decodes only its end.
Result<AudioStream> stream_audio(LoadContext& in, const FormatLimits& limits);

}  // namespace kitloft::detail
