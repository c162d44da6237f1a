#include "app/replay/player.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

#include "app/audio/audio_access.hpp"
#include "app/settings/settings_state.hpp"
#include "app/window/window_state.hpp"
#include "core/files.hpp"

namespace kitloft::detail {

Result<std::unique_ptr<Player>> Player::open(AppOptions& options) {
    const Result<std::string> bytes = read_whole_file(options.replay, options.assets.file_limit_bytes);
    if (!bytes) return bytes.error();
    Result<RecordingReader> recording = RecordingReader::parse(*bytes, options.replay);
    if (!recording) return recording.error();
    std::unique_ptr<Player> player{new Player{std::move(*recording)}};

    const RecordedOptions& recorded = player->phase_.recorded;
    if (recorded.steps_per_second != options.steps_per_second) {
        return Error{.message = options.replay + ": it was recorded at " + std::to_string(recorded.steps_per_second) +
                                " steps a second, and this game runs " + std::to_string(options.steps_per_second) +
                                ". Replay it with the build that made it.",
                     .code = ErrorCode::unsupported,
                     .file = options.replay};
    }
    if (recorded.title != options.title) {
        options.log.write(LogLevel::warning, options.replay + ": it was recorded by \"" + recorded.title +
                                                 "\", and this is \"" + options.title + "\".");
    }
    options.seed = recorded.seed;
    options.repeatable = recorded.repeatable;
    if (options.frames == 0) options.frames = recorded.frames;
    for (const auto& [name, value] : recorded.arguments) {
        const auto argument = std::ranges::find(options.arguments, name, &Argument::name);
        if (argument != options.arguments.end() && !argument->given) argument->value = value;
    }
    options.assets.hot_reload = false;
    for (std::size_t mark = 0; mark < camera_marks.size(); ++mark) {
        if (!player->recording_.has_camera_mark(mark)) player->plain_cameras_[mark].emplace(camera_changes[mark]);
    }
    return player;
}

void Player::start(App& app) {
    app_ = &app;
    AudioAccess::keep_finished_voices(app.audio(), true);
    apply_phase();
}

void Player::stop() {
    if (app_ != nullptr) AssetTape::stop(app_->assets());
}

const RecordedPhase& Player::begin() {
    phase_ = recording_.take();
    if (phase_.kind == PhaseKind::step) ++steps_begun_;
    apply_phase();
    return phase_;
}

void Player::apply_phase() {
    AssetTape::cue(app_->assets(), std::move(phase_.moves));
    // The asset events of the phase in which a game crashed were never written.
    if (recording_.truncated() && next_kind() == PhaseKind::end) AssetTape::stop(app_->assets());

    WindowState& window = WindowState::of(app_->window());
    if (phase_.devices && phase_.devices->window.pixel_size != devices_.window.pixel_size) {
        // The picture is laid out in the recording's pixels.
        constexpr glm::dvec2 largest{16384};
        const WindowStatus real = window.backend().status();
        const glm::dvec2 density = glm::dvec2{glm::max(real.pixel_size, 1)} / glm::dvec2{glm::max(real.size, 1)};
        app_->window().set_size(glm::min(glm::dvec2{phase_.devices->window.pixel_size} / density, largest));
    }
    devices_ = phase_.devices.value_or(devices_);
    window.pin(devices_.window);
    InputState::of(app_->input()).pads = devices_.pads;
    if (phase_.save_failed) SettingsState::of(*app_).store.save_failed = *phase_.save_failed;
}

void Player::give_input() {
    InputState& input = InputState::of(app_->input());
    for (const ControlChange& change : phase_.controls) controls_[change.index] = change.to;
    for (const ActionChange& change : phase_.actions) actions_[change.name] = change.to;
    mouse_ = phase_.mouse.value_or(mouse_);
    if (phase_.composition) composition_ = *phase_.composition;

    input.pending = phase_.deltas.value_or(InputState::Deltas{});
    input.next_step();
    for (std::size_t index = 0; index < control_count; ++index) input.buttons[index].override_step(controls_[index]);
    for (Action& action : input.actions) action.button.override_step(actions_[action.name]);
    input.mouse.window = mouse_.window;
    input.mouse.logical = mouse_.logical;
    input.touches = phase_.touches;
    input.composition = composition_;
    input.editing = phase_.editing.value_or(InputState::Editing{});
}

void Player::check_digest(StepDigest digest) {
    check_assets();
    if (!phase_.digest) return;
    if (digest.world != phase_.digest->world) {
        report_desync(steps_begun_, "the screens, entities, relations or transforms are not the same");
    } else if (digest.game != phase_.digest->game) {
        report_desync(steps_begun_, "what the game adds to the digest is not the same");
    }
}

void Player::check_assets() {
    const std::string different = AssetTape::mismatches(app_->assets()).different;
    if (!different.empty()) report_desync(steps_begun_ + (phase_.kind == PhaseKind::step ? 0 : 1), different);
}

void Player::check_end() {
    if (steps_begun_ < recording_.steps()) {
        return report_desync(steps_begun_ + 1, "the game has ended, where the recording goes on to step " +
                                                   std::to_string(recording_.steps()));
    }
    const AppOptions& options = app_->options();
    const std::string reason = next_kind() == PhaseKind::end ? recording_.take().reason : "";
    if (recording_.truncated()) {
        options.log.write(LogLevel::warning, options.replay + ": the recording is cut short in step " +
                                                 std::to_string(steps_begun_) + ", as after a crash or a kill.");
    } else if (!reason.empty()) {
        options.log.write(LogLevel::warning, options.replay + ": the recording ended before the game: " + reason + ".");
    }
}

void Player::report_desync(std::uint64_t step, const std::string& how) {
    const std::string& file = app_->options().replay;
    std::string message =
        file + ": step " + std::to_string(step) + " is the first that differs from the recording: " + how;
    message += how.ends_with('.') ? "\n" : ".\n";
    const std::string skipped = AssetTape::mismatches(app_->assets()).skipped;
    if (!skipped.empty()) message += "Before that, " + skipped + ".\n";
    message += "Use the same build and assets, and take randomness only from App::seed and time only from Time.";
    app_->fail({.message = std::move(message), .code = ErrorCode::drift, .file = file});
}

}  // namespace kitloft::detail
