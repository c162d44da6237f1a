#pragma once

#include <memory>

#include "app/audio/sound_device.hpp"

namespace kitloft::detail {

/// A device for `AudioOutput::silent` where the sound API has none. It mixes nothing, and only counts time.
[[nodiscard]] std::unique_ptr<SoundDevice> make_silent_device(int sample_rate);

}  // namespace kitloft::detail
