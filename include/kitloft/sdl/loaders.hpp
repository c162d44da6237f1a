#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/claim_types.hpp>
#include <kitloft/assets/detail/retry_on_open.hpp>
#include <kitloft/sdl/detail/audio.hpp>
#include <kitloft/sdl/detail/fonts.hpp>
#include <kitloft/sdl/detail/pictures.hpp>
#include <kitloft/sdl/play_options.hpp>
#include <kitloft/sdl/types.hpp>

namespace kitloft::sdl {

class Loaders;

/// Lets `assets` load `sdl::Surface`, `sdl::Texture`, `sdl::Sound`, `sdl::Music` and `sdl::Font`. Textures need
/// `renderer`; a type whose library is missing fails to load, with an error that names it. Call it on the thread
/// that owns both `assets` and the renderer. It first removes any loaders, assets and fallbacks of those types, so
/// add your own afterwards; assets that are held load again.
///
/// Pictures are decoded on workers, and so are sounds where SDL_mixer allows. The renderer is called only inside the
/// owning thread's calls to `assets`.
[[nodiscard]] inline Loaders add_loaders(Assets& assets, SDL_Renderer* renderer = nullptr);

/// Ties SDL assets to the lifetime of SDL. Its destructor destroys them, after which their handles give null. Declare
/// it after the renderer, or assign `{}` to it before destroying that.
/// The `Assets` may be destroyed before or after it.
class Loaders {
public:
    Loaders() noexcept = default;

#if KITLOFT_SDL_VOICES
    /// With SDL2_mixer only. Plays a sound, and holds it until that channel is done, so it is heard to the end even if
    /// you drop your handle. A loop starts again after a reload. Returns the channel, or -1 if no channel is free, or
    /// if the sound is not ready and has no fallback.
    int play(const Handle<Sound>& sound, const PlayOptions& options = {}) {
        return voices_ ? voices_->play(sound, options) : -1;
    }

    /// The same for music, which replaces any other and starts again after a reload. Returns false if it is not ready
    /// and has no fallback, or if SDL_mixer fails.
    bool play(const Handle<Music>& music, const PlayOptions& options = {}) {
        return voices_ && voices_->play(music, options.loop, options.fade_seconds);
    }

    /// As `play`, but returns the voice for the calls below, or `Voice{}` if nothing plays.
    Voice start(const Handle<Sound>& sound, const PlayOptions& options = {}) {
        return voices_ ? voices_->start(sound, options) : Voice{};
    }

    /// True until the voice ends or is stopped, also while it is paused.
    [[nodiscard]] bool playing(Voice voice) const { return voices_ && voices_->playing(voice); }

    /// Stops the voice, at once or after fading out. Fades run in real time, a step in each `Assets::update`.
    void stop(Voice voice, float fade_seconds = 0) {
        if (voices_) voices_->change(voice, [&](detail::VoiceMix& mix) { mix.fade_out(fade_seconds); });
    }

    /// Changes the voice's volume, at once or by a fade. It plays on at 0.
    void set_volume(Voice voice, float volume, float fade_seconds = 0) {
        if (voices_) voices_->change(voice, [&](detail::VoiceMix& mix) { mix.set_volume(volume, fade_seconds); });
    }

    /// From -1, all on the left, to 1. It does nothing on a mono device.
    void set_pan(Voice voice, float pan) {
        if (voices_) voices_->change(voice, [&](detail::VoiceMix& mix) { mix.set_pan(pan); });
    }

    /// How many of the sounds that `play` started are still playing.
    [[nodiscard]] std::size_t voices() const { return voices_ ? voices_->count() : 0; }

    /// Stops the sounds that `play` started, and any music.
    void stop_voices() {
        if (voices_) voices_->stop();
    }
#endif

private:
    friend Loaders add_loaders(Assets& assets, SDL_Renderer* renderer);

#if KITLOFT_SDL_VOICES
    std::shared_ptr<detail::Voices> voices_;
#endif
    std::vector<AssetHook> guards_;
};

inline Loaders add_loaders(Assets& assets, SDL_Renderer* renderer) {
    Loaders loaders;
    loaders.guards_ = kitloft::detail::claim_types<Surface, Texture, Sound, Music, Font>(assets);
    const detail::PictureDecoder decode;
    detail::add_surface_loader(assets, decode);
    detail::add_texture_loader(assets, decode, renderer);
    detail::add_font_loader(assets);
#if KITLOFT_SDL_VOICES
    loaders.voices_ = std::make_shared<detail::Voices>();
    loaders.guards_.push_back(assets.on_update([voices = loaders.voices_] { voices->update(); }));
    detail::add_audio_loaders(assets, loaders.voices_);
    kitloft::detail::retry_on_open<Sound, Music>(assets, detail::audio_is_open, loaders.guards_);
#else
    detail::add_audio_loaders(assets);
#endif
    return loaders;
}

}  // namespace kitloft::sdl
