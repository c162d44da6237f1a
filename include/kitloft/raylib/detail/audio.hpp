#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include <raylib.h>

#include <kitloft/raylib/detail/owned.hpp>
#include <kitloft/raylib/detail/sound_file.hpp>
#include <kitloft/raylib/detail/voices.hpp>

namespace kitloft::raylib::detail {

inline Error no_audio_device() {
    return {"raylib has no audio device. Call InitAudioDevice before the asset finishes loading", ErrorCode::device};
}

struct DecodedSound {
    SoundFile file;
    Owned<::Wave> wave;
};

inline Result<DecodedSound> decode_sound(LoadContext& in) {
    Result<SoundFile> file = sound_file(in);
    if (!file) return file.error();
    Owned<::Wave> wave = own(LoadWaveFromMemory(file->type.c_str(), file->data, file->size));
    if (!IsWaveValid(*wave)) return unreadable(*file);
    return DecodedSound{std::move(*file), std::move(wave)};
}

inline Result<Owned<::Wave>> decode_wave(LoadContext& in) {
    Result<DecodedSound> sound = decode_sound(in);
    if (!sound) return sound.error();
    const ::Wave& wave = *sound->wave;
    in.set_size_bytes(std::size_t{wave.frameCount} * wave.channels * wave.sampleSize / 8);
    return std::move(sound->wave);
}

/// Ends its voices before it is unloaded.
struct VoicedSound final : ::Sound {
    VoicedSound(const ::Sound& sound, std::shared_ptr<Voices> all) noexcept : ::Sound(sound), voices(std::move(all)) {}
    ~VoicedSound() {
        voices->forget(*this);
        if (IsAudioDeviceReady()) UnloadSound(*this);
    }
    VoicedSound(const VoicedSound&) = delete;
    VoicedSound& operator=(const VoicedSound&) = delete;

    std::shared_ptr<Voices> voices;
};

inline void add_sound_loader(Assets& assets, const std::shared_ptr<Voices>& voices) {
    const auto build = [voices](LoadContext& in, DecodedSound& decoded) -> Result<Owned<::Sound>> {
        if (!IsAudioDeviceReady()) return no_audio_device();
        Owned<::Sound> sound = std::make_shared<VoicedSound>(LoadSoundFromWave(*decoded.wave), voices);
        if (!IsSoundValid(*sound)) return Error{"the sound device refused it. Try mono or stereo", ErrorCode::device};
        voices->keep_file(*sound, decoded.file);
        in.set_size_bytes(std::size_t{sound->frameCount} * sound->stream.channels * sound->stream.sampleSize / 8 +
                          decoded.file.bytes.size());
        return sound;
    };
    const auto reload = [voices, build](LoadContext& in, DecodedSound& decoded, ::Sound& sound) -> Result<void> {
        Result<Owned<::Sound>> fresh = build(in, decoded);
        if (!fresh) return fresh.error();
        voices->forget(sound);
        voices->keep_file(sound, decoded.file);
        return swap_in(in, *fresh, sound);
    };
    assets.add_in_place_loader<::Sound>(decode_sound, build, reload);
}

inline void add_music_loader(Assets& assets, const std::shared_ptr<Voices>& voices) {
    const auto build = [](LoadContext& in, SoundFile& file) -> Result<std::shared_ptr<OpenMusic>> {
        if (!IsAudioDeviceReady()) return no_audio_device();
        Result<std::shared_ptr<OpenMusic>> music = open_music(file);
        if (music) in.set_size_bytes((*music)->bytes.size());
        return music;
    };
    // It goes on from the same place, or from the start if the new piece is over by then.
    const auto reload = [voices, build](LoadContext& in, SoundFile& file, ::Music& music) -> Result<void> {
        const Result<std::shared_ptr<OpenMusic>> built = build(in, file);
        if (!built) return built.error();
        OpenMusic& other = **built;
        std::swap<::Music>(music, other);
        std::swap(static_cast<OpenMusic&>(music).bytes, other.bytes);
        music.looping = other.looping;
        voices->adjust(music);
        const float seconds = GetMusicTimePlayed(other);
        const bool playing = IsMusicStreamPlaying(other);
        if (is_stopped(other)) return {};
        PlayMusicStream(music);
        if (seconds < GetMusicTimeLength(music)) SeekMusicStream(music, seconds);
        if (!playing) PauseMusicStream(music);
        return {};
    };
    assets.add_in_place_loader<::Music>(sound_file, build, reload);
}

}  // namespace kitloft::raylib::detail
