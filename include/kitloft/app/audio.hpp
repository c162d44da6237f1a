#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/media/audio.hpp>

namespace kitloft {

namespace detail {
struct AudioAccess;
}

enum class AudioOutput {
    device,    ///< The sound card, or `silent` where there is none.
    silent,    ///< Nothing is heard, but voices start and end as they would.
    loopback,  ///< Sound advances only in `Audio::render`, which returns it: for tests and audio capture.
};

/// Keeps one clip from crowding out the others, or from adding up to a blast, however often it is played.
/// It counts all the clip's voices, and does not apply to streams.
struct ClipLimit {
    /// At this many, a new voice replaces the clip's quietest, or on a tie its oldest. It is not played if that one has
    /// a higher priority, or the same and is over twice as loud. Below 1 counts as 1.
    int voices = 4;
    /// Of the voices that start within this time, only the loudest of the highest priority plays. Loops are exempt.
    float interval_seconds = 0.04F;
};

/// Where a sound is in the world, in 2D or 3D. `SoundPosition{}` is nowhere: the sound is heard the same everywhere.
struct SoundPosition {
    SoundPosition() noexcept = default;
    SoundPosition(float x, float y, float z = 0) noexcept : point(std::in_place, x, y, z) {}
    SoundPosition(glm::vec2 at) noexcept : SoundPosition(at.x, at.y) {}
    SoundPosition(glm::vec3 at) noexcept : point(at) {}

    std::optional<glm::vec3> point;
};

/// From where sounds at a position are heard, in world units. In 2D, z is 0.
struct AudioListener {
    glm::vec3 position{0};
    glm::vec3 right{1, 0, 0};  ///< The direction of the right ear, of any length.
    /// A sound this near has its full volume, and one this far to the side is panned by 0.7.
    float full_distance = 200;
    /// Earshot. Between the two distances, the volume is the square of the share of the way that is left.
    float silent_distance = 800;
};

struct AudioOptions {
    AudioOutput output = AudioOutput::device;
    int voices = 64;                   ///< How many clips can play at once, from 1 to 1,024. Streams are not counted.
    int loopback_sample_rate = 48000;  ///< In hertz, from 8,000 to 192,000.
    std::optional<ClipLimit> clip_limit{};  ///< For every clip that is played with no `PlayOptions::limit`.
};

/// The id of one playing sound. `Voice{}` is no sound. Safe to keep after the sound ends: calls then do nothing.
enum class Voice : std::uint64_t {};

struct PlayOptions {
    float volume = 1;        ///< A factor, from 0 to 16.
    float pitch = 1;         ///< 2 is an octave up and twice as fast. From 1/16 to 16.
    float pan = 0;           ///< From -1, all in the left ear, to 1.
    bool loop = false;       ///< Between the sound's loop points, if it has any.
    float fade_seconds = 0;  ///< How long it takes to fade in.
    /// Voice stealing: when every voice is busy, the oldest of the lowest priority is stopped, and one that loops only
    /// if there is no other of that priority. If all have a higher priority than the new sound, it is not played.
    int priority = 0;
    std::string_view bus = "sounds";
    /// Pans and attenuates it for the listener. Out of earshot, a clip that does not loop is not played. A loop is
    /// virtual while it is out of earshot or no voice is free for it: it counts as playing, but takes no voice.
    /// It steals none, and becomes virtual where another sound would be stolen.
    SoundPosition position{};
    float reach = 1;  ///< Multiplies the listener's two distances: 3 for an explosion, 0.3 for footsteps.
    std::optional<ClipLimit> limit{};
};

struct MusicOptions {
    float volume = 1;
    bool loop = true;
    float fade_seconds = 0;  ///< The length of the cross-fade from the old music.
    /// Above 0, the loop runs from here to the end, in place of the stream's own loop points. What comes before is an
    /// introduction, heard once.
    double loop_start_seconds = 0;
    std::string_view bus = "music";
};

struct AudioStats {
    std::size_t voices_started = 0;  ///< Clips only.
    std::size_t voices_stolen = 0;
    std::size_t voices_playing = 0;  ///< Clips and streams, also those that are paused or wait for their asset.
    std::size_t streams_started = 0;
    std::size_t buffers_uploaded = 0;  ///< One for each clip, and one more for each reload of it.
    std::size_t buffers_resident = 0;
    std::size_t voices_virtual = 0;  ///< Those of `voices_playing` that take no voice now; see `PlayOptions::position`.
    std::size_t voices_limited = 0;  ///< Not played, or replaced, because of a `ClipLimit`.
};

/// Plays sounds and music through OpenAL Soft. One thread at a time may use it. Each has a device of its own.
///
/// A voice holds a handle, so its asset stays loaded until it ends. A file that failed to load is silent.
/// After a reload, new voices play the new sound, and loops and streams start again with it.
class Audio {
public:
    /// Returns an error for options out of range. With no sound card it logs at `LogLevel::info` and runs silently.
    [[nodiscard]] static Result<Audio> create(const AudioOptions& options = {}, const Log& log = {});
    Audio(Audio&&) noexcept;
    Audio& operator=(Audio&&) noexcept;
    ~Audio();

    /// The output in use: `silent` if `device` was asked for and there is none. If the sound card is unplugged, voices
    /// move to the new default device, and go on silently until there is one.
    [[nodiscard]] AudioOutput output() const noexcept;

    /// Starts a voice and returns its id, or `Voice{}` if the handle is empty or failed, no voice can be stolen, or
    /// the sound is out of earshot or over its limit.
    /// Voices of one clip may overlap, and share one buffer. A clip that is still loading starts when it is ready, but
    /// is skipped if it does not loop and that takes over a quarter of a second.
    Voice play(Handle<AudioClip> clip, const PlayOptions& options = {});
    /// The same for a long sound, such as rain or speech. It waits until its asset loads, and is never stolen.
    /// It always returns an id, even for a handle that is empty or failed: check `playing`.
    Voice play(Handle<AudioStream> stream, const PlayOptions& options = {});

    /// Replaces the music once `stream` has loaded. If `stream` is already the music, it keeps playing unchanged.
    /// Two seconds are decoded ahead; after a longer gap between updates, it resumes where it ran out.
    Voice play_music(Handle<AudioStream> stream, const MusicOptions& options = {});
    void stop_music(float fade_seconds = 0);

    /// True until the voice ends or is stopped, also while it is paused.
    [[nodiscard]] bool playing(Voice voice) const;
    void stop(Voice voice, float fade_seconds = 0);
    void set_volume(Voice voice, float volume);
    void set_pitch(Voice voice, float pitch);
    void set_pan(Voice voice, float pan);
    void set_position(Voice voice, SoundPosition position);

    /// Playing voices follow at the next `update`. In an `App`, the listener follows the camera until this is called.
    void set_listener(const AudioListener& listener) noexcept;
    /// Undoes `set_listener`.
    void reset_listener() noexcept;
    [[nodiscard]] const AudioListener& listener() const noexcept;

    /// A bus is any name that voices share. Its volume multiplies theirs, and starts at 1.
    void set_bus_volume(std::string_view bus, float volume);
    [[nodiscard]] float bus_volume(std::string_view bus) const;
    /// A voice that is started on a paused bus waits with the others.
    void set_bus_paused(std::string_view bus, bool paused);
    [[nodiscard]] bool bus_paused(std::string_view bus) const;
    void stop_bus(std::string_view bus, float fade_seconds = 0);

    void set_master_volume(float volume);
    [[nodiscard]] float master_volume() const noexcept;

    /// Decodes more of each stream, advances fades and frees ended voices. `App` calls it once a frame.
    void update(double elapsed_seconds);

    /// Mixes the next `seconds` of sound, and returns interleaved left and right samples. Stops the program unless the
    /// output is `AudioOutput::loopback`.
    std::vector<float> render(double seconds);

    [[nodiscard]] AudioStats stats() const;

private:
    friend struct detail::AudioAccess;
    struct State;
    explicit Audio(std::unique_ptr<State> state) noexcept;
    std::unique_ptr<State> state_;
};

}  // namespace kitloft
