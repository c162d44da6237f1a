#pragma once

// For SDL2_mixer only.

#include <kitloft/sdl/detail/library.hpp>

namespace kitloft::sdl::detail {

/// Runs a function while the audio thread cannot mix. SDL_mixer does not export its lock, but holds it while it tells
/// an effect that it has been removed.
class MixerLock {
public:
    /// `work` may call SDL_mixer and this function, and must not throw.
    template <class Work>
    static void during(Work work) noexcept {
        const auto run = [](int /*channel*/, void* given) {
            held() = true;
            (*static_cast<Work*>(given))();
            held() = false;
        };
        if (held() || Mix_RegisterEffect(MIX_CHANNEL_POST, no_effect, run, &work) == 0) return work();
        Mix_UnregisterEffect(MIX_CHANNEL_POST, no_effect);
    }

private:
    static bool& held() noexcept {
        thread_local bool by_this_thread = false;
        return by_this_thread;
    }

    static void SDLCALL no_effect(int /*channel*/, void* /*samples*/, int /*size*/, void* /*work*/) {}
};

}  // namespace kitloft::sdl::detail
