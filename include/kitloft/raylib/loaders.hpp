#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/claim_types.hpp>
#include <kitloft/assets/detail/cooked_pixels.hpp>
#include <kitloft/assets/detail/retry_on_open.hpp>
#include <kitloft/raylib/animations.hpp>
#include <kitloft/raylib/detail/animation.hpp>
#include <kitloft/raylib/detail/audio.hpp>
#include <kitloft/raylib/detail/bitmap_font.hpp>
#include <kitloft/raylib/detail/font.hpp>
#include <kitloft/raylib/detail/graphics.hpp>
#include <kitloft/raylib/detail/model.hpp>
#include <kitloft/raylib/detail/obj_model.hpp>
#include <kitloft/raylib/detail/picture_font.hpp>
#include <kitloft/raylib/detail/voices.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib {

/// Ties raylib assets to the window and audio device. Its destructor stops its voices and unloads those assets, after
/// which their handles give null. Destroy it before `CloseWindow` and `CloseAudioDevice`; after them it calls neither
/// device, and leaks what only they could free. The `Assets` may be destroyed before or after it.
/// Use it on the thread that owns the `Assets`.
class Loaders {
public:
    Loaders() noexcept = default;

    /// Plays the sound over whatever else is playing, and holds it until it has been heard to the end. A loop is fed by
    /// `Assets::update`, and starts again after a reload. Returns false if it is not ready. Past 128 voices that play
    /// once, or 128 loops, the oldest is stopped.
    bool play(const Handle<::Sound>& sound, const PlayOptions& options = {}) {
        return start(sound, options) != Voice{};
    }

    /// Plays the music from its start. While it plays, also after `ResumeMusicStream`, it stays loaded and
    /// `Assets::update` calls `UpdateMusicStream` for it. Returns false if it is not ready.
    bool play(const Handle<::Music>& music, const PlayOptions& options = {}) {
        return start(music, options) != Voice{};
    }

    /// As `play`, but returns the voice for the calls below, or `Voice{}` if nothing plays.
    Voice start(const Handle<::Sound>& sound, const PlayOptions& options = {}) {
        return voices_ ? voices_->start(sound, options) : Voice{};
    }
    /// The same for music, whose earlier voice it ends.
    Voice start(const Handle<::Music>& music, const PlayOptions& options = {}) {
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

    /// From -1, all on the left, to 1.
    void set_pan(Voice voice, float pan) {
        if (voices_) voices_->change(voice, [&](detail::VoiceMix& mix) { mix.set_pan(pan); });
    }

    /// How many of the sounds that `play` started are still playing.
    [[nodiscard]] std::size_t voices() const { return voices_ ? voices_->count() : 0; }

    /// Stops the voices that `play` started of this sound.
    void stop(const Handle<::Sound>& sound) {
        if (voices_) voices_->stop(sound.id());
    }

    /// Stops the sounds and music that `play` started.
    void stop_voices() {
        if (voices_) voices_->stop();
    }

private:
    friend Loaders add_loaders(Assets& assets);

    std::shared_ptr<detail::Voices> voices_;
    std::vector<AssetHook> guards_;
};

/// Lets `assets` load raylib's `Texture2D`, `Image`, `Wave`, `Sound`, `Music`, `Font`, `Shader`, `Model` and
/// `ModelAnimation`, and `raylib::Animations`. It unloads them too: never pass one to an `Unload` function. Read them
/// through their handles, since a copy of the struct is stale after a reload.
/// It first removes any loaders, assets and fallbacks of those types, so add your own afterwards. `ModelAnimation` is
/// the exception: it needs no device, so its assets and your loaders of it stay, and yours come first.
///
/// Files are read and decoded on workers, which may call your `TraceLogCallback`. The window and the audio device are
/// called only inside the owning thread's calls to `assets`. An asset that finishes loading before its device is open
/// fails, and loads again at the first `update`, `wait` or `load_now` after it opens.
///
/// raylib parses animations, and models other than OBJ, on the owning thread. That sets `SetLoadFileDataCallback` to
/// read from the mounts, and then to null; no other thread may be loading a file through raylib meanwhile.
[[nodiscard]] inline Loaders add_loaders(Assets& assets) {
    Loaders loaders;
    loaders.guards_ = kitloft::detail::claim_types<Animations, ::Model, ::Texture2D, ::Image, ::Font, ::Shader, ::Wave,
                                                   ::Sound, ::Music>(assets);
    const auto voices = std::make_shared<detail::Voices>(assets);
    const LoaderOptions pictures = kitloft::detail::with_cooked_pixels(kitloft::detail::rgba_pixels_kind);
    assets.add_in_place_loader<::Image>(detail::decode_image, detail::take_over<::Image>, detail::swap_in<::Image>,
                                        pictures);
    assets.add_in_place_loader<::Wave>(detail::decode_wave, detail::take_over<::Wave>, detail::swap_in<::Wave>);
    assets.add_in_place_loader<::Texture2D>(detail::decode_texture, detail::build_texture, detail::reload_texture,
                                            pictures);
    detail::add_rebuilding_loader<::Shader>(assets, detail::read_shader, detail::build_shader);
    detail::add_rebuilding_loader<::Font>(assets, detail::decode_font, detail::build_font, {{"ttf", "otf"}});
    detail::add_rebuilding_loader<::Font>(assets, detail::decode_bitmap_font, detail::build_font, {{"fnt"}});
    detail::add_rebuilding_loader<::Font>(
        assets, detail::decode_picture_font, detail::build_font,
        {.extensions = {"png", "bmp", "tga", "gif", "qoi", "psd"}, .last_resort = true});
    detail::add_model_loader(assets, detail::read_obj, detail::build_obj, {{"obj"}});
    detail::add_model_loader(assets, detail::read_model, detail::build_model, {{"gltf", "glb", "iqm", "vox", "m3d"}});
    detail::add_animation_loaders(assets);
    detail::add_sound_loader(assets, voices);
    detail::add_music_loader(assets, voices);

    loaders.voices_ = voices;
    loaders.guards_.push_back(assets.on_update([voices] { voices->update(); }));
    loaders.guards_.push_back(assets.subscribe([voices](const AssetEvent& event) { voices->notice(event); }));
    kitloft::detail::retry_on_open<::Sound, ::Music>(assets, IsAudioDeviceReady, loaders.guards_);
    kitloft::detail::retry_on_open<::Texture2D, ::Font, ::Shader, ::Model>(assets, IsWindowReady, loaders.guards_);
    return loaders;
}

}  // namespace kitloft::raylib
