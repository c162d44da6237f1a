#pragma once

#include <cmath>
#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <kitloft/sdl/detail/files.hpp>
#include <kitloft/sdl/detail/voices.hpp>
#include <kitloft/sdl/types.hpp>

namespace kitloft::sdl::detail {

#if !KITLOFT_SDL_MIXER

inline void add_audio_loaders(Assets& assets) {
    add_refusing_loader<Sound>(assets, missing_library("a sound", "mixer"));
    add_refusing_loader<Music>(assets, missing_library("music", "mixer"));
}

#elif KITLOFT_SDL_VERSION == 2

inline Result<Stream*> open_audio_stream(const AssetFile& file) {
    if (audio_is_open()) return open_stream(file);
    return Error{"the audio device is not open. Call Mix_OpenAudio before loading sounds or music.", ErrorCode::device};
}

inline Error unreadable_audio() {
    return last_error("SDL_mixer cannot read it", "Export it again, as 16-bit WAV or Ogg Vorbis.");
}

inline Result<Sound> decode_sound(LoadContext& in) {
    clean_up_after_this_thread();
    const Result<Stream*> stream = open_audio_stream(in);
    if (!stream) return stream.error();
    Mix_Chunk* chunk = Mix_LoadWAV_RW(*stream, yes);
    if (chunk == nullptr) return unreadable_audio();
    in.set_size_bytes(chunk->alen);
    return Sound{{chunk, Mix_FreeChunk}};
}

/// A sound of any other format goes through the music codecs, whose shared state has no lock, so it has to wait for
/// the owning thread.
inline Result<std::optional<Sound>> decode_if_wav(LoadContext& in) {
    if (in.bytes().size() < 4 || std::memcmp(in.bytes().data(), "RIFF", 4) != 0) return std::nullopt;
    Result<Sound> sound = decode_sound(in);
    if (!sound) return sound.error();
    return std::move(*sound);
}

/// SDL_mixer can give up on a compressed sound part way, and report success.
inline void warn_if_cut_short([[maybe_unused]] LoadContext& in, [[maybe_unused]] const Mix_Chunk& chunk) {
#if SDL_MIXER_VERSION_ATLEAST(2, 6, 0)
    const Result<Stream*> stream = open_stream(in);
    const Owned<Mix_Music> music{stream ? Mix_LoadMUS_RW(*stream, yes) : nullptr, Mix_FreeMusic};
    int rate = 0;
    Uint16 format = 0;
    int channels = 0;
    if (!music || Mix_QuerySpec(&rate, &format, &channels) == 0) return;
    const double whole_ms = 1000 * Mix_MusicDuration(music.get());
    const double decoded_ms = 8000.0 * chunk.alen / (rate * channels * SDL_AUDIO_BITSIZE(format));
    if (decoded_ms >= 0.95 * whole_ms - 50) return;
    in.warn("SDL_mixer decoded only " + std::to_string(std::llround(decoded_ms)) + " of its " +
            std::to_string(std::llround(whole_ms)) + " ms. Save it as 16-bit WAV, or load it as sdl::Music.");
#endif
}

inline Result<std::unique_ptr<Sound>> finish_sound(LoadContext& in, std::optional<Sound>& decoded) {
    Result<Sound> sound = decoded ? Result<Sound>{std::move(*decoded)} : decode_sound(in);
    if (!sound) return sound.error();
    if (!decoded) warn_if_cut_short(in, *sound->get());
    return std::make_unique<Sound>(std::move(*sound));
}

inline Result<std::unique_ptr<Music>> open_music(LoadContext& in, NotDecoded& /*nothing*/) {
    const Result<Stream*> stream = open_audio_stream(in);
    if (!stream) return stream.error();
    Mix_Music* music = Mix_LoadMUS_RW(*stream, yes);
    if (music == nullptr) return unreadable_audio();
    return std::make_unique<Music>(Owned<Mix_Music>{music, [bytes = in.share_bytes()](Mix_Music* opened) {
                                                        // Once audio is closed, its codec may have been unloaded.
                                                        if (audio_is_open()) Mix_FreeMusic(opened);
                                                    }});
}

inline void add_audio_loaders(Assets& assets, const std::shared_ptr<Voices>& voices) {
    assets.add_in_place_loader<Sound>(
        decode_if_wav, finish_sound,
        [voices](LoadContext& in, std::optional<Sound>& decoded, Sound& old) -> Result<void> {
            const Result<std::unique_ptr<Sound>> sound = finish_sound(in, decoded);
            if (!sound) return sound.error();
            voices->swap_samples(*old.get(), *(*sound)->get());
            return {};
        });
    assets.add_in_place_loader<Music>(leave_undecoded, open_music,
                                      [voices](LoadContext& in, NotDecoded& nothing, Music& old) -> Result<void> {
                                          const Result<std::unique_ptr<Music>> music = open_music(in, nothing);
                                          if (!music) return music.error();
                                          voices->replace_music(old, std::move(**music));
                                          return {};
                                      });
}

#else

/// SDL3_mixer loads on any thread. It copies the bytes, and keeps audio for as long as a track has it.
template <class T, bool whole>
Result<T> load_audio(LoadContext& in) {
    clean_up_after_this_thread();
    const Result<Stream*> stream = open_stream(in);
    if (!stream) return stream.error();
    MIX_Audio* audio = MIX_LoadAudio_IO(nullptr, *stream, whole, yes);
    if (audio == nullptr) {
        return last_error("SDL_mixer cannot read it", "Call MIX_Init first, and use WAV or Ogg Vorbis.");
    }
    SDL_AudioSpec format{};
    if (const Sint64 frames = MIX_GetAudioDuration(audio); whole && frames > 0 && MIX_GetAudioFormat(audio, &format)) {
        in.set_size_bytes(static_cast<std::size_t>(frames) * SDL_AUDIO_FRAMESIZE(format));
    }
    return T{{audio, MIX_DestroyAudio}};
}

inline void add_audio_loaders(Assets& assets) {
    assets.add_loader<Sound>(load_audio<Sound, true>);
    assets.add_loader<Music>(load_audio<Music, false>);
}

#endif

}  // namespace kitloft::sdl::detail
