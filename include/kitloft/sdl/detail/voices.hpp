#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include <kitloft/sdl/types.hpp>

// SDL2_mixer stops whatever is freed, so what it plays has to be held. SDL3_mixer holds it by itself.
#define KITLOFT_SDL_VOICES (KITLOFT_SDL_MIXER && KITLOFT_SDL_VERSION == 2)

#if KITLOFT_SDL_VOICES

namespace kitloft::sdl::detail {

inline bool audio_is_open() noexcept {
    return Mix_QuerySpec(nullptr, nullptr, nullptr) != 0;
}

/// Holds the sounds and the music that were started through it, for as long as they are heard.
class Voices {
public:
    int play(const Handle<Sound>& sound, int wanted_channel, bool loop, float fade_seconds) {
        const int fade_in_ms = milliseconds(fade_seconds);
        Mix_Chunk* chunk = native(sound);
        if (chunk == nullptr || !audio_is_open() || wanted_channel < -1 || wanted_channel >= channels()) return -1;
        const int loops = loop ? -1 : 0;
        const int channel = fade_in_ms > 0 ? Mix_FadeInChannel(wanted_channel, chunk, loops, fade_in_ms)
                                           : Mix_PlayChannel(wanted_channel, chunk, loops);
        if (channel >= 0) sounds_[channel] = {sound, loop};
        return channel;
    }

    bool play(const Handle<Music>& music, bool loop, float fade_seconds) {
        const int fade_in_ms = milliseconds(fade_seconds);
        Mix_Music* stream = native(music);
        if (stream == nullptr || !audio_is_open()) return false;
        if (Mix_FadeInMusic(stream, loop ? -1 : 1, fade_in_ms) != 0) return false;
        music_ = {music, loop};
        return true;
    }

    void drop_finished() {
        std::erase_if(sounds_, [](const auto& voice) { return !plays(voice.first, native(voice.second.asset)); });
        if (!music_.asset.empty() && (!audio_is_open() || Mix_PlayingMusic() == 0)) music_ = {};
    }

    std::size_t count() {
        drop_finished();
        return sounds_.size();
    }

    void stop() {
        drop_finished();
        for (const auto& voice : sounds_) Mix_HaltChannel(voice.first);
        if (audio_is_open()) Mix_HaltMusic();
    }

    /// Channels point into the samples, so those that play the chunk stop first. Our loops then start again.
    void swap_samples(Mix_Chunk& chunk, Mix_Chunk& other) {
        std::vector<int> looping;
        for (int channel = 0; channel < channels(); ++channel) {
            if (!plays(channel, &chunk)) continue;
            const auto voice = sounds_.find(channel);
            const bool ours = voice != sounds_.end() && native(voice->second.asset) == &chunk;
            if (ours && voice->second.loop && Mix_Paused(channel) == 0) looping.push_back(channel);
            Mix_HaltChannel(channel);
        }
        other.volume = chunk.volume;
        std::swap(chunk, other);
        for (const int channel : looping) Mix_PlayChannel(channel, &chunk, -1);
    }

    /// Starts the new version if we started the old one and it was still to be heard.
    void replace_music(Music& music, Music&& next) const {
        const bool heard = Mix_PlayingMusic() != 0 && Mix_PausedMusic() == 0 && Mix_FadingMusic() != MIX_FADING_OUT;
        music = std::move(next);
        if (heard && Mix_PlayingMusic() == 0 && music_.asset.get() == &music) {
            Mix_PlayMusic(music, music_.loop ? -1 : 1);
        }
    }

private:
    /// From 0 to an hour, whatever is given.
    static int milliseconds(float seconds) {
        return seconds > 0 ? static_cast<int>((seconds < 3600 ? seconds : 3600) * 1000) : 0;
    }

    template <class T>
    struct Voice {
        Handle<T> asset;
        bool loop = false;
    };

    static int channels() noexcept { return audio_is_open() ? Mix_AllocateChannels(-1) : 0; }
    static bool plays(int channel, const Mix_Chunk* chunk) noexcept {
        return channel < channels() && Mix_Playing(channel) != 0 && Mix_GetChunk(channel) == chunk;
    }

    std::map<int, Voice<Sound>> sounds_;
    Voice<Music> music_;
};

}  // namespace kitloft::sdl::detail

#endif
