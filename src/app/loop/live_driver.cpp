#include "app/loop/live_driver.hpp"

#include <algorithm>
#include <cmath>

#include "app/replay/recorder.hpp"
#include "app/settings/settings_state.hpp"

namespace kitloft::detail {

void LiveDriver::receive(const SDL_Event& event, bool taken) {
    if (taken) return parts_.events.send_to_input(event, true);
    if (can_record(event)) {
        RecordedPhase phase{.kind = PhaseKind::event, .event = event};
        if (const int number = parts_.events.pad_of(event); number != 0) phase.pad = EventPad{number};
        recorder_.begin(phase);
    }
    parts_.events.dispatch(event);
}

void LiveDriver::run_frame(const FrameRequest& request) {
    update_assets();
    if (request.held_steps) {
        for (std::uint64_t due = *request.held_steps; due > 0 && !parts_.status.ended(); --due) step();
    } else {
        parts_.clock.advance(request.elapsed_seconds);
        while (parts_.clock.take_step()) {
            if (!parts_.status.ended()) step();
        }
    }
    update_sound(request.elapsed_seconds);
    parts_.events.send_rumble();
    parts_.extension.run_frame();
    draw(request.interpolate && !request.held_steps ? parts_.clock.fraction() : 1);
}

void LiveDriver::run_steps(std::uint64_t count) {
    for (; count > 0 && !parts_.status.ended(); --count) {
        update_assets();
        step();
        update_sound(parts_.clock.step_seconds());
        parts_.events.send_rumble();
    }
}

void LiveDriver::finish() {
    recorder_.end({});
}

void LiveDriver::update_assets() {
    recorder_.begin({.kind = PhaseKind::update});
    parts_.simulation.update_assets();
}

void LiveDriver::step() {
    recorder_.begin({.kind = PhaseKind::step});
    if (!parts_.simulation.change_screens()) return;
    parts_.simulation.take_live_input();
    recorder_.record_input();
    Screen* const stepped = parts_.simulation.step();
    if (recorder_.active()) recorder_.record_digest(parts_.simulation.digest());
    parts_.extension.stepped(stepped);
}

void LiveDriver::update_sound(double elapsed_seconds) {
    constexpr double longest_seconds = 1000;
    const auto microseconds = static_cast<std::uint32_t>(std::lround(std::min(elapsed_seconds, longest_seconds) * 1e6));
    recorder_.begin({.kind = PhaseKind::sound, .microseconds = microseconds});
    parts_.audio.update(elapsed_seconds);
    recorder_.record_finished_voices();
    SettingsState::of(*settings_).update(elapsed_seconds);
    recorder_.record_save_failure();
}

void LiveDriver::draw(float fraction) {
    recorder_.begin({.kind = PhaseKind::draw, .fraction = fraction});
    parts_.compositor.set_fraction(fraction);
    parts_.compositor.compose();
    parts_.compositor.render(parts_.window.pixel_size());
    parts_.status.count_frame(parts_.options.frames);
}

}  // namespace kitloft::detail
