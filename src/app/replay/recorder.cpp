#include "app/replay/recorder.hpp"

#include <algorithm>
#include <utility>

#include "app/audio/audio_access.hpp"
#include "app/settings/settings_state.hpp"
#include "app/window/window_state.hpp"
#include "scene/cameras.hpp"

namespace kitloft::detail {

Result<void> Recorder::start() {
    const AppOptions& options = app_.options();
    writer_.emplace(options.record);
    RecordedOptions recorded{options.title,      app_.seed(),    options.steps_per_second,
                             options.repeatable, options.frames, {}};
    for (const Argument& argument : options.arguments) {
        if (argument.value) recorded.arguments.push_back({argument.name, *argument.value});
    }
    writer_->begin({.kind = PhaseKind::start, .recorded = std::move(recorded)});
    for (std::size_t mark = 0; mark < camera_marks.size(); ++mark)
        departures_at_start_[mark] = PlainCameras::departures(camera_changes[mark]);
    record_devices();
    if (options.settings) writer_->add({.settings = SettingsState::of(app_).to_record()});
    if (Result<void> flushed = writer_->flush(); !flushed) return flushed;
    active_ = true;
    record_save_failure();
    AssetTape::record(app_.assets());
    AudioAccess::keep_finished_voices(app_.audio(), true);
    return {};
}

std::string Recorder::close_phase() {
    RecordedPhase details{.digest = std::exchange(digest_, {}), .moves = AssetTape::take(app_.assets())};
    std::string reason;
    const auto change = std::ranges::find(details.moves, TapeEvent::Kind::changed, &TapeEvent::kind);
    if (change != details.moves.end()) {
        reason = change->path + " has changed and is reloaded";
        details.moves.erase(change, details.moves.end());
        details.digest.reset();  // The step may have seen the new file.
    }
    for (std::size_t mark = 0; mark < camera_marks.size(); ++mark) {
        std::optional<std::uint64_t>& at_start = departures_at_start_[mark];
        if (!at_start || *at_start == PlainCameras::departures(camera_changes[mark])) continue;
        details.actions.push_back({std::string{camera_marks[mark]}, {}});
        at_start.reset();
    }
    writer_->add(details);
    return reason;
}

void Recorder::begin(const RecordedPhase& phase) {
    if (!active_) return;
    if (std::string reason = close_phase(); !reason.empty()) return end(std::move(reason));
    writer_->begin(phase);
    writer_->add(phase);
    record_devices();
    // Before its input is known, a step runs the game's code only to change screens.
    const bool changes_screens = phase.kind == PhaseKind::step && app_.screens().changing();
    if (changes_screens || phase.kind == PhaseKind::event || phase.kind == PhaseKind::draw) flush();
}

void Recorder::record_devices() {
    WindowState& window = WindowState::of(app_.window());
    const DeviceStatus now{window.backend().status(),
                           static_cast<std::uint32_t>(InputState::of(app_.input()).pads.to_ulong())};
    window.pin(now.window);
    if (std::exchange(devices_, now) != now) writer_->add({.devices = now});
}

void Recorder::record_input() {
    if (!active_) return;
    const InputState& input = InputState::of(app_.input());
    RecordedPhase details{.touches = input.touches};
    for (std::size_t index = 0; index < control_count; ++index) {
        const Button::Step& now = input.buttons[index].step();
        if (std::exchange(controls_[index], now) != now) details.controls.push_back({index, now});
    }
    actions_.resize(input.actions.size());
    for (std::size_t index = 0; index < actions_.size(); ++index) {
        const Button::Step& now = input.actions[index].button.step();
        if (std::exchange(actions_[index], now) != now) details.actions.push_back({input.actions[index].name, now});
    }
    const MousePosition mouse{input.mouse.window, input.mouse.logical};
    if (std::exchange(mouse_, mouse) != mouse) details.mouse = mouse;
    if (input.current != InputState::Deltas{}) details.deltas = input.current;
    if (input.composition != composition_) details.composition = composition_ = input.composition;
    if (input.editing != InputState::Editing{}) details.editing = input.editing;
    writer_->add(details);
    flush();
}

void Recorder::record_finished_voices() {
    if (!active_) return;
    const RecordedPhase details{.ended_voices = AudioAccess::finished_voices(app_.audio())};
    for (const Voice voice : details.ended_voices) app_.audio().stop(voice);
    writer_->add(details);
}

void Recorder::record_save_failure() {
    const bool failed = app_.settings().save_failed();
    if (active_ && std::exchange(save_failed_, failed) != failed) writer_->add({.save_failed = failed});
}

void Recorder::record_data_folder(const std::string& folder) {
    if (!active_ || std::exchange(has_data_files_, true)) return;
    writer_->add({.files = read_data_files(folder, app_.options().log)});
    // A system may be calling from a worker, where the recording cannot end: a failure shows again at the next flush.
    (void)writer_->flush();
}

void Recorder::record_answer(SystemAnswer answer) {
    if (!active_) return;
    writer_->add({.answers = {std::move(answer)}});
    flush();
}

void Recorder::end(std::string reason) {
    if (!active_) return;
    if (std::string earlier = close_phase(); !earlier.empty()) reason = std::move(earlier);
    if (!reason.empty()) {
        app_.options().log.write(LogLevel::warning, app_.options().record + ": the recording ends after " +
                                                        std::to_string(app_.steps()) + " steps: " + reason + ".");
    }
    writer_->begin({.kind = PhaseKind::end, .reason = std::move(reason)});
    flush();
    release();
}

void Recorder::flush() {
    const Result<void> flushed = writer_->flush();
    if (flushed) return;
    app_.options().log.write(LogLevel::error, flushed.error().message + ". The game goes on without it.");
    release();
}

void Recorder::release() {
    active_ = false;
    AssetTape::stop(app_.assets());
    AudioAccess::keep_finished_voices(app_.audio(), false);
    WindowState::of(app_.window()).unpin();
}

}  // namespace kitloft::detail
