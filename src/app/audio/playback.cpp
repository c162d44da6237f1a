#include "app/audio/playback.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>

#include "app/audio/loop_points.hpp"

namespace kitloft::detail {
namespace {

/// An effect that comes later than this no longer belongs to what caused it.
constexpr double latest_start_seconds = 0.25;

float clamp_or(float value, float lowest, float highest, float otherwise) {
    return std::isnan(value) ? otherwise : std::clamp(value, lowest, highest);
}

float safe_pitch(float pitch) {
    return clamp_or(pitch, 1.0F / 16, 16, 1);
}

}  // namespace

float safe_volume(float volume) noexcept {
    return clamp_or(volume, 0, 16, 0);
}

Playback::Playback(Voice voice, AnyHandle asset, const Bus& bus, const PlayOptions& options, double loop_start_seconds)
    : mix{options.volume, options.pitch, options.pan},
      position(options.position),
      reach(options.reach),
      voice_(voice),
      asset_(std::move(asset)),
      bus_(&bus),
      priority_(options.priority),
      loop_(options.loop),
      loop_start_seconds_(loop_start_seconds) {
    if (options.fade_seconds > 0) {
        fade_ = 0;
        fade_rate_ = 1.0 / options.fade_seconds;
    }
}

void Playback::stop(float fade_seconds) noexcept {
    if (fade_seconds > 0 && fade_ > 0 && started() && !bus_->paused) {
        // Calling this in every step must not postpone the end for ever.
        fade_rate_ = std::min(fade_rate_, -fade_ / fade_seconds);
    } else {
        ended_ = true;
    }
}

void Playback::leave_device() noexcept {
    if (feed_) stream_frame_ = feed_->position();
    source_.reset();
    feed_.reset();
    buffer_.reset();
}

void Playback::set_virtual(bool on) noexcept {
    virtual_ = on;
    if (on) leave_device();
}

float Playback::loudness() const noexcept {
    return safe_volume(mix.volume) * spatial.gain;
}

void Playback::update(double seconds, SoundDevice& device, ClipBuffers& buffers, AudioStats& stats, const Log& log) {
    const bool is_long = loop_ || is_stream();
    if (!started()) {
        waited_seconds_ += seconds;
        const bool can_load = asset_.ready() || asset_.state() == AssetState::loading;
        if (!can_load) ended_ = true;
        if (!is_long && waited_seconds_ > latest_start_seconds) finished_ = true;
    } else if (!bus_->paused) {
        fade_ = std::clamp(fade_ + fade_rate_ * seconds, 0.0, 1.0);
        clip_seconds_ += seconds * safe_pitch(mix.pitch);
        if (fade_ == 0 && fade_rate_ < 0) finished_ = true;
    }
    if (ended_ || finished_ || virtual_) return;

    const bool starts_over = asset_.ready() && asset_.version() != version_ && (is_long || !started());
    if (starts_over) {
        clip_seconds_ = 0;
        stream_frame_ = 0;
    }
    if (starts_over || (started() && !source_)) {
        if (const Result<void> result = start(device, buffers); !result) {
            log.write(LogLevel::error, std::string{asset_.path()} + ": " + result.error().message);
            finished_ = true;
            return;
        }
        if (!started()) ++(is_stream() ? stats.streams_started : stats.voices_started);
        version_ = asset_.version();
    }
    if (source_ && !finished_) update_source(device);
    if (const std::optional<std::size_t> end = feed_ ? feed_->take_early_end() : std::nullopt) {
        log.write(LogLevel::error, std::string{asset_.path()} + ": the sound cannot be decoded past frame " +
                                       std::to_string(*end) + ". Export or copy the file again.");
    }
}

Result<void> Playback::start(SoundDevice& device, ClipBuffers& buffers) {
    if (!asset_.ready()) return Error{"the sound was unloaded while it played.", ErrorCode::cancelled};
    source_.reset();  // First, since the device may have no other to give.
    source_ = device.make_source();
    if (!source_) return Error{"the sound device has no voice left. Play fewer streams.", ErrorCode::device};
    if (const AudioStream* stream = asset_.as<AudioStream>().get()) {
        auto decoder = stream->open();
        if (!decoder) return decoder.error();
        feed_ = std::make_unique<StreamFeed>(device, std::move(*decoder), *stream, loop_, loop_start_seconds_);
        feed_->start_at(stream_frame_);
        return {};
    }
    buffer_ = buffers.get(device, asset_.as<AudioClip>());
    if (!buffer_) return Error{"the device refused the clip. Check its sample rate and channels.", ErrorCode::device};
    source_->set_buffer(*buffer_, loop_);
    if (clip_seconds_ > 0) resume_clip(*asset_.as<AudioClip>());
    return {};
}

void Playback::resume_clip(const AudioClip& clip) {
    auto frame = static_cast<std::uint64_t>(clip_seconds_ * clip.sample_rate);
    const LoopPoints loop = loop_points_of(clip);
    if (loop_ && frame >= loop.end_frame && loop.end_frame != 0) {
        frame = loop.start_frame + (frame - loop.start_frame) % (loop.end_frame - loop.start_frame);
    }
    finished_ = frame >= clip.frames();
    if (!finished_) source_->start_at(static_cast<std::size_t>(frame));
}

void Playback::update_source(const SoundDevice& device) {
    using Phase = SoundSource::State;
    // On an unplugged device every sound seems to have been played.
    if (feed_ && !device.connected()) return;
    if (feed_) feed_->refill(*source_);
    const Phase state = source_->state();
    if (state == Phase::finished && !device.connected()) return;
    finished_ = feed_ ? feed_->drained() : state == Phase::finished;
    if (finished_) return;

    // A quarter sine makes a cross-fade equal-power.
    const auto fade = static_cast<float>(std::sin(fade_ * std::numbers::pi / 2));
    source_->set_mix(loudness() * bus_->volume * bus_->player_gain * fade, safe_pitch(mix.pitch),
                     clamp_or(mix.pan + spatial.pan, -1, 1, 0));
    if (bus_->paused && state == Phase::playing) source_->pause();
    if (!bus_->paused && (state == Phase::ready || state == Phase::paused)) source_->play();
}

}  // namespace kitloft::detail
