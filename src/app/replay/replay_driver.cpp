#include "app/replay/replay_driver.hpp"

#include "app/window/window_state.hpp"

namespace kitloft::detail {

void ReplayDriver::receive(const SDL_Event& event, bool taken) {
    if (!taken && event.type == SDL_QUIT) parts_.status.interrupt();
}

void ReplayDriver::run_frame(const FrameRequest& request) {
    const std::uint64_t frames_before = parts_.status.frames();
    if (!request.held_steps) {
        catch_up(request.elapsed_seconds);
    } else if (*request.held_steps > 0) {
        run_steps(*request.held_steps);
    }
    // The window needs a picture even if the recording had none to draw.
    if (parts_.status.frames() == frames_before && parts_.compositor.renders()) {
        parts_.extension.run_frame();
        draw();
    }
}

void ReplayDriver::run_steps(std::uint64_t count) {
    const std::uint64_t steps_before = parts_.status.steps();
    const auto frame_continues = [&] {
        return player_.next_kind() == PhaseKind::sound || player_.next_kind() == PhaseKind::draw;
    };
    while (has_phase() && (parts_.status.steps() - steps_before < count || frame_continues())) play_phase();
    lag_seconds_ = 0;
    if (!has_phase()) parts_.status.quit();
}

void ReplayDriver::finish() {
    if (!parts_.status.interrupted() && !parts_.status.failed()) player_.check_end();
}

void ReplayDriver::catch_up(double elapsed_seconds) {
    const bool shown = WindowState::of(parts_.window).shown();
    lag_seconds_ = shown ? lag_seconds_ + parts_.clock.capped(elapsed_seconds) : 0;
    while (has_phase()) {
        const PhaseKind kind = play_phase();
        // A recording made by `App::step` has sound but no drawing.
        const bool frame_ended =
            kind == PhaseKind::draw || (kind == PhaseKind::sound && player_.next_kind() != PhaseKind::draw);
        if (frame_ended && (parts_.status.ended() || lag_seconds_ <= 0)) break;
    }
    if (!has_phase()) parts_.status.quit();
}

bool ReplayDriver::has_phase() const noexcept {
    const RunStatus& status = parts_.status;
    const PhaseKind next = player_.next_kind();
    if (next == PhaseKind::end || status.failed() || status.interrupted()) return false;
    // A frame in which the game ends still updates the sound and draws.
    return !status.ended() || next != PhaseKind::step;
}

PhaseKind ReplayDriver::play_phase() {
    if (player_.next_kind() == PhaseKind::draw) parts_.extension.run_frame();
    const RecordedPhase& phase = player_.begin();
    if (phase.kind == PhaseKind::event) parts_.events.send_to_game(phase.event, phase.pad ? phase.pad->number : 0);
    if (phase.kind == PhaseKind::update) parts_.simulation.update_assets();
    if (phase.kind == PhaseKind::step) step();
    if (phase.kind == PhaseKind::sound) {
        const double seconds = phase.microseconds / 1e6;
        parts_.audio.update(seconds);
        for (const Voice voice : phase.ended_voices) parts_.audio.stop(voice);
        lag_seconds_ -= parts_.clock.capped(seconds);
    }
    if (phase.kind == PhaseKind::draw) {
        parts_.compositor.set_fraction(phase.fraction);
        draw();
        parts_.status.count_frame(parts_.options.frames);
    }
    player_.check_assets();
    return phase.kind;
}

void ReplayDriver::step() {
    if (!parts_.simulation.change_screens()) return;
    player_.give_input();
    Screen* const stepped = parts_.simulation.step();
    player_.check_digest(parts_.simulation.digest());
    parts_.extension.stepped(stepped);
}

void ReplayDriver::draw() {
    parts_.compositor.compose();
    // The game is told the recorded size, but the real window may not have been able to take it.
    parts_.compositor.render(WindowState::of(parts_.window).backend().status().pixel_size);
}

}  // namespace kitloft::detail
