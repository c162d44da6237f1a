#pragma once

#include <kitloft/app/audio.hpp>

namespace kitloft::detail {

/// What a sound's position does to it. It is worked out here, not by the device, so that all systems sound alike.
struct Spatial {
    float gain = 1;  ///< 0 is out of earshot, as is a position that is not a number.
    float pan = 0;
};

[[nodiscard]] Spatial spatialize(const AudioListener& listener, const SoundPosition& position, float reach) noexcept;

}  // namespace kitloft::detail
