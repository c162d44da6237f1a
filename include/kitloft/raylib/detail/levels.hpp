#pragma once

#include <raylib.h>

#include <kitloft/assets/detail/voice_mix.hpp>

namespace kitloft::raylib::detail {

using kitloft::detail::VoiceMix;

/// raylib 5.5 pans from 1 on the left to 0 on the right.
constexpr float native_pan(float pan) noexcept {
    return RAYLIB_VERSION_MAJOR >= 6 ? pan : (1 - pan) / 2;
}

/// For an alias of ours, which may have another voice's pan.
inline void set_levels(const ::Sound& alias, const VoiceMix& mix) {
    SetSoundVolume(alias, mix.gain());
    SetSoundPan(alias, native_pan(mix.pan()));
}

inline void set_levels(const ::Music& music, const VoiceMix& mix) {
    SetMusicVolume(music, mix.gain());
    if (mix.ever_panned()) SetMusicPan(music, native_pan(mix.pan()));
}

}  // namespace kitloft::raylib::detail
