#pragma once

#include <algorithm>
#include <vector>

#include <raylib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/raylib/detail/levels.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib::detail {

/// As opposed to playing or paused.
inline bool is_stopped(const ::Music& music) {
    if (IsMusicStreamPlaying(music) || GetMusicTimePlayed(music) != 0) return false;
    // At its start, raylib tells the two apart only in that a paused stream resumes.
    ResumeMusicStream(music);
    const bool paused = IsMusicStreamPlaying(music);
    if (paused) PauseMusicStream(music);
    return !paused;
}

/// The music that has been played. All calls but `forget` need the audio device.
class Streams {
public:
    /// The music must be ready. Ends any earlier voice of it.
    void play(Voice voice, const Handle<::Music>& music, const PlayOptions& options) {
        if (const auto old = std::ranges::find(streams_, music.id(), &Stream::id); old != streams_.end()) {
            end_voice(*old);
            streams_.erase(old);
        }
        const VoiceMix mix{options.volume, options.pan, options.fade_seconds};
        streams_.push_back({music.id(), music.get(), options.pitch, music, voice, mix});
        rewind(*music);
        music->looping = options.loop;
        adjust(*music);
        PlayMusicStream(*music);
    }

    [[nodiscard]] bool playing(Voice voice) const {
        const auto stream = std::ranges::find(streams_, voice, &Stream::voice);
        return stream != streams_.end() && !is_stopped(*stream->music);
    }

    template <class Change>
    void change(Voice voice, const Change& edit) {
        if (!playing(voice)) return;
        Stream& stream = *std::ranges::find(streams_, voice, &Stream::voice);
        edit(stream.mix);
        apply_mix(stream);
    }

    void stop() {
        for (Stream& stream : streams_) {
            StopMusicStream(*stream.music);
            end_voice(stream);
        }
    }

    void update(Assets& assets) {
        for (Stream& stream : streams_) {
            if (stream.voice != Voice{} && is_stopped(*stream.music)) end_voice(stream);
            if (stream.voice != Voice{} && stream.mix.advance()) apply_mix(stream);
            if (!IsMusicStreamPlaying(*stream.music)) {
                stream.hold.reset();
                continue;
            }
            if (stream.hold.empty()) stream.hold = assets.find(stream.id);
            UpdateMusicStream(*stream.music);
        }
    }

    void forget(AssetId id) {
        std::erase_if(streams_, [id](const Stream& stream) { return stream.id == id; });
    }

    /// Gives the music the levels and pitch that it last had from us, which raylib cannot be asked for.
    void adjust(const ::Music& music) const {
        const auto stream = std::ranges::find(streams_, &music, &Stream::music);
        if (stream == streams_.end()) return;
        set_levels(music, stream->mix);
        SetMusicPitch(music, stream->pitch);
    }

private:
    struct Stream {
        AssetId id;
        const ::Music* music;
        float pitch;
        AnyHandle hold;
        Voice voice;
        VoiceMix mix;
    };

    static void rewind(const ::Music& music) {
        // raylib does not rewind a stream that is paused.
        ResumeMusicStream(music);
        StopMusicStream(music);
    }

    static void apply_mix(Stream& stream) {
        set_levels(*stream.music, stream.mix);
        if (!stream.mix.faded_out()) return;
        rewind(*stream.music);
        end_voice(stream);
    }

    /// Takes back its fades and pan, which would otherwise stay with the music.
    static void end_voice(Stream& stream) {
        if (stream.mix.gain() != stream.mix.volume()) SetMusicVolume(*stream.music, stream.mix.volume());
        if (stream.mix.ever_panned()) SetMusicPan(*stream.music, native_pan(0));
        stream.voice = {};
        stream.mix = {stream.mix.volume(), 0, 0};
    }

    std::vector<Stream> streams_;
};

}  // namespace kitloft::raylib::detail
