#pragma once

#include <map>

#include <kitloft/app/app.hpp>

#include "app/replay/recording.hpp"

namespace kitloft::detail {

/// Feeds an app all that came into it from outside when it was recorded, and notices when it answers differently.
class Player {
public:
    /// Reads `AppOptions::replay`, and gives `options` the recorded run's.
    [[nodiscard]] static Result<std::unique_ptr<Player>> open(AppOptions& options);

    /// Sets the scene for what the game does before its first frame.
    void start(App& app);

    [[nodiscard]] Beat::Kind next_kind() const noexcept { return recording_.next_kind(); }
    /// Moves on to the next beat and sets the scene for it. The caller then does what it says.
    const Beat& begin();
    /// Makes `Input` answer as it did in the step that has begun.
    void give_input();
    void check_digest(StepDigest digest);
    void check_assets();
    /// `left_early` if the viewer, rather than the game or the recording, has ended the app.
    void end(bool left_early);

    [[nodiscard]] Result<std::string> data_folder() { return data_folder_.open(recording_.files()); }

private:
    explicit Player(RecordingReader recording) : recording_(std::move(recording)), beat_(recording_.take()) {}

    void set_scene();
    void drift(std::uint64_t step, const std::string& how);

    App* app_ = nullptr;
    RecordingReader recording_;
    Beat beat_;
    std::uint64_t steps_begun_ = 0;
    ScratchFolder data_folder_;

    // As last read.
    Surroundings surroundings_;
    std::array<Button::Step, control_count> controls_{};
    std::map<std::string, Button::Step> actions_;
    MousePlace mouse_;
};

}  // namespace kitloft::detail
