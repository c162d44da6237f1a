#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <numbers>
#include <optional>
#include <vector>

#include <SFML/Audio/Music.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Config.hpp>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/voice_mix.hpp>
#include <kitloft/sfml/options.hpp>

namespace kitloft::sfml::detail {

using kitloft::detail::VoiceMix;

template <class Source>
bool is_playing(const Source& source) {
    return source.getStatus() == decltype(source.getStatus())::Playing;
}

inline void set_pan(sf::SoundSource& source, float pan) {
#if SFML_VERSION_MAJOR >= 3
    source.setPan(pan);
#else
    // OpenAL Soft puts a sound wholly in one speaker at 60 degrees, and does not attenuate it at a distance of 1.
    const float angle = std::numbers::pi_v<float> / 3 * pan;
    source.setRelativeToListener(true);
    source.setPosition(std::sin(angle), 0, -std::cos(angle));
#endif
}

inline void set_levels(sf::SoundSource& source, const VoiceMix& mix) {
    source.setVolume(mix.gain() * 100);
    if (mix.ever_panned()) set_pan(source, mix.pan());
}

template <class Source>
void start_source(Source& source, const PlayOptions& options, const VoiceMix& mix) {
#if SFML_VERSION_MAJOR >= 3
    source.setLooping(options.loop);
#else
    source.setLoop(options.loop);
#endif
    set_levels(source, mix);
    source.setPitch(options.pitch);
    source.play();
}

/// Holds whatever is being heard, so that the budget does not cut it off.
class Voices {
public:
    /// Only `update` and `notice` use `assets`, which calls them.
    explicit Voices(Assets& assets) noexcept : assets_(&assets) {}

    Voice start(const Handle<sf::SoundBuffer>& buffer, const PlayOptions& options) {
        if (!buffer.ready()) return {};
        if (!device_user_) device_user_.emplace();
        if (voices_.size() == voice_limit) drop_finished();
        if (voices_.size() == voice_limit) {
            const auto once = std::ranges::find(voices_, false, &PlayingSound::loop);
            voices_.erase(once != voices_.end() ? once : voices_.begin());
        }
        PlayingSound& added = voices_.emplace_back(Voice{ids_.next()}, buffer, options);
        // A mono sound would otherwise fade as the listener left the origin.
        added.sound.setRelativeToListener(true);
        start_source(added.sound, options, added.mix);
        return added.voice;
    }

    Voice start(const Handle<sf::Music>& music, const PlayOptions& options) {
        if (!music.ready()) return {};
        Stream& stream = stream_of(music.id(), *music);
        stop(stream);
        stream.voice = Voice{ids_.next()};
        stream.mix = {options.volume, options.pan, options.fade_seconds};
        start_source(*music, options, stream.mix);
        return stream.voice;
    }

    [[nodiscard]] bool playing(Voice voice) const {
        if (voice == Voice{}) return false;
        const auto sound = std::ranges::find(voices_, voice, &PlayingSound::voice);
        if (sound != voices_.end()) return is_playing(sound->sound);
        const auto stream = std::ranges::find(streams_, voice, &Stream::voice);
        return stream != streams_.end() && !is_stopped(*stream->music);
    }

    /// Calls `edit` with the voice's `VoiceMix`, unless it has ended.
    template <class Change>
    void change(Voice voice, const Change& edit) {
        if (!playing(voice)) return;
        if (const auto sound = std::ranges::find(voices_, voice, &PlayingSound::voice); sound != voices_.end()) {
            sound->mix.advance();
            edit(sound->mix);
            set_levels(sound->sound, sound->mix);
            if (sound->mix.faded_out()) voices_.erase(sound);
            return;
        }
        Stream& stream = *std::ranges::find(streams_, voice, &Stream::voice);
        stream.mix.advance();
        edit(stream.mix);
        apply_mix(stream);
    }

    [[nodiscard]] std::size_t count() const {
        return static_cast<std::size_t>(std::count_if(
            voices_.begin(), voices_.end(), [](const PlayingSound& voice) { return is_playing(voice.sound); }));
    }

    void stop() {
        voices_.clear();
        for (Stream& stream : streams_) stop(stream);
    }

    void stop(const Handle<sf::SoundBuffer>& buffer) {
        voices_.remove_if([&](const PlayingSound& voice) { return voice.hold == buffer; });
    }

    void update() {
        for (PlayingSound& voice : voices_) {
            if (voice.mix.advance()) set_levels(voice.sound, voice.mix);
        }
        drop_finished();
        for (Stream& stream : streams_) {
            if (stream.voice != Voice{} && is_stopped(*stream.music)) end_voice(stream);
            if (stream.voice != Voice{} && stream.mix.advance()) apply_mix(stream);
            if (!is_playing(*stream.music)) {
                stream.hold.reset();
            } else if (stream.hold.empty()) {
                stream.hold = assets_->find(stream.id);
            }
        }
    }

    void notice(const AssetEvent& event) {
        if (event.type == type_id<sf::SoundBuffer>() && event.kind == AssetEventKind::reloaded) {
            for (PlayingSound& voice : voices_) {
                if (voice.loop && voice.hold.id() == event.id) voice.sound.play();
            }
        }
        if (event.type != type_id<sf::Music>()) return;
        if (event.kind == AssetEventKind::freed) {
            std::erase_if(streams_, [&](const Stream& stream) { return stream.id == event.id; });
        } else if (event.kind == AssetEventKind::loaded) {
            if (sf::Music* music = assets_->find<sf::Music>(event.id).get()) stream_of(event.id, *music);
        }
    }

private:
    /// Half of the sources that OpenAL gives SFML 2, which leaves the rest for the game's own sounds.
    static constexpr std::size_t voice_limit = 128;

    struct PlayingSound {
        PlayingSound(Voice id, const Handle<sf::SoundBuffer>& buffer, const PlayOptions& options)
            : hold(buffer),
              sound(*buffer),
              loop(options.loop),
              voice(id),
              mix(options.volume, options.pan, options.fade_seconds) {}

        AnyHandle hold;
        sf::Sound sound;
        bool loop;
        Voice voice;
        VoiceMix mix;
    };

    struct Stream {
        AssetId id;
        sf::Music* music;
        AnyHandle hold{};
        Voice voice{};
        VoiceMix mix{};
    };

    static bool is_stopped(const sf::Music& music) { return music.getStatus() == decltype(music.getStatus())::Stopped; }

    static void apply_mix(Stream& stream) {
        set_levels(*stream.music, stream.mix);
        if (stream.mix.faded_out()) stop(stream);
    }

    static void stop(Stream& stream) {
        stream.music->stop();
        end_voice(stream);
    }

    /// Takes back its fades and pan, which would otherwise stay with the music.
    static void end_voice(Stream& stream) {
        if (stream.mix.gain() != stream.mix.volume()) stream.music->setVolume(stream.mix.volume() * 100);
        if (stream.mix.ever_panned()) set_pan(*stream.music, 0);
        stream.voice = {};
        stream.mix = {};
    }

    /// An earlier subscriber may play music before `notice` hears of it.
    Stream& stream_of(AssetId id, sf::Music& music) {
        const auto known = std::ranges::find(streams_, id, &Stream::id);
        return known != streams_.end() ? *known : streams_.emplace_back(Stream{id, &music});
    }

    void drop_finished() {
        voices_.remove_if([](const PlayingSound& voice) { return !is_playing(voice.sound) || voice.mix.faded_out(); });
    }

    Assets* assets_;
    kitloft::detail::VoiceIds ids_;
    // SFML 3 closes the sound device with its last source, and opening it again takes longer than a frame.
    std::optional<sf::Music> device_user_;
    std::list<PlayingSound> voices_;  // Oldest first. A buffer knows its sounds by address.
    std::vector<Stream> streams_;
};

}  // namespace kitloft::sfml::detail
