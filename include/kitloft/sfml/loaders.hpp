#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/claim_types.hpp>
#include <kitloft/assets/detail/cooked_pixels.hpp>
#include <kitloft/sfml/detail/audio.hpp>
#include <kitloft/sfml/detail/error_capture.hpp>
#include <kitloft/sfml/detail/graphics.hpp>
#include <kitloft/sfml/detail/voices.hpp>
#include <kitloft/sfml/options.hpp>

namespace kitloft::sfml {

/// Ties SFML assets to a scope. Its destructor stops its voices and destroys those assets, after which their handles
/// give null, so declare it before any sprite or text that uses them. The `Assets` may be destroyed before or after it.
/// Use it on the thread that owns the `Assets`.
class Loaders {
public:
    Loaders() noexcept = default;

    /// Plays the buffer over whatever else is playing, and holds it until it has been heard to the end. A loop starts
    /// again after a reload. Returns false if it is not ready. Past 128 voices, the oldest is stopped, sparing loops.
    bool play(const Handle<sf::SoundBuffer>& sound, const PlayOptions& options = {}) {
        return start(sound, options) != Voice{};
    }

    /// Sets these options on the music and plays it from its start. Returns false if it is not ready.
    bool play(const Handle<sf::Music>& music, const PlayOptions& options = {}) {
        return start(music, options) != Voice{};
    }

    /// As `play`, but returns the voice for the calls below, or `Voice{}` if nothing plays.
    Voice start(const Handle<sf::SoundBuffer>& sound, const PlayOptions& options = {}) {
        return voices_ ? voices_->start(sound, options) : Voice{};
    }
    /// The same for music, whose earlier voice it ends.
    Voice start(const Handle<sf::Music>& music, const PlayOptions& options = {}) {
        return voices_ ? voices_->start(music, options) : Voice{};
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

    /// From -1, all on the left, to 1. SFML 2 pans only mono sounds.
    void set_pan(Voice voice, float pan) {
        if (voices_) voices_->change(voice, [&](detail::VoiceMix& mix) { mix.set_pan(pan); });
    }

    /// How many of the sounds that `play` started are still playing.
    [[nodiscard]] std::size_t voices() const { return voices_ ? voices_->count() : 0; }

    /// Stops the voices that `play` started of this sound.
    void stop(const Handle<sf::SoundBuffer>& sound) {
        if (voices_) voices_->stop(sound);
    }

    /// Stops the sounds that `play` started, and every `sf::Music` asset.
    void stop_voices() {
        if (voices_) voices_->stop();
    }

private:
    friend Loaders add_loaders(Assets& assets);

    std::shared_ptr<detail::Voices> voices_;
    std::vector<AssetHook> guards_;
};

/// Lets `assets` load `sf::Texture`, `sf::Image`, `sf::SoundBuffer`, `sf::Music`, `sf::Font` and `sf::Shader`. Files
/// are read and decoded on workers; OpenGL and the audio device are called only inside the owning thread's calls to
/// `assets`. An `sf::Music` is not freed while it is playing, even with no handle to it.
/// It first removes any loaders, assets and fallbacks of those types, so add your own afterwards.
///
/// `sf::err()` is not thread-safe, so this puts a lock in front of its buffer, for the rest of the program. What
/// SFML says about an asset goes into that asset's error; all else goes where it did. Redirect it before this call.
[[nodiscard]] inline Loaders add_loaders(Assets& assets) {
    Loaders loaders;
    loaders.guards_ =
        kitloft::detail::claim_types<sf::Image, sf::Texture, sf::Font, sf::Shader, sf::SoundBuffer, sf::Music>(assets);
    detail::ErrorCapture::listen();
    detail::register_sound_readers();
    const LoaderOptions pictures = kitloft::detail::with_cooked_pixels(kitloft::detail::rgba_pixels_kind);
    assets.add_in_place_loader<sf::Image>(detail::decode_image, detail::take_over<sf::Image>, detail::reload_image,
                                          pictures);
    assets.add_in_place_loader<sf::Texture>(detail::decode_texture, detail::build_texture, detail::fill_texture,
                                            pictures);
    assets.add_in_place_loader<sf::Font>(detail::open_font, detail::take_over<detail::OpenFont>, detail::reload_font);
    assets.add_in_place_loader<sf::Shader>(detail::read_shader, detail::build_shader, detail::reload_shader);
    assets.add_in_place_loader<sf::SoundBuffer>(detail::decode_sound, detail::build_sound, detail::reload_sound);
    assets.add_in_place_loader<sf::Music>(detail::check_music, detail::build_music, detail::reload_music);

    const auto voices = std::make_shared<detail::Voices>(assets);
    loaders.voices_ = voices;
    loaders.guards_.push_back(assets.on_update([voices] { voices->update(); }));
    loaders.guards_.push_back(assets.subscribe([voices](const AssetEvent& event) { voices->notice(event); }));
    return loaders;
}

}  // namespace kitloft::sfml
