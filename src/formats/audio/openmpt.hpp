#pragma once

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/media/audio.hpp>

namespace kitloft::detail {

/// The module's first song, at 48 kHz in stereo. Its layout must have been checked.
[[nodiscard]] Result<AudioStream> stream_with_openmpt(SharedBytes file);

}  // namespace kitloft::detail
