// The only file that calls libopenmpt. Its C interface throws nothing, and works with any C++ library.

#include "formats/audio/openmpt.hpp"

#include "formats/errors.hpp"

#if KITLOFT_HAS_OPENMPT
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <libopenmpt/libopenmpt.h>
#include <libopenmpt/libopenmpt_ext.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_OPENMPT

namespace {

/// libopenmpt measures a song at this rate, and a tick is a whole number of frames, so at any other its times drift.
constexpr int module_rate = 48000;
constexpr std::size_t module_channels = 2;

std::size_t module_frames(double seconds) {
    return static_cast<std::size_t>(std::llround(std::max(seconds, 0.0) * module_rate));
}

/// How a song goes on after its end, by its restart position or a jump.
struct ModuleLoop {
    std::size_t start_frame = 0;
    bool is_seamless = false;  ///< It arrives with the tempo and volumes that it first had there.
};

/// A module being played, from a position of its own.
class ModulePlayer {
public:
    static Result<ModulePlayer> open(const SharedBytes& file) {
        // Dither would make each playing differ.
        constexpr std::array<openmpt_module_initial_ctl, 4> controls{
            {{"seek.sync_samples", "1"}, {"play.at_end", "continue"}, {"dither", "0"}, {nullptr, nullptr}}};
        int error = OPENMPT_ERROR_OK;
        ModulePlayer player;
        player.module_.reset(openmpt_module_ext_create_from_memory(file.data(), file.size(), openmpt_log_func_silent,
                                                                   nullptr, openmpt_error_func_store, nullptr, &error,
                                                                   nullptr, controls.data()));
        if (player.module_) return player;
        if (error == OPENMPT_ERROR_OUT_OF_MEMORY) {
            return Error{"there is not enough memory to open this music. Make it smaller.", ErrorCode::over_limit};
        }
        return broken_file("tracker music", "its header is damaged");
    }

    [[nodiscard]] double seconds() const { return openmpt_module_get_duration_seconds(song()); }

    /// Returns how many frames it made, which is fewer than fit once at each end of the song.
    std::size_t render(std::span<std::int16_t> samples) {
        return openmpt_module_read_interleaved_stereo(song(), module_rate, samples.size() / module_channels,
                                                      samples.data());
    }

    /// Plays at most that many frames unheard, and returns how many there were before the end of the song.
    std::size_t skip(std::size_t frames) {
        std::array<std::int16_t, 1024 * module_channels> unheard{};
        std::size_t done = 0;
        while (done < frames) {
            const std::size_t wanted = std::min(frames - done, unheard.size() / module_channels);
            const std::size_t made = render(std::span{unheard}.first(wanted * module_channels));
            done += made;
            if (made < wanted) break;
        }
        return done;
    }

    /// Moves to the start of a row at or before the frame, and returns that row's frame. The library moves to the next.
    std::size_t move_before(std::size_t frame) {
        const double wanted = static_cast<double>(frame) / module_rate;
        for (double margin = 0.25;; margin *= 4) {
            const double target = std::max(wanted - margin, 0.0);
            const std::size_t landed = module_frames(openmpt_module_set_position_seconds(song(), target));
            if (landed <= frame || target == 0) return std::min(landed, frame);
        }
    }

    /// Whether it plays on over the end of the song, as a tracker does.
    void set_repeating(bool repeats) { openmpt_module_set_repeat_count(song(), repeats ? -1 : 0); }

    /// It must be played over the end to tell.
    ModuleLoop find_loop(std::size_t frames) {
        // Only a row that lasts longer than this is not played to its end, and the song then repeats whole.
        constexpr std::size_t most_played = std::size_t{60} * module_rate;
        move_before(frames - 1);
        if (skip(most_played) == most_played || (skip(1) == 0 && skip(1) == 0)) return {};
        const std::vector<double> on_return = tempo_and_volumes();
        const std::size_t restart = module_frames(openmpt_module_set_position_order_row(
            song(), openmpt_module_get_current_order(song()), openmpt_module_get_current_row(song())));
        if (restart >= frames) return {};
        return {restart, skip(1) == 1 && tempo_and_volumes() == on_return};
    }

private:
    [[nodiscard]] openmpt_module* song() const { return openmpt_module_ext_get_module(module_.get()); }

    /// What an ending that slows down or fades out leaves changed.
    [[nodiscard]] std::vector<double> tempo_and_volumes() const {
        openmpt_module_ext_interface_interactive mixer{};
        openmpt_module_ext_get_interface(module_.get(), LIBOPENMPT_EXT_C_INTERFACE_INTERACTIVE, &mixer, sizeof(mixer));
        std::vector<double> state{static_cast<double>(openmpt_module_get_current_speed(song())),
                                  openmpt_module_get_current_estimated_bpm(song()),
                                  mixer.get_global_volume(module_.get())};
        for (int channel = 0; channel < openmpt_module_get_num_channels(song()); ++channel) {
            state.push_back(mixer.get_channel_volume(module_.get(), channel));
        }
        return state;
    }

    std::unique_ptr<openmpt_module_ext, decltype(&openmpt_module_ext_destroy)> module_{nullptr,
                                                                                       openmpt_module_ext_destroy};
};

/// Hides the click of notes that are cut off: the level that they stopped at dies away under what follows.
class ClickRemover {
public:
    void start() { frames_left_ = fade_frames; }
    void stop() { frames_left_ = 0; }

    /// Takes all that is played, in order.
    void apply(std::span<std::int16_t> samples) {
        for (std::span rest = samples; frames_left_ > 0 && !rest.empty(); rest = rest.subspan(module_channels)) {
            for (std::size_t channel = 0; channel < module_channels; ++channel) {
                const int level = rest[channel] + last_frame_[channel] * frames_left_ / fade_frames;
                rest[channel] = static_cast<std::int16_t>(std::clamp<int>(level, INT16_MIN, INT16_MAX));
            }
            --frames_left_;
        }
        if (frames_left_ == 0 && !samples.empty())
            std::ranges::copy(samples.last(module_channels), last_frame_.begin());
    }

private:
    static constexpr int fade_frames = module_rate / 200;

    std::array<std::int16_t, module_channels> last_frame_{};
    int frames_left_ = 0;
};

struct ModuleSong {
    SharedBytes file;
    std::size_t frames = 0;
    ModuleLoop loop;
};

class ModuleDecoder final : public AudioDecoder {
public:
    ModuleDecoder(ModuleSong song, ModulePlayer player) : song_(std::move(song)), player_(std::move(player)) {}

    /// The song's length is exact for nearly all modules. The rest are cut or padded to it.
    std::size_t read(std::span<std::int16_t> samples) override {
        const std::size_t wanted = std::min(samples.size() / module_channels, song_.frames - position_);
        samples = samples.first(wanted * module_channels);
        const std::size_t made = ended_ || wanted == 0 ? 0 : player_.render(samples);
        ended_ = ended_ || made < wanted;
        std::ranges::fill(samples.subspan(made * module_channels), std::int16_t{0});
        click_.apply(samples);
        position_ += wanted;
        return wanted;
    }

    bool seek(std::size_t frame) override {
        if (frame > song_.frames) return false;
        if (frame == position_ && !has_looped_) return true;
        if (frame == 0) {
            // Moving to the start would keep what filters and effects remember.
            Result<ModulePlayer> fresh = ModulePlayer::open(song_.file);
            if (!fresh) return false;
            player_ = std::move(*fresh);
        } else if (frame < song_.frames) {
            player_.set_repeating(false);
            player_.skip(frame - player_.move_before(frame));
        }
        position_ = frame;
        ended_ = frame == song_.frames;
        has_looped_ = false;
        click_.stop();
        return true;
    }

    bool loop_to(std::size_t frame) override {
        if (song_.loop.is_seamless && frame == song_.loop.start_frame && position_ == song_.frames && !ended_) {
            player_.set_repeating(true);
            position_ = frame;
        } else if (seek(frame)) {
            click_.start();
        } else {
            return false;
        }
        has_looped_ = true;
        return true;
    }

private:
    ModuleSong song_;
    ModulePlayer player_;
    ClickRemover click_;
    std::size_t position_ = 0;
    bool ended_ = false;  ///< The player has nothing more to give, or is not at `position_`.
    bool has_looped_ = false;
};

class EncodedModule final : public EncodedAudio {
public:
    explicit EncodedModule(ModuleSong song) : song_(std::move(song)) {}

    [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
        Result<ModulePlayer> player = ModulePlayer::open(song_.file);
        if (!player) return player.error();
        return std::make_unique<ModuleDecoder>(song_, std::move(*player));
    }

private:
    ModuleSong song_;
};

}  // namespace

Result<AudioStream> stream_with_openmpt(SharedBytes file) {
    Result<ModulePlayer> player = ModulePlayer::open(file);
    if (!player) return player.error();
    // A day's frames can be counted in 32 bits.
    constexpr double most_seconds = 24 * 60 * 60;
    const double seconds = player->seconds();
    if (!(seconds <= most_seconds)) {
        return Error{"the song lasts over a day, or its pattern loops never end. Shorten them in a tracker.",
                     ErrorCode::unsupported};
    }
    const std::size_t frames = module_frames(seconds);
    if (frames == 0) return Error{"the song has no patterns to play. Add one to its order list in a tracker."};
    const ModuleLoop loop = player->find_loop(frames);
    return AudioStream{.sample_rate = module_rate,
                       .channels = module_channels,
                       .frames = frames,
                       .encoded = std::make_shared<EncodedModule>(ModuleSong{std::move(file), frames, loop}),
                       .loop_start_frame = loop.start_frame};
}

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition keeps it.
Result<AudioStream> stream_with_openmpt(SharedBytes /*file*/) {
    return missing_library("reading tracker music", "libopenmpt");
}

#endif

}  // namespace kitloft::detail
