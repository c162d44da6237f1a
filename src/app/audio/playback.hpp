#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <kitloft/app/audio.hpp>

#include "app/audio/clip_buffers.hpp"
#include "app/audio/spatial.hpp"
#include "app/audio/stream_feed.hpp"

namespace kitloft::detail {

struct Bus {
    float volume = 1;
    float player_gain = 1;
    bool paused = false;
};

/// One voice, from waiting for its asset to its end. `update` and the destructor need a `SoundDevice::Scope`.
class Playback {
public:
    struct Mix {
        float volume = 1;
        float pitch = 1;
        float pan = 0;
    };

    /// `asset` holds an `AudioClip` or an `AudioStream`. The bus must outlive this.
    Playback(Voice voice, AnyHandle asset, const Bus& bus, const PlayOptions& options, double loop_start_seconds);

    /// Advances by `seconds`, starts the sound if its asset has loaded or reloaded, and updates the source.
    void update(double seconds, SoundDevice& device, ClipBuffers& buffers, AudioStats& stats, const Log& log);
    /// Takes effect at the next update.
    void stop(float fade_seconds) noexcept;
    /// Frees all that it has of the device. The next update goes on from the same place, on the device that it is
    /// given.
    void leave_device() noexcept;
    /// A virtual voice has no source. A clip keeps time meanwhile, and a stream waits.
    void set_virtual(bool on) noexcept;

    [[nodiscard]] bool ended() const noexcept { return ended_; }
    /// It has played to its end, faded out or failed to start. It has not `ended` until it is stopped.
    [[nodiscard]] bool finished() const noexcept { return finished_; }
    [[nodiscard]] bool started() const noexcept { return version_ != 0; }
    [[nodiscard]] bool stopping() const noexcept { return fade_rate_ < 0 || ended_; }
    [[nodiscard]] bool is_stream() const noexcept { return asset_.type() == type_id<AudioStream>(); }
    [[nodiscard]] Voice voice() const noexcept { return voice_; }
    [[nodiscard]] const AnyHandle& asset() const noexcept { return asset_; }
    [[nodiscard]] const Bus& bus() const noexcept { return *bus_; }
    [[nodiscard]] int priority() const noexcept { return priority_; }
    [[nodiscard]] bool loops() const noexcept { return loop_; }

    [[nodiscard]] bool is_virtual() const noexcept { return virtual_; }
    [[nodiscard]] bool is_placed_loop() const noexcept { return loop_ && position.point; }
    /// Whether it counts against `AudioOptions::voices`.
    [[nodiscard]] bool takes_voice() const noexcept { return !virtual_ && !is_stream(); }
    /// Its volume at the listener, without its bus and fade, which must not decide what a game can see.
    [[nodiscard]] float loudness() const noexcept;

    Mix mix;
    SoundPosition position;
    float reach;
    Spatial spatial;
    std::optional<ClipLimit> limit;
    std::int64_t played_at_microseconds = 0;

private:
    [[nodiscard]] Result<void> start(SoundDevice& device, ClipBuffers& buffers);
    void resume_clip(const AudioClip& clip);
    void update_source(const SoundDevice& device);

    Voice voice_;
    AnyHandle asset_;
    const Bus* bus_;
    int priority_;
    bool loop_;
    double loop_start_seconds_;
    double fade_ = 1;       ///< From 0 to 1.
    double fade_rate_ = 0;  ///< Per second.
    double waited_seconds_ = 0;
    double clip_seconds_ = 0;       ///< How much of a clip has played, by the game's clock: a lost device cannot say.
    std::size_t stream_frame_ = 0;  ///< Where a stream goes on after `leave_device`.
    std::uint32_t version_ = 0;
    bool ended_ = false;
    bool finished_ = false;
    bool virtual_ = false;

    std::shared_ptr<const SoundBuffer> buffer_;
    std::unique_ptr<StreamFeed> feed_;
    std::unique_ptr<SoundSource> source_;
};

/// Clamps a volume to between 0 and 16. NaN becomes 0.
[[nodiscard]] float safe_volume(float volume) noexcept;

}  // namespace kitloft::detail
