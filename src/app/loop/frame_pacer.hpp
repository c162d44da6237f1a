#pragma once

#include <algorithm>

namespace kitloft::detail {

/// Keeps frames near the display's rate where the driver does not wait for the display. Where it does, this never asks
/// for a sleep, which could overrun and so miss a refresh.
class FramePacer {
public:
    /// Takes how long the last frame took, with the sleep before it, and the least that frames should take on average.
    /// Returns how long to sleep.
    [[nodiscard]] double sleep_seconds(double frame_seconds, double shortest_seconds) noexcept {
        // A driver that waits may first queue a few frames without waiting.
        constexpr double most_frames_ahead = 4;
        lead_seconds_ = std::max(0.0, lead_seconds_ + shortest_seconds - frame_seconds);
        return std::max(0.0, lead_seconds_ - most_frames_ahead * shortest_seconds);
    }

private:
    double lead_seconds_ = 0;
};

}  // namespace kitloft::detail
