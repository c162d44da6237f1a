#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <kitloft/app/audio.hpp>

#include "app/audio/audio_access.hpp"
#include "app/audio/playback.hpp"
#include "app/audio/voice_choice.hpp"

namespace kitloft {
namespace {

using detail::Playback;
using detail::SoundDevice;

constexpr int most_voices = 1024;
constexpr int sources_for_streams = 64;
constexpr int lowest_sample_rate = 8000;
constexpr int highest_sample_rate = 192000;
constexpr std::size_t frames_between_updates = 256;

// Looking for a sound card blocks for some milliseconds, so it is done less often the longer there is none.
constexpr double first_retry_seconds = 0.25;
constexpr double longest_retry_seconds = 4;

}  // namespace

struct Audio::State {
    State(std::unique_ptr<SoundDevice> opened, const AudioOptions& given, Log given_log)
        : device(std::move(opened)), options(given), log(std::move(given_log)) {}
    ~State() { leave_device(); }

    detail::Bus& bus(std::string_view name) {
        const auto found = buses.find(name);
        return found != buses.end() ? found->second : buses[std::string{name}];
    }

    [[nodiscard]] detail::Bus find_bus(std::string_view name) const {
        const auto found = buses.find(name);
        return found != buses.end() ? found->second : detail::Bus{};
    }

    Playback* find(Voice voice) {
        const auto found = playbacks.find(voice);
        return found != playbacks.end() ? &found->second : nullptr;
    }

    [[nodiscard]] const AudioListener& listener() const noexcept {
        return own_listener ? *own_listener : default_listener;
    }
    void locate(Playback& playback) const noexcept {
        playback.spatial = detail::spatialize(listener(), playback.position, playback.reach);
    }

    void update(Playback& playback, double seconds) {
        playback.update(seconds, *device, buffers, stats, log);
        if (playback.finished() && !keeps_finished_voices) playback.stop(0);
    }

    /// Runs `change` on the voice, if it still plays, and lets that be heard at once.
    template <class Change>
    void alter(Voice voice, Change change) {
        Playback* playback = find(voice);
        if (playback == nullptr) return;
        change(*playback);
        const SoundDevice::Scope current{*device};
        update(*playback, 0);
        if (playback->ended()) playbacks.erase(voice);
    }

    void advance(double seconds) {
        const SoundDevice::Scope current{*device};
        for (Playback& playback : playbacks | std::views::values) update(playback, seconds);
        stop_replaced_music();
        std::erase_if(playbacks, [](const auto& entry) { return entry.second.ended(); });
    }

    void share_voices() {
        const SoundDevice::Scope current{*device};
        detail::share_voices_among_loops(playbacks, options.voices);
    }

    /// Hears every voice from where the listener is now, and moves on the clock of `ClipLimit::interval_seconds`.
    void listen(double seconds) {
        // Rounded as a recording has it.
        clock_microseconds += std::llround(seconds * 1e6);
        for (Playback& playback : playbacks | std::views::values) locate(playback);
        share_voices();
    }
    /// A replay repeats each `update`, but not the calls of `render`.
    [[nodiscard]] bool listens_in_render() const noexcept {
        return options.output == AudioOutput::loopback && !keeps_finished_voices;
    }

    /// The old music keeps playing until the new has started or failed.
    void stop_replaced_music() {
        const Playback* next = find(music);
        if (next != nullptr && !next->started() && !next->ended()) return;
        if (Playback* old = find(std::exchange(old_music, {}))) old->stop(music_fade_seconds);
    }

    void steal(Voice voice) {
        alter(voice, [&](Playback& playback) {
            const SoundDevice::Scope current{*device};
            playback.is_placed_loop() ? playback.set_virtual(true) : playback.stop(0);
        });
    }

    bool make_room(int priority) {
        const auto is_full = [&] {
            return std::ranges::count_if(playbacks | std::views::values, &Playback::takes_voice) >= options.voices;
        };
        if (is_full()) advance(0);
        if (!is_full()) return true;
        const Playback& weakest = detail::weakest_voice(playbacks);
        if (weakest.priority() > priority) return false;
        steal(weakest.voice());
        ++stats.voices_stolen;
        return true;
    }

    /// Whether a clip that is not a loop at a position may start. If so, a voice is free for it.
    bool admit(const Playback& wanted) {
        if (wanted.spatial.gain == 0) return false;
        const detail::LimitVerdict verdict = detail::apply_limit(playbacks, wanted);
        if (!verdict.plays || verdict.replaces != Voice{}) ++stats.voices_limited;
        steal(verdict.replaces);
        return verdict.plays && make_room(wanted.priority());
    }

    Voice add(AnyHandle asset, const PlayOptions& play, double loop_start_seconds = 0) {
        const Voice voice{last_voice_id + 1};
        Playback wanted{voice, std::move(asset), bus(play.bus), play, loop_start_seconds};
        if (!wanted.is_stream()) wanted.limit = play.limit ? play.limit : options.clip_limit;
        wanted.played_at_microseconds = clock_microseconds;
        locate(wanted);
        if (wanted.is_placed_loop()) {
            wanted.set_virtual(true);
        } else if (!wanted.is_stream() && !admit(wanted)) {
            return {};
        }
        ++last_voice_id;
        const Playback& added = playbacks.emplace(voice, std::move(wanted)).first->second;
        if (added.is_virtual() && added.spatial.gain > 0) share_voices();
        alter(voice, [](Playback&) {});
        return voice;
    }

    /// Moves the voices to the default sound card if theirs is unplugged, and to silence while there is none.
    void follow_sound_card(double seconds) {
        seconds_to_retry -= seconds;
        if (options.output == AudioOutput::device && device->connected()) {
            if (seconds_to_retry < -longest_retry_seconds) retry_seconds = first_retry_seconds;
            return;
        }
        if (seconds_to_retry <= 0) {
            seconds_to_retry = retry_seconds;
            retry_seconds = std::min(2 * retry_seconds, longest_retry_seconds);
            if (move_to(AudioOutput::device)) {
                log.write(LogLevel::info, "The sound has moved to the default sound device.");
                return;
            }
        }
        if (options.output == AudioOutput::device && move_to(AudioOutput::silent)) {
            log.write(LogLevel::info, "The sound device is gone. The game runs silently until there is another.");
        }
    }

    bool move_to(AudioOutput output) {
        Result<std::unique_ptr<SoundDevice>> opened =
            reopen({output, options.voices + sources_for_streams, lowest_sample_rate});
        if (!opened) return false;
        leave_device();
        device = std::move(*opened);
        options.output = output;
        const SoundDevice::Scope current{*device};
        device->set_master_volume(master_volume * player_gain);
        return true;
    }

    void leave_device() {
        const SoundDevice::Scope current{*device};
        for (Playback& playback : playbacks | std::views::values) playback.leave_device();
        buffers.clear();
    }

    /// Mixes in short blocks, so that fades are smooth and streams are fed however much is asked for.
    std::vector<float> mix(double seconds, int sample_rate) {
        frame_remainder += seconds > 0 ? seconds * sample_rate : 0;
        const double frames = std::max(0.0, std::round(frame_remainder));
        frame_remainder -= frames;
        std::vector<float> samples(2 * static_cast<std::size_t>(frames));
        for (std::span<float> rest = samples; !rest.empty();) {
            const std::span<float> block = rest.first(std::min(rest.size(), 2 * frames_between_updates));
            device->render(block);
            const double block_seconds = static_cast<double>(block.size()) / 2 / sample_rate;
            if (listens_in_render()) listen(block_seconds);
            advance(block_seconds);
            rest = rest.subspan(block.size());
        }
        return samples;
    }

    std::unique_ptr<SoundDevice> device;
    detail::SoundDeviceOpener reopen;  ///< Set if it began on a sound card.
    double seconds_to_retry = 0;
    double retry_seconds = first_retry_seconds;
    AudioOptions options;
    Log log;
    std::map<std::string, detail::Bus, std::less<>> buses;
    detail::ClipBuffers buffers;
    detail::Playbacks playbacks;
    AudioListener default_listener;
    std::optional<AudioListener> own_listener;
    std::int64_t clock_microseconds = 0;
    AudioStats stats;
    std::uint64_t last_voice_id = 0;
    Voice music{};
    Voice old_music{};
    float music_fade_seconds = 0;
    float master_volume = 1;
    float player_gain = 1;
    double frame_remainder = 0;
    bool keeps_finished_voices = false;
};

Result<Audio> detail::AudioAccess::create(const AudioOptions& options, const Log& log, const SoundDeviceOpener& open) {
    if (options.voices < 1 || options.voices > most_voices || options.loopback_sample_rate < lowest_sample_rate ||
        options.loopback_sample_rate > highest_sample_rate) {
        return Error{"AudioOptions: voices must be from 1 to 1024, and loopback_sample_rate from 8000 to 192000.",
                     ErrorCode::over_limit};
    }
    const int sources = options.voices + sources_for_streams;
    AudioOptions used = options;
    if (used.output == AudioOutput::device) {
        Result<std::unique_ptr<SoundDevice>> card = open({.output = used.output, .sources = sources});
        if (card) {
            Audio audio{std::make_unique<Audio::State>(std::move(*card), used, log)};
            audio.state_->reopen = open;
            return audio;
        }
        log.write(LogLevel::info, card.error().message + ". The game runs silently.");
        used.output = AudioOutput::silent;
    }
    // Silence is mixed and thrown away, cheaply, so that voices take as long as they would if heard.
    if (used.output == AudioOutput::silent) used.loopback_sample_rate = lowest_sample_rate;
    Result<std::unique_ptr<SoundDevice>> loopback = open({used.output, sources, used.loopback_sample_rate});
    if (!loopback) return loopback.error();
    return Audio{std::make_unique<Audio::State>(std::move(*loopback), used, log)};
}

Result<Audio> Audio::create(const AudioOptions& options, const Log& log) {
    return detail::AudioAccess::create(options, log, detail::open_system_sound_device);
}

Audio::Audio(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Audio::Audio(Audio&&) noexcept = default;
Audio& Audio::operator=(Audio&&) noexcept = default;
Audio::~Audio() = default;

AudioOutput Audio::output() const noexcept {
    return state_->options.output;
}

Voice Audio::play(Handle<AudioClip> clip, const PlayOptions& options) {
    if (clip.empty() || clip.failed()) return {};
    return state_->add(std::move(clip), options);
}

Voice Audio::play(Handle<AudioStream> stream, const PlayOptions& options) {
    return state_->add(std::move(stream), options);
}

Voice Audio::play_music(Handle<AudioStream> stream, const MusicOptions& options) {
    State& state = *state_;
    const auto already_plays = [&](Voice voice) {
        const Playback* playback = state.find(voice);
        return playback != nullptr && playback->asset() == stream && !playback->stopping();
    };
    if (already_plays(state.music)) return state.music;
    const Playback* last = state.find(state.music);
    if (last == nullptr || !last->started()) {
        // The last request is still loading and was never heard, or has ended.
        stop(std::exchange(state.music, std::exchange(state.old_music, {})));
        if (already_plays(state.music)) return state.music;
    }
    // Any call on the last request may have started it, and the music before it has yet to give way.
    state.stop_replaced_music();
    const PlayOptions play{
        .volume = options.volume, .loop = options.loop, .fade_seconds = options.fade_seconds, .bus = options.bus};
    state.old_music = std::exchange(state.music, state.add(std::move(stream), play, options.loop_start_seconds));
    state.music_fade_seconds = options.fade_seconds;
    state.advance(0);
    return state.music;
}

void Audio::stop_music(float fade_seconds) {
    stop(std::exchange(state_->music, {}), fade_seconds);
    stop(std::exchange(state_->old_music, {}), fade_seconds);
}

bool Audio::playing(Voice voice) const {
    return state_->find(voice) != nullptr;
}

void Audio::stop(Voice voice, float fade_seconds) {
    state_->alter(voice, [&](Playback& playback) { playback.stop(fade_seconds); });
}

void Audio::set_volume(Voice voice, float volume) {
    state_->alter(voice, [&](Playback& playback) { playback.mix.volume = volume; });
}

void Audio::set_pitch(Voice voice, float pitch) {
    state_->alter(voice, [&](Playback& playback) { playback.mix.pitch = pitch; });
}

void Audio::set_pan(Voice voice, float pan) {
    state_->alter(voice, [&](Playback& playback) { playback.mix.pan = pan; });
}

void Audio::set_position(Voice voice, SoundPosition position) {
    state_->alter(voice, [&](Playback& playback) {
        playback.position = position;
        state_->locate(playback);
    });
}

void Audio::set_listener(const AudioListener& listener) noexcept {
    state_->own_listener = listener;
}

void Audio::reset_listener() noexcept {
    state_->own_listener.reset();
}

const AudioListener& Audio::listener() const noexcept {
    return state_->listener();
}

void Audio::set_bus_volume(std::string_view bus, float volume) {
    state_->bus(bus).volume = detail::safe_volume(volume);
    state_->advance(0);
}

float Audio::bus_volume(std::string_view bus) const {
    return state_->find_bus(bus).volume;
}

void Audio::set_bus_paused(std::string_view bus, bool paused) {
    state_->bus(bus).paused = paused;
    state_->advance(0);
}

bool Audio::bus_paused(std::string_view bus) const {
    return state_->find_bus(bus).paused;
}

void Audio::stop_bus(std::string_view bus, float fade_seconds) {
    const detail::Bus& named = state_->bus(bus);
    for (Playback& playback : state_->playbacks | std::views::values) {
        if (&playback.bus() == &named) playback.stop(fade_seconds);
    }
    state_->advance(0);
}

void Audio::set_master_volume(float volume) {
    state_->master_volume = detail::safe_volume(volume);
    const SoundDevice::Scope current{*state_->device};
    state_->device->set_master_volume(state_->master_volume * state_->player_gain);
}

float Audio::master_volume() const noexcept {
    return state_->master_volume;
}

void Audio::update(double elapsed_seconds) {
    State& state = *state_;
    constexpr double longest_gap_seconds = 10;
    const double seconds = elapsed_seconds > 0 ? std::min(elapsed_seconds, longest_gap_seconds) : 0;
    if (state.reopen) state.follow_sound_card(seconds);
    state.listen(state.listens_in_render() ? 0 : seconds);
    state.advance(output() == AudioOutput::device ? seconds : 0);
    if (output() == AudioOutput::silent && !state.playbacks.empty()) state.mix(seconds, lowest_sample_rate);
    const SoundDevice::Scope current{*state.device};
    state.buffers.drop_freed();
}

std::vector<float> Audio::render(double seconds) {
    if (output() != AudioOutput::loopback) {
        detail::stop({"Audio::render: the sound goes elsewhere. Set AudioOptions::output to AudioOutput::loopback."});
    }
    if (state_->listens_in_render()) state_->listen(0);
    state_->advance(0);
    return state_->mix(seconds, state_->options.loopback_sample_rate);
}

AudioStats Audio::stats() const {
    AudioStats stats = state_->stats;
    stats.voices_playing = state_->playbacks.size();
    for (const Playback& playback : state_->playbacks | std::views::values) {
        if (playback.is_virtual()) ++stats.voices_virtual;
    }
    stats.buffers_uploaded = state_->buffers.uploads();
    stats.buffers_resident = state_->buffers.size();
    return stats;
}

void detail::AudioAccess::set_default_listener(Audio& audio, const AudioListener& listener) noexcept {
    audio.state_->default_listener = listener;
}

void detail::AudioAccess::set_player_master_gain(Audio& audio, float gain) {
    audio.state_->player_gain = gain;
    audio.set_master_volume(audio.master_volume());
}

void detail::AudioAccess::set_player_gain(Audio& audio, std::string_view bus, float gain) {
    audio.state_->bus(bus).player_gain = gain;
    audio.state_->advance(0);
}

void detail::AudioAccess::keep_finished_voices(Audio& audio, bool on) noexcept {
    audio.state_->keeps_finished_voices = on;
}

std::vector<Voice> detail::AudioAccess::finished_voices(const Audio& audio) {
    std::vector<Voice> voices;
    for (const Playback& playback : audio.state_->playbacks | std::views::values) {
        if (playback.finished()) voices.push_back(playback.voice());
    }
    return voices;
}

}  // namespace kitloft
