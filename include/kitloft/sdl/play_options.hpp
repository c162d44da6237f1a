#pragma once

#include <cstdint>

#include <kitloft/sdl/detail/library.hpp>

// SDL2_mixer stops whatever is freed, so what it plays has to be held. SDL3_mixer holds it by itself.
#define KITLOFT_SDL_VOICES (KITLOFT_SDL_MIXER && KITLOFT_SDL_VERSION == 2)

#if KITLOFT_SDL_VOICES

namespace kitloft::sdl {

/// The id of one playing of a sound. `Voice{}` is none. Safe to keep after it ends: calls then do nothing.
enum class Voice : std::uint64_t {};

struct PlayOptions {
    bool loop = false;
    float fade_seconds = 0;  ///< The length of the fade-in.
    int channel = -1;        ///< For a sound. -1 takes the first that is free.
    float volume = 1;        ///< For a sound. From 0 to 1; it multiplies the chunk's and the channel's.
    float pan = 0;           ///< For a sound. From -1, all on the left, to 1.
};

}  // namespace kitloft::sdl

#endif
