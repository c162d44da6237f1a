#pragma once

#include <kitloft/app/app.hpp>

#include "app/replay/recording.hpp"

namespace kitloft::detail {

/// Records all that comes into an app from outside. Before `start` and after `end`, its calls do nothing.
/// It flushes before the game's code runs, so a recording reaches as far as a crash.
class Recorder {
public:
    explicit Recorder(App& app) : app_(app) {}

    /// Opens the file that `AppOptions::record` names.
    Result<void> start();
    /// Ends the last phase and begins this one, with any details that it has.
    void begin(const RecordedPhase& phase);
    /// Records what `Input` answers in the step that has begun.
    void record_input();
    void record_digest(StepDigest digest) { digest_ = digest; }
    /// Stops the voices that have finished, and records which they are.
    void record_finished_voices();
    /// Records `PlayerSettings::save_failed`, if it has changed.
    void record_save_failure();
    /// Records the files in the data folder, the first time that the game asks for it.
    void record_data_folder(const std::string& folder);
    void record_answer(SystemAnswer answer);
    /// `reason` is empty if the game has ended.
    void end(std::string reason);

    [[nodiscard]] bool active() const noexcept { return active_; }

private:
    /// Writes what is known of a phase only once it is over. Returns the reason, if the recording cannot go on.
    std::string close_phase();
    void record_devices();
    void flush();
    void release();

    App& app_;
    std::optional<RecordingWriter> writer_;
    bool active_ = false;
    bool has_data_files_ = false;
    /// Each is empty once its mark is written.
    std::array<std::optional<std::uint64_t>, camera_marks.size()> departures_at_start_;
    std::optional<StepDigest> digest_;

    // As last written.
    std::optional<DeviceStatus> devices_;
    std::array<Button::Step, control_count> controls_{};
    std::vector<Button::Step> actions_;
    MousePosition mouse_;
    TextComposition composition_;
    bool save_failed_ = false;
};

}  // namespace kitloft::detail
