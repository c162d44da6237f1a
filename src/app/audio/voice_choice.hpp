#pragma once

// Which sounds get a voice. A game can see the outcome, so none of this may depend on the device or its clock.

#include <map>

#include "app/audio/playback.hpp"

namespace kitloft::detail {

using Playbacks = std::map<Voice, Playback>;

/// The one to steal first. At least one must take a voice.
[[nodiscard]] const Playback& weakest_voice(const Playbacks& playbacks);

struct LimitVerdict {
    bool plays = true;
    Voice replaces{};
};

/// What the `ClipLimit` of `wanted`, which is not among `playbacks` yet, makes of it.
[[nodiscard]] LimitVerdict apply_limit(const Playbacks& playbacks, const Playback& wanted);

/// Gives what other sounds leave of `voices` to the loops at a position that are heard best, and makes the rest
/// virtual. It needs a `SoundDevice::Scope`.
void share_voices_among_loops(Playbacks& playbacks, int voices);

}  // namespace kitloft::detail
