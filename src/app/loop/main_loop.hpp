#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include <kitloft/app/input.hpp>

#include "app/loop/frame_driver.hpp"
#include "app/scoped_flag.hpp"

namespace kitloft::detail {

/// Refuses a screenshot that would be written over the run's own recording.
[[nodiscard]] Result<void> check_screenshot_file(const AppOptions& options);

/// Implements `App`'s calls of the same names. No call sleeps or loops: `run_frames` calls `prepare_to_run` once, and
/// then `frame` as the desktop or the browser allows.
class MainLoop {
public:
    MainLoop(const LoopParts& parts, Input& input, std::unique_ptr<FrameDriver> driver) noexcept
        : parts_(parts), input_(input), driver_(std::move(driver)) {}

    /// Warns if nobody can see the game, and turns rendering off for a replay that needs none.
    void prepare_to_run();

    /// False for a run that nobody watches and that does not go by the clock.
    [[nodiscard]] bool is_paced() const noexcept;
    /// As `WindowState::shortest_frame_seconds`.
    [[nodiscard]] double shortest_frame_seconds() const noexcept;
    /// How long to wait before the next frame, so that a replay does not get ahead of its recorded pace.
    [[nodiscard]] double idle_seconds() const noexcept { return driver_->idle_seconds(); }

    bool frame();
    bool frame(double elapsed_seconds) { return run_frame(elapsed_seconds, true); }
    bool step(std::uint64_t count);
    void handle_event(const SDL_Event& event);
    [[nodiscard]] Result<Image> screenshot();

private:
    using Clock = std::chrono::steady_clock;

    /// Marks the loop as running the game's code. Stops the program if it already is.
    [[nodiscard]] ScopedFlag enter(std::string_view call) noexcept;
    bool run_frame(double elapsed_seconds, bool interpolate);
    void receive(const SDL_Event& event);
    void update_text_input();
    /// Ends a frame or step, and returns whether the app is still running. When it first is not, this finishes the
    /// driver and saves the screenshot. `composed` says that the draw list already holds the game as it stands.
    bool still_running(bool composed);
    void save_screenshot(bool composed);

    LoopParts parts_;
    Input& input_;
    std::unique_ptr<FrameDriver> driver_;
    std::optional<Clock::time_point> last_frame_at_;
    bool busy_ = false;
    bool finished_ = false;
};

}  // namespace kitloft::detail
