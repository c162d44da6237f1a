#pragma once

// What a recording holds, and its file. docs/replay.md has the format.

#include <array>
#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SDL_events.h>

#include <kitloft/app/audio.hpp>
#include <kitloft/assets/detail/tape.hpp>

#include "app/data_folder.hpp"
#include "app/input/input_state.hpp"
#include "app/loop/step_digest.hpp"
#include "app/settings/recorded_settings.hpp"
#include "app/window/window_backend.hpp"

namespace kitloft::detail {

/// The options that shape a run.
struct RecordedOptions {
    struct GivenArgument {
        std::string name;
        std::string value;
    };

    std::string title;
    std::uint64_t seed = 0;
    int steps_per_second = 0;
    bool repeatable = false;
    std::uint64_t frames = 0;
    std::vector<GivenArgument> arguments;
};

/// The window and the gamepads, as a game can see them.
struct DeviceStatus {
    WindowStatus window;
    std::uint32_t pads = 0;  ///< A bit for each number that is plugged in.

    friend bool operator==(const DeviceStatus&, const DeviceStatus&) = default;
};

struct ControlChange {
    std::size_t index = 0;  ///< As `control_index` gives.
    Button::Step to;
};

struct ActionChange {
    std::string name;
    Button::Step to;
};

/// Names of `ActionChange`s that are no action's, by `CameraChange`. A recording without one needs `PlainCameras`.
inline constexpr std::array camera_marks{std::string_view{"\0cam", 4}, std::string_view{"\0far", 4}};

struct MousePosition {
    glm::vec2 window{};
    glm::vec2 logical{};

    friend bool operator==(const MousePosition&, const MousePosition&) = default;
};

/// The pad that an event is about. SDL's event has only an id, which means nothing in another run.
struct EventPad {
    int number = 0;
};

/// What the player's system said when the game first asked it something.
struct SystemAnswer {
    std::string question{};
    std::string text{};  ///< The answer, or the error's message.
    std::optional<ErrorCode> failure{};
};

/// The values are stored in files.
enum class PhaseKind : std::uint8_t { start = 1, event = 2, update = 3, step = 4, sound = 5, draw = 6, end = 7 };

/// One phase of the loop, with all that came from outside the game until the next phase began.
struct RecordedPhase {
    PhaseKind kind = PhaseKind::end;
    RecordedOptions recorded{};      ///< For `start`.
    SDL_Event event{};               ///< For `event`.
    std::uint32_t microseconds = 0;  ///< For `sound`: the time that the frame took.
    float fraction = 1;              ///< For `draw`.
    std::string reason{};            ///< For `end`: empty if the game ended.

    std::optional<DeviceStatus> devices{};
    std::vector<ControlChange> controls{};
    std::vector<ActionChange> actions{};
    std::optional<MousePosition> mouse{};
    std::optional<InputState::Deltas> deltas{};
    std::optional<StepDigest> digest{};
    std::vector<TapeEvent> moves{};
    std::vector<Voice> ended_voices{};
    std::vector<DataFile> files{};
    std::vector<Touch> touches{};
    std::optional<TextComposition> composition{};
    std::optional<InputState::Editing> editing{};
    std::vector<SystemAnswer> answers{};
    std::optional<RecordedSettings> settings{};
    std::optional<bool> save_failed{};
    std::optional<EventPad> pad{};
};

/// Whether events of this type are recorded. Those that hold pointers are not.
[[nodiscard]] bool can_record(const SDL_Event& event) noexcept;

/// Writes a recording as it happens, so that what was flushed outlasts a crash.
class RecordingWriter {
public:
    /// `path` is UTF-8. A failure to open shows at the first flush.
    explicit RecordingWriter(std::string path);

    /// Begins a phase with its kind and that kind's own field.
    void begin(const RecordedPhase& phase);
    /// Adds all the other fields to the phase that was begun last.
    void add(const RecordedPhase& details);
    /// Writes all that is pending to the operating system, as one chunk.
    Result<void> flush();

private:
    std::string path_;
    std::ofstream file_;
    std::string pending_;
    std::uint32_t checksum_;
};

/// A recording whose every byte has been checked, to be read phase by phase.
class RecordingReader {
public:
    /// `name` is for messages.
    [[nodiscard]] static Result<RecordingReader> parse(std::string_view bytes, const std::string& name);

    /// The kind of the phase that `take` will return: `end` if none is left.
    [[nodiscard]] PhaseKind next_kind() const noexcept;
    [[nodiscard]] RecordedPhase take();

    [[nodiscard]] std::uint64_t steps() const noexcept { return steps_; }
    /// Whether it stops with no `end`, as after a crash.
    [[nodiscard]] bool truncated() const noexcept { return truncated_; }
    [[nodiscard]] bool has_camera_mark(std::size_t mark) const noexcept { return has_camera_marks_[mark]; }
    [[nodiscard]] const std::vector<DataFile>& files() const noexcept { return files_; }
    /// Null if the game never asked.
    [[nodiscard]] const SystemAnswer* find_answer(const std::string& question) const;

private:
    std::string entries_;
    std::size_t at_ = 0;
    std::uint64_t steps_ = 0;
    bool truncated_ = true;
    std::array<bool, camera_marks.size()> has_camera_marks_{};
    std::vector<DataFile> files_;
    std::map<std::string, SystemAnswer> answers_;
};

/// Whether these are the first bytes of a recording.
[[nodiscard]] bool is_recording(std::string_view bytes) noexcept;

}  // namespace kitloft::detail
