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

#include <libopenmpt/libopenmpt.h>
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

/// A module being played, from a position of its own.
class ModulePlayer {
public:
    static Result<ModulePlayer> open(const SharedBytes& file) {
        // Dither would make each playing differ.
        constexpr std::array<openmpt_module_initial_ctl, 4> controls{
            {{"seek.sync_samples", "1"}, {"play.at_end", "continue"}, {"dither", "0"}, {nullptr, nullptr}}};
        int error = OPENMPT_ERROR_OK;
        ModulePlayer player;
        player.module_.reset(openmpt_module_create_from_memory2(file.data(), file.size(), openmpt_log_func_silent,
                                                                nullptr, openmpt_error_func_store, nullptr, &error,
                                                                nullptr, controls.data()));
        if (player.module_) return player;
        if (error == OPENMPT_ERROR_OUT_OF_MEMORY) {
            return Error{"there is not enough memory to open this music. Make it smaller.", ErrorCode::over_limit};
        }
        return broken_file("tracker music", "its header is damaged");
    }

    [[nodiscard]] double seconds() const { return openmpt_module_get_duration_seconds(module_.get()); }

    /// Returns how many frames it made, which is fewer than fit once at each end of the song.
    std::size_t render(std::span<std::int16_t> samples) {
        return openmpt_module_read_interleaved_stereo(module_.get(), module_rate, samples.size() / module_channels,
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
            const std::size_t landed = module_frames(openmpt_module_set_position_seconds(module_.get(), target));
            if (landed <= frame || target == 0) return std::min(landed, frame);
        }
    }

    /// The frame that the song goes on from after its end, by its restart position or a jump. It must be played over
    /// the end to tell.
    std::size_t find_restart(std::size_t frames) {
        // Only a row that lasts longer than this is not played to its end, and the song then repeats whole.
        constexpr std::size_t most_played = std::size_t{60} * module_rate;
        move_before(frames - 1);
        if (skip(most_played) == most_played || (skip(1) == 0 && skip(1) == 0)) return 0;
        openmpt_module* song = module_.get();
        const std::size_t restart = module_frames(openmpt_module_set_position_order_row(
            song, openmpt_module_get_current_order(song), openmpt_module_get_current_row(song)));
        return restart < frames ? restart : 0;
    }

private:
    std::unique_ptr<openmpt_module, decltype(&openmpt_module_destroy)> module_{nullptr, openmpt_module_destroy};
};

class ModuleDecoder final : public AudioDecoder {
public:
    ModuleDecoder(SharedBytes file, std::size_t frames, ModulePlayer player)
        : file_(std::move(file)), frames_(frames), player_(std::move(player)) {}

    /// The song's length is exact for nearly all modules. The rest are cut or padded to it.
    std::size_t read(std::span<std::int16_t> samples) override {
        const std::size_t wanted = std::min(samples.size() / module_channels, frames_ - position_);
        samples = samples.first(wanted * module_channels);
        const std::size_t made = ended_ || wanted == 0 ? 0 : player_.render(samples);
        ended_ = ended_ || made < wanted;
        std::ranges::fill(samples.subspan(made * module_channels), std::int16_t{0});
        position_ += wanted;
        return wanted;
    }

    bool seek(std::size_t frame) override {
        if (frame > frames_) return false;
        if (frame == position_) return true;
        if (frame == 0) {
            // Moving to the start would keep what filters and effects remember.
            Result<ModulePlayer> fresh = ModulePlayer::open(file_);
            if (!fresh) return false;
            player_ = std::move(*fresh);
        } else if (frame < frames_) {
            player_.skip(frame - player_.move_before(frame));
        }
        position_ = frame;
        ended_ = false;
        return true;
    }

private:
    SharedBytes file_;
    std::size_t frames_;
    ModulePlayer player_;
    std::size_t position_ = 0;
    bool ended_ = false;
};

class EncodedModule final : public EncodedAudio {
public:
    EncodedModule(SharedBytes file, std::size_t frames) : file_(std::move(file)), frames_(frames) {}

    [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
        Result<ModulePlayer> player = ModulePlayer::open(file_);
        if (!player) return player.error();
        return std::make_unique<ModuleDecoder>(file_, frames_, std::move(*player));
    }

private:
    SharedBytes file_;
    std::size_t frames_;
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
    return AudioStream{.sample_rate = module_rate,
                       .channels = module_channels,
                       .frames = frames,
                       .encoded = std::make_shared<EncodedModule>(std::move(file), frames),
                       .loop_start_frame = player->find_restart(frames)};
}

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition keeps it.
Result<AudioStream> stream_with_openmpt(SharedBytes /*file*/) {
    return missing_library("reading tracker music", "libopenmpt");
}

#endif

}  // namespace kitloft::detail
