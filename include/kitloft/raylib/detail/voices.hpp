#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <raylib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/raylib/detail/loops.hpp>
#include <kitloft/raylib/detail/streams.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib::detail {

/// Holds whatever is being heard, so that the budget does not cut it off. A voice is an alias of its sound, which
/// shares the samples. One that has finished is kept for the next playing of that sound.
class Voices {
public:
    /// Only `update` uses `assets`, which calls it.
    explicit Voices(Assets& assets) noexcept : assets_(&assets) {}
    ~Voices() {
        unload_if([](const OneShot&) { return true; });
    }
    Voices(const Voices&) = delete;
    Voices& operator=(const Voices&) = delete;

    Voice start(const Handle<::Sound>& sound, const PlayOptions& options) {
        if (!sound.ready() || !IsAudioDeviceReady() || !IsSoundValid(*sound)) return {};
        const Voice id{ids_.next()};
        if (options.loop) {
            if (loops_.count() == voice_limit) loops_.stop_oldest();
            return loops_.play(id, sound, options) ? id : Voice{};
        }
        const auto idle = [](const OneShot& voice) { return !IsSoundPlaying(voice.alias); };
        auto voice = std::ranges::find_if(voices_, [&](const OneShot& each) {
            return each.id == sound.id() && each.version == sound.version() && idle(each);
        });
        if (voice == voices_.end()) {
            const ::Sound alias = LoadSoundAlias(*sound);
            if (alias.stream.buffer == nullptr) return {};
            if (voices_.size() == voice_limit) {
                const auto spare = std::ranges::find_if(voices_, idle);
                const OneShot* leaving = spare != voices_.end() ? &*spare : &voices_.front();
                unload_if([buffer = leaving->alias.stream.buffer](const OneShot& each) {
                    return each.alias.stream.buffer == buffer;
                });
            }
            voices_.push_back({alias, sound.get(), sound.id(), sound.version()});
        } else {
            std::rotate(voice, voice + 1, voices_.end());
        }
        OneShot& newest = voices_.back();
        newest.hold = sound;
        newest.voice = id;
        newest.mix = {options.volume, options.pan, options.fade_seconds};
        set_levels(newest.alias, newest.mix);
        SetSoundPitch(newest.alias, options.pitch);
        PlaySound(newest.alias);
        return id;
    }

    Voice start(const Handle<::Music>& music, const PlayOptions& options) {
        if (!music.ready() || !IsAudioDeviceReady()) return {};
        const Voice id{ids_.next()};
        streams_.play(id, music, options);
        return id;
    }

    [[nodiscard]] bool playing(Voice voice) const {
        if (voice == Voice{} || !IsAudioDeviceReady()) return false;
        const auto once = std::ranges::find(voices_, voice, &OneShot::voice);
        return once != voices_.end() ? IsSoundPlaying(once->alias) : loops_.playing(voice) || streams_.playing(voice);
    }

    /// Calls `edit` with the voice's `VoiceMix`, unless it has ended.
    template <class Change>
    void change(Voice voice, const Change& edit) {
        if (!playing(voice)) return;
        const auto edit_now = [&](VoiceMix& mix) {
            mix.advance();
            edit(mix);
        };
        loops_.change(voice, edit_now);
        streams_.change(voice, edit_now);
        if (const auto once = std::ranges::find(voices_, voice, &OneShot::voice); once != voices_.end()) {
            edit_now(once->mix);
            apply_mix(*once);
        }
    }

    [[nodiscard]] std::size_t count() const {
        if (!IsAudioDeviceReady()) return 0;
        return loops_.count() + static_cast<std::size_t>(std::ranges::count_if(
                                    voices_, [](const OneShot& voice) { return IsSoundPlaying(voice.alias); }));
    }

    void stop(AssetId sound) {
        loops_.stop(sound);
        if (!IsAudioDeviceReady()) return;
        for (const OneShot& voice : voices_) {
            if (voice.id == sound) StopSound(voice.alias);
        }
    }

    void stop() {
        loops_.stop();
        if (!IsAudioDeviceReady()) return;
        for (const OneShot& voice : voices_) StopSound(voice.alias);
        streams_.stop();
    }

    void update() {
        if (!IsAudioDeviceReady()) return;
        loops_.update();
        for (OneShot& voice : voices_) {
            if (!voice.hold.empty() && voice.mix.advance()) apply_mix(voice);
            if (!voice.hold.empty() && !IsSoundPlaying(voice.alias)) voice.hold.reset();
        }
        streams_.update(*assets_);
    }

    /// Gives it the file to stream if the sound is looped.
    void keep_file(const ::Sound& sound, const SoundFile& file) { loops_.keep_file(sound, file); }

    /// Call before the sound's samples go.
    void forget(const ::Sound& sound) {
        loops_.forget_file(sound);
        unload_if([&](const OneShot& voice) { return voice.sound == &sound; });
    }

    void notice(const AssetEvent& event) {
        if (event.kind != AssetEventKind::freed) return;
        streams_.forget(event.id);
        // A sound that the game inserted goes without a call to `forget`.
        if (event.type != type_id<::Sound>()) return;
        unload_if([&](const OneShot& voice) { return voice.id == event.id; });
        loops_.stop(event.id);
    }

    /// Call after the music has been reloaded.
    void adjust(const ::Music& music) const { streams_.adjust(music); }

private:
    static constexpr std::size_t voice_limit = 128;

    struct OneShot {
        ::Sound alias;
        const ::Sound* sound;
        AssetId id;
        std::uint32_t version;
        AnyHandle hold{};
        Voice voice{};
        VoiceMix mix{};
    };

    static void apply_mix(const OneShot& voice) {
        set_levels(voice.alias, voice.mix);
        if (voice.mix.faded_out()) StopSound(voice.alias);
    }

    template <class Test>
    void unload_if(Test leaves) {
        std::erase_if(voices_, [&](const OneShot& voice) {
            if (!leaves(voice)) return false;
            if (IsAudioDeviceReady()) UnloadSoundAlias(voice.alias);
            return true;
        });
    }

    Assets* assets_;
    kitloft::detail::VoiceIds ids_;
    std::vector<OneShot> voices_;  // Oldest first.
    Streams streams_;
    Loops loops_;
};

}  // namespace kitloft::raylib::detail
