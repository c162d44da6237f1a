#pragma once

#include <memory>

#include <kitloft/app/settings.hpp>

#include "app/loop/frame_driver.hpp"

namespace kitloft::detail {

class Recorder;

/// Runs the game from the clock and the player's input, and tells the recorder each thing that it does.
class LiveDriver final : public FrameDriver {
public:
    /// `settings` must be made before the first frame.
    LiveDriver(const LoopParts& parts, Recorder& recorder, const std::unique_ptr<PlayerSettings>& settings) noexcept
        : parts_(parts), recorder_(recorder), settings_(settings) {}

    void receive(const SDL_Event& event, bool taken) override;
    void run_frame(const FrameRequest& request) override;
    void run_steps(std::uint64_t count) override;
    void finish() override;

    [[nodiscard]] bool replays() const noexcept override { return false; }
    [[nodiscard]] double idle_seconds() const noexcept override { return 0; }

private:
    void update_assets();
    void step();
    void update_sound(double elapsed_seconds);
    void draw(float fraction);

    LoopParts parts_;
    Recorder& recorder_;
    const std::unique_ptr<PlayerSettings>& settings_;
};

}  // namespace kitloft::detail
