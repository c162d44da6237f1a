#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include <raylib.h>

#include <kitloft/raylib/detail/owned.hpp>
#include <kitloft/raylib/detail/voices.hpp>

namespace kitloft::raylib::detail {

inline Error no_audio_device() {
    return {"raylib has no audio device. Call InitAudioDevice before the asset finishes loading", ErrorCode::device};
}

/// raylib may believe a WAV file's header, and then plays unwritten memory or waits for ever for the missing samples.
inline Result<RawFile> sound_file(const AssetFile& in) {
    Result<RawFile> file = raw_file(in);
    if (!file) return file;
    const std::string_view bytes{reinterpret_cast<const char*>(file->data), static_cast<std::size_t>(file->size)};
    if (!bytes.starts_with("RIFF")) return file;
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
        std::uint32_t length = 0;
        for (std::size_t i = 7; i >= 4; --i) length = length << 8U | file->data[at + i];
        if (length > bytes.size() - at - 8) break;
        if (bytes.substr(at, 4) == "data") return file;
        at += 8 + length + length % 2;
    }
    return Error{"the sound is cut short. Save it again"};
}

inline Result<Owned<::Wave>> decode_wave(LoadContext& in) {
    const Result<RawFile> file = sound_file(in);
    if (!file) return file.error();
    Owned<::Wave> wave = own(LoadWaveFromMemory(file->type.c_str(), file->data, file->size));
    if (!IsWaveValid(*wave)) return unreadable(*file);
    in.set_size_bytes(std::size_t{wave->frameCount} * wave->channels * wave->sampleSize / 8);
    return wave;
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

/// Keeps the bytes that the stream reads from until it has closed.
struct OpenMusic final : ::Music {
    OpenMusic(const ::Music& music, SharedBytes file) noexcept : ::Music(music), bytes(std::move(file)) {}
    ~OpenMusic() {
        if (IsAudioDeviceReady()) UnloadMusicStream(*this);
    }
    OpenMusic(const OpenMusic&) = delete;
    OpenMusic& operator=(const OpenMusic&) = delete;

    SharedBytes bytes;
};

inline void add_sound_loader(Assets& assets, const std::shared_ptr<Voices>& voices) {
    const auto build = [voices](LoadContext& in, Owned<::Wave>& wave) -> Result<Owned<::Sound>> {
        if (!IsAudioDeviceReady()) return no_audio_device();
        Owned<::Sound> sound = std::make_shared<VoicedSound>(LoadSoundFromWave(*wave), voices);
        if (!IsSoundValid(*sound)) return Error{"the sound device refused it. Try mono or stereo", ErrorCode::device};
        in.set_size_bytes(std::size_t{sound->frameCount} * sound->stream.channels * sound->stream.sampleSize / 8);
        return sound;
    };
    const auto reload = [voices, build](LoadContext& in, Owned<::Wave>& wave, ::Sound& sound) -> Result<void> {
        Result<Owned<::Sound>> fresh = build(in, wave);
        if (!fresh) return fresh.error();
        voices->forget(sound);
        return swap_in(in, *fresh, sound);
    };
    assets.add_in_place_loader<::Sound>(decode_wave, build, reload);
}

inline void add_music_loader(Assets& assets, const std::shared_ptr<Voices>& voices) {
    const auto build = [](LoadContext& in, RawFile& file) -> Result<std::shared_ptr<OpenMusic>> {
        if (!IsAudioDeviceReady()) return no_audio_device();
        const ::Music music = LoadMusicStreamFromMemory(file.type.c_str(), file.data, file.size);
        if (music.ctxData == nullptr) return unreadable(file);
        auto opened = std::make_shared<OpenMusic>(music, in.share_bytes());
        if (!IsMusicValid(music) || music.stream.buffer == nullptr) return unreadable(file);
        return opened;
    };
    // It goes on from the same place, or from the start if the new piece is over by then.
    const auto reload = [voices, build](LoadContext& in, RawFile& file, ::Music& music) -> Result<void> {
        const Result<std::shared_ptr<OpenMusic>> built = build(in, file);
        if (!built) return built.error();
        OpenMusic& other = **built;
        std::swap<::Music>(music, other);
        std::swap(static_cast<OpenMusic&>(music).bytes, other.bytes);
        music.looping = other.looping;
        voices->adjust(music);
        const float seconds = GetMusicTimePlayed(other);
        const bool playing = IsMusicStreamPlaying(other);
        if (!playing && seconds == 0) return {};
        PlayMusicStream(music);
        if (seconds < GetMusicTimeLength(music)) SeekMusicStream(music, seconds);
        if (!playing) PauseMusicStream(music);
        return {};
    };
    assets.add_in_place_loader<::Music>(sound_file, build, reload);
}

}  // namespace kitloft::raylib::detail
