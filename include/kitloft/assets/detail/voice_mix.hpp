#pragma once

// What the adapters' voices have in common.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>

namespace kitloft::detail {

/// Numbers voices from 1. All share one count, so an id that outlives its `Loaders` means nothing to the next.
class VoiceIds {
public:
    [[nodiscard]] std::uint64_t next() const noexcept { return ++*count_; }

private:
    static std::atomic<std::uint64_t>& shared_count() noexcept {
        static std::atomic<std::uint64_t> count{0};
        return count;
    }

    // Fixed now, since a DLL that is handed the `Loaders` has a count of its own.
    std::atomic<std::uint64_t>* count_ = &shared_count();
};

/// The volume, pan and fades of one voice. Fades are linear, and last from 0 to an hour whatever is asked.
class VoiceMix {
public:
    using Clock = std::chrono::steady_clock;

    VoiceMix() = default;
    VoiceMix(float volume, float pan, float fade_in_seconds, Clock::time_point now = Clock::now()) : now_(now) {
        set_volume(volume, 0);
        set_pan(pan);
        envelope_ = {0, 1, now, after(fade_in_seconds)};
    }

    /// Sets the time that the other calls take as the present. Returns whether a fade was under way.
    bool advance(Clock::time_point now = Clock::now()) noexcept {
        const bool fading = now_ < volume_.end || now_ < envelope_.end;
        now_ = now;
        return fading;
    }

    void set_volume(float volume, float fade_seconds) noexcept {
        const float target = volume > 0 ? (std::min)(volume, greatest_volume) : 0;
        volume_ = {volume_.at(now_), target, now_, after(fade_seconds)};
    }
    void set_pan(float pan) noexcept {
        pan_ = std::isnan(pan) ? 0 : std::clamp(pan, -1.0F, 1.0F);
        ever_panned_ = ever_panned_ || pan_ != 0;
    }
    /// Never puts off the end of an earlier fade-out.
    void fade_out(float seconds) noexcept {
        if (envelope_.to == 0 && envelope_.end <= after(seconds)) return;
        envelope_ = {envelope_.at(now_), 0, now_, after(seconds)};
    }

    /// How loud it is now.
    [[nodiscard]] float gain() const noexcept { return volume_.at(now_) * envelope_.at(now_); }
    /// The volume that was last asked for.
    [[nodiscard]] float volume() const noexcept { return volume_.to; }
    [[nodiscard]] float pan() const noexcept { return pan_; }
    /// Until then, music keeps any pan that the game has given it by other means.
    [[nodiscard]] bool ever_panned() const noexcept { return ever_panned_; }
    [[nodiscard]] bool faded_out() const noexcept { return envelope_.to == 0 && now_ >= envelope_.end; }

private:
    static constexpr float greatest_volume = 1e6F;  // Keeps infinity out of the sums.

    struct Ramp {
        float from;
        float to;
        Clock::time_point start;
        Clock::time_point end;

        [[nodiscard]] float at(Clock::time_point now) const noexcept {
            if (now >= end) return to;
            return from + (to - from) * (std::chrono::duration<float>{now - start} / (end - start));
        }
    };

    [[nodiscard]] Clock::time_point after(float seconds) const noexcept {
        const std::chrono::duration<double> length{seconds > 0 ? (std::min)(seconds, 3600.0F) : 0};
        return now_ + std::chrono::duration_cast<Clock::duration>(length);
    }

    Clock::time_point now_{};
    Ramp volume_{1, 1, {}, {}};
    Ramp envelope_{1, 1, {}, {}};  // Fades in and out.
    float pan_ = 0;
    bool ever_panned_ = false;
};

}  // namespace kitloft::detail
