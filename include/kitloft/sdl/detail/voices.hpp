#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <kitloft/assets/detail/voice_mix.hpp>
#include <kitloft/sdl/play_options.hpp>
#include <kitloft/sdl/types.hpp>

#if KITLOFT_SDL_VOICES

#include <kitloft/sdl/detail/channel_effect.hpp>

namespace kitloft::sdl::detail {

using kitloft::detail::VoiceMix;

inline bool audio_is_open() noexcept {
    return Mix_QuerySpec(nullptr, nullptr, nullptr) != 0;
}

/// Holds the sounds and the music that were started through it, for as long as they are heard.
class Voices {
public:
    int play(const Handle<Sound>& sound, const PlayOptions& options, Voice voice = {}) {
        const int fade_in_ms = milliseconds(options.fade_seconds);
        const int wanted = options.channel;
        Mix_Chunk* chunk = native(sound);
        if (chunk == nullptr || !audio_is_open() || wanted < -1 || wanted >= channels()) return -1;
        const int loops = options.loop ? -1 : 0;
        const VoiceMix mix{options.volume, options.pan, 0};
        int channel = -1;
        const auto start_channel = [&] {
            channel = fade_in_ms > 0 ? Mix_FadeInChannel(wanted, chunk, loops, fade_in_ms)
                                     : Mix_PlayChannel(wanted, chunk, loops);
            return channel;
        };
        // An effect makes SDL_mixer copy the samples, so a plain sound has none.
        const bool plain = voice == Voice{} && mix.gain() == 1 && mix.pan() == 0;
        if (plain) start_channel();
        auto effect = plain ? nullptr : ChannelEffect::play(start_channel, mix.gain(), mix.pan());
        if (channel < 0) return channel;
        sounds_[channel] = {sound, chunk, options.loop, voice, mix, std::move(effect)};
        return channel;
    }

    Voice start(const Handle<Sound>& sound, const PlayOptions& options) {
        const Voice voice{ids_.next()};
        return play(sound, options, voice) >= 0 ? voice : Voice{};
    }

    [[nodiscard]] bool playing(Voice voice) const { return channel_of(voice) >= 0; }

    /// Calls `edit` with the voice's `VoiceMix`, unless it has ended.
    template <class Change>
    void change(Voice voice, const Change& edit) {
        const int channel = channel_of(voice);
        if (channel < 0) return;
        PlayingSound& sound = sounds_.at(channel);
        sound.mix.advance();
        edit(sound.mix);
        apply_mix(channel, sound);
    }

    void update() {
        // By number, since halting a channel calls the game's `Mix_ChannelFinished`, which may call back in.
        for (auto next = sounds_.begin(); next != sounds_.end();) {
            const int channel = next->first;
            PlayingSound& sound = next->second;
            if (sound.mix.advance() && is_heard(channel, sound)) apply_mix(channel, sound);
            next = sounds_.upper_bound(channel);
        }
        drop_finished();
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
        std::erase_if(sounds_, [](const auto& voice) { return !is_heard(voice.first, voice.second); });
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
            const bool ours =
                voice != sounds_.end() && native(voice->second.asset) == &chunk && is_heard(channel, voice->second);
            if (ours && voice->second.loop && Mix_Paused(channel) == 0) looping.push_back(channel);
            Mix_HaltChannel(channel);
        }
        other.volume = chunk.volume;
        std::swap(chunk, other);
        for (const int channel : looping) {
            const auto voice = sounds_.find(channel);
            const auto restart = [&] { return Mix_PlayChannel(channel, &chunk, -1); };
            if (voice == sounds_.end() || !voice->second.effect) {
                restart();
                continue;
            }
            auto effect = ChannelEffect::play(restart, voice->second.mix.gain(), voice->second.mix.pan());
            // Restarting may have run the game's `Mix_ChannelFinished`, which may call back in.
            if (sounds_.contains(channel)) sounds_.at(channel).effect = std::move(effect);
        }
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

    struct PlayingSound {
        Handle<Sound> asset;
        const Mix_Chunk* chunk = nullptr;  ///< The fallback's, if it began before the asset was ready.
        bool loop = false;
        Voice voice{};
        VoiceMix mix;
        std::shared_ptr<ChannelEffect> effect;
    };

    struct PlayingMusic {
        Handle<Music> asset;
        bool loop = false;
    };

    static int channels() noexcept { return audio_is_open() ? Mix_AllocateChannels(-1) : 0; }
    static bool plays(int channel, const Mix_Chunk* chunk) noexcept {
        return channel < channels() && Mix_Playing(channel) != 0 && Mix_GetChunk(channel) == chunk;
    }

    static bool is_heard(int channel, const PlayingSound& sound) noexcept {
        return plays(channel, sound.chunk) && (!sound.effect || sound.effect->attached());
    }

    static void apply_mix(int channel, const PlayingSound& sound) {
        if (sound.effect) sound.effect->set(sound.mix.gain(), sound.mix.pan());
        if (sound.mix.faded_out()) Mix_HaltChannel(channel);
    }

    /// -1 if it has ended.
    [[nodiscard]] int channel_of(Voice voice) const {
        if (voice == Voice{}) return -1;
        const auto found = std::ranges::find(sounds_, voice, [](const auto& each) { return each.second.voice; });
        const bool heard = found != sounds_.end() && found->second.effect && is_heard(found->first, found->second);
        return heard ? found->first : -1;
    }

    kitloft::detail::VoiceIds ids_;
    std::map<int, PlayingSound> sounds_;
    PlayingMusic music_;
};

}  // namespace kitloft::sdl::detail

#endif
