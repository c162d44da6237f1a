#pragma once

#include <kitloft/app/app.hpp>

#include "app/replay/recording.hpp"

namespace kitloft::detail {

/// Writes down all that comes into an app from outside. Once it has ended, its calls do nothing.
/// What leads into the game's code is flushed first, so a recording reaches as far as a crash.
class Recorder {
public:
    /// Opens `AppOptions::record`. Call `start` next.
    explicit Recorder(App& app) : app_(app), writer_(app.options().record) {}

    Result<void> start();
    /// Ends the last beat and begins this one.
    void begin(const Beat& beat);
    /// What `Input` answers in the step that has begun.
    void note_input();
    void note_digest(StepDigest digest) { digest_ = digest; }
    /// Ends the voices that have run out.
    void note_voices();
    /// Keeps what is in the data folder, the first time that the game asks for it.
    void note_data_folder(const std::string& folder);
    /// `reason` is empty if the game has ended.
    void end(std::string reason);

    [[nodiscard]] bool active() const noexcept { return active_; }

private:
    /// Writes what is known of a beat only once it is over. Returns the reason, if the recording cannot go on.
    std::string close_beat();
    void note_surroundings();
    void flush();
    void release();

    App& app_;
    RecordingWriter writer_;
    bool active_ = false;
    bool has_data_files_ = false;
    std::optional<StepDigest> digest_;

    // As last written.
    std::optional<Surroundings> surroundings_;
    std::array<Button::Step, control_count> controls_{};
    std::vector<Button::Step> actions_;
    MousePlace mouse_;
};

}  // namespace kitloft::detail
