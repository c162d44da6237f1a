#pragma once

#include <map>
#include <optional>

#include <kitloft/app/app.hpp>

#include "app/replay/recording.hpp"
#include "scene/cameras.hpp"

namespace kitloft::detail {

/// Gives an app all that came into it from outside when it was recorded, and fails it at the first desync.
class Player {
public:
    /// Reads `AppOptions::replay`, and sets the recorded run's seed, frame limit and arguments in `options`.
    [[nodiscard]] static Result<std::unique_ptr<Player>> open(AppOptions& options);

    /// Null if the recording has none. Call it before the first `begin`.
    [[nodiscard]] const RecordedSettings* settings() const noexcept {
        return phase_.settings ? &*phase_.settings : nullptr;
    }
    /// Applies what was recorded before the first frame.
    void start(App& app);
    /// Lets the assets load freely again. Call it before the app is destroyed.
    void stop();

    [[nodiscard]] PhaseKind next_kind() const noexcept { return recording_.next_kind(); }
    /// Reads the next phase and applies its asset events and device status. The caller then runs that phase.
    const RecordedPhase& begin();
    /// Makes `Input` answer as it did in the step that has begun.
    void give_input();
    void check_digest(StepDigest digest);
    void check_assets();
    /// Call it when the game or the recording has ended the app. Fails the app if recorded steps are left.
    void check_end();

    [[nodiscard]] Result<std::string> data_folder() { return data_folder_.open(recording_.files()); }
    /// Null if the recorded game never asked.
    [[nodiscard]] const SystemAnswer* find_answer(const std::string& question) const {
        return recording_.find_answer(question);
    }

private:
    explicit Player(RecordingReader recording) : recording_(std::move(recording)), phase_(recording_.take()) {}

    void apply_phase();
    void report_desync(std::uint64_t step, const std::string& how);

    App* app_ = nullptr;
    RecordingReader recording_;
    RecordedPhase phase_;
    std::uint64_t steps_begun_ = 0;
    ScratchFolder data_folder_;
    std::array<std::optional<PlainCameras>, camera_marks.size()> plain_cameras_;

    // As last read.
    DeviceStatus devices_;
    std::array<Button::Step, control_count> controls_{};
    std::map<std::string, Button::Step> actions_;
    MousePosition mouse_;
    TextComposition composition_;
};

}  // namespace kitloft::detail
