#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/media/audio.hpp>

namespace kitloft {

namespace detail {
struct AudioTape;
}

enum class AudioOutput {
    device,    ///< The sound card, or `silent` where there is none.
    silent,    ///< Nothing is heard, but voices start and end as they would.
    loopback,  ///< Sound moves on only in `Audio::render`, which returns it: for tests and for recording.
};

struct AudioOptions {
    AudioOutput output = AudioOutput::device;
    int voices = 64;                   ///< Clips at once, from 1 to 1,024. Streams are not counted.
    int loopback_sample_rate = 48000;  ///< From 8,000 to 192,000.
};

/// Names one playing of a sound. `Voice{}` names nothing. Safe to keep after the sound ends: calls then do nothing.
enum class Voice : std::uint64_t {};

struct PlayOptions {
    float volume = 1;  ///< A factor, from 0 to 16.
    float pitch = 1;   ///< 2 is an octave up and twice as fast. From 1/16 to 16.
    float pan = 0;     ///< From -1, all in the left ear, to 1.
    bool loop = false;
    float fade_seconds = 0;  ///< The time taken to rise from silence.
    /// When every voice is busy, the one of lowest priority is stopped: the oldest, and one that loops last.
    /// If all outrank the new sound, it is not played.
    int priority = 0;
    std::string_view bus = "sounds";
};

struct MusicOptions {
    float volume = 1;
    bool loop = true;
    float fade_seconds = 0;         ///< The time in which the old music falls and this rises.
    double loop_start_seconds = 0;  ///< Where each later round begins, so that an introduction is heard once.
    std::string_view bus = "music";
};

struct AudioStats {
    std::size_t voices_started = 0;  ///< Clips only.
    std::size_t voices_stolen = 0;
    std::size_t voices_playing = 0;  ///< Clips and streams, also those that are paused or wait for their asset.
    std::size_t streams_started = 0;
    std::size_t buffers_uploaded = 0;  ///< One for each clip, and one more for each reload of it.
    std::size_t buffers_resident = 0;
};

/// Plays sounds and music through OpenAL Soft. One thread at a time may use it. Two of them share nothing.
///
/// A voice holds its asset, so it plays to the end whatever else lets go. A file that failed to load is silent.
/// After a reload, new voices play the new sound, and loops and streams start again with it.
class Audio {
public:
    /// The lack of a sound card is no error: it is logged at `LogLevel::info`.
    [[nodiscard]] static Result<Audio> create(const AudioOptions& options = {}, const Log& log = {});
    Audio(Audio&&) noexcept;
    Audio& operator=(Audio&&) noexcept;
    ~Audio();

    /// What is really in use.
    [[nodiscard]] AudioOutput output() const noexcept;

    /// Starts a voice; any number may overlap, and all play from one buffer. A clip that is still loading starts when
    /// it is ready, but is skipped if it does not loop and that takes over a quarter of a second.
    Voice play(Handle<AudioClip> clip, const PlayOptions& options = {});
    /// The same for a long sound, such as rain or speech. It waits for its asset however long, and is never stolen.
    Voice play(Handle<AudioStream> stream, const PlayOptions& options = {});

    /// Replaces the music, once the new is ready. If it is the music already, that goes on undisturbed.
    /// Two seconds are decoded ahead; after a longer gap between updates it goes on from where it ran out.
    Voice play_music(Handle<AudioStream> stream, const MusicOptions& options = {});
    void stop_music(float fade_seconds = 0);

    /// True until the voice ends or is stopped, also while it is paused.
    [[nodiscard]] bool playing(Voice voice) const;
    void stop(Voice voice, float fade_seconds = 0);
    void set_volume(Voice voice, float volume);
    void set_pitch(Voice voice, float pitch);
    void set_pan(Voice voice, float pan);

    /// A bus is any name that voices share. Its volume multiplies theirs, and starts at 1.
    void set_bus_volume(std::string_view bus, float volume);
    [[nodiscard]] float bus_volume(std::string_view bus) const;
    /// A voice that is started on a paused bus waits with the others.
    void set_bus_paused(std::string_view bus, bool paused);
    [[nodiscard]] bool bus_paused(std::string_view bus) const;
    void stop_bus(std::string_view bus, float fade_seconds = 0);

    void set_master_volume(float volume);
    [[nodiscard]] float master_volume() const noexcept;

    /// Feeds streams, moves fades on and frees what has ended. `App` calls it once a frame.
    void update(double elapsed_seconds);

    /// Mixes the next stretch of sound, as pairs of left and right samples. Needs `AudioOutput::loopback`.
    std::vector<float> render(double seconds);

    [[nodiscard]] AudioStats stats() const;

private:
    friend struct detail::AudioTape;
    struct State;
    explicit Audio(std::unique_ptr<State> state) noexcept;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
