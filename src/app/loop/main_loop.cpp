#include "app/loop/main_loop.hpp"

#include <filesystem>
#include <utility>

#include <SDL_events.h>
#include <glm/common.hpp>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/formats/png.hpp>

#include "app/input/composition_events.hpp"
#include "app/input/input_state.hpp"
#include "app/window/window_state.hpp"
#include "core/files.hpp"

namespace kitloft::detail {
namespace {

using Seconds = std::chrono::duration<double>;

/// Also true of a file that has yet to be written.
bool names_same_file(std::string_view a, std::string_view b) {
    if (a.empty() || b.empty()) return false;
    std::error_code problem;
    if (std::filesystem::equivalent(path_from_utf8(a), path_from_utf8(b), problem)) return true;
    const auto resolve = [&problem](std::string_view path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path_from_utf8(path), problem), problem);
    };
    return resolve(a) == resolve(b) && !problem;
}

}  // namespace

Result<void> check_screenshot_file(const AppOptions& options) {
    if (!names_same_file(options.screenshot, options.record.empty() ? options.replay : options.record)) return {};
    return Error{"The screenshot would replace the recording. Give --screenshot another file.", ErrorCode::bad_usage};
}

bool MainLoop::is_paced() const noexcept {
    return WindowState::of(parts_.window).shown() || !(parts_.options.repeatable || driver_->replays());
}

double MainLoop::shortest_frame_seconds() const noexcept {
    return WindowState::of(parts_.window).shortest_frame_seconds();
}

void MainLoop::prepare_to_run() {
    if (WindowState::of(parts_.window).shown()) return;
    const AppOptions& options = parts_.options;
    if (driver_->replays()) {
        if (options.screenshot.empty()) parts_.compositor.disable_rendering();
    } else if (options.display == Display::window && options.frames == 0 && !parts_.status.ended()) {
        options.log.write(LogLevel::warning,
                          "There is no display, so the game runs unseen until it is interrupted. "
                          "For a picture, try: --frames 60 --screenshot picture.png");
    }
}

bool MainLoop::frame() {
    const Clock::time_point now = Clock::now();
    const std::optional<Clock::time_point> before = std::exchange(last_frame_at_, now);
    const bool repeatable = parts_.options.repeatable;
    if ((repeatable && !driver_->replays()) || !before) return run_frame(parts_.clock.step_seconds(), !repeatable);
    return frame(Seconds{now - *before}.count());
}

bool MainLoop::run_frame(double elapsed_seconds, bool interpolate) {
    const ScopedFlag running = enter("frame");
    if (!still_running(false)) return false;
    WindowBackend& window = WindowState::of(parts_.window).backend();
    window.make_current();
    for (SDL_Event event; window.poll_event(event); free_composition(event)) receive(event);
    const double elapsed = elapsed_seconds > 0 ? elapsed_seconds : 0;
    driver_->run_frame({elapsed, interpolate, parts_.extension.begin_frame(elapsed)});
    parts_.compositor.present();
    update_text_input();
    // A replay may end in a step that comes after its last drawing.
    return still_running(!driver_->replays());
}

bool MainLoop::step(std::uint64_t count) {
    const ScopedFlag running = enter("step");
    WindowState::of(parts_.window).backend().make_current();
    if (count > 0 && !parts_.status.ended()) driver_->run_steps(count);
    parts_.compositor.set_fraction(1);
    return still_running(false);
}

void MainLoop::handle_event(const SDL_Event& event) {
    // An event that the game sends itself is not recorded, since the game will send it again in a replay.
    if (busy_ || parts_.events.in_game_code()) return parts_.events.dispatch(event);
    receive(event);
}

Result<Image> MainLoop::screenshot() {
    const ScopedFlag running = enter("screenshot");
    parts_.compositor.compose();
    Result<Image> picture = parts_.compositor.capture();
    parts_.compositor.release();
    return picture;
}

ScopedFlag MainLoop::enter(std::string_view call) noexcept {
    if (busy_) stop({"App::", call, " was called from inside a frame or step.\nCall it between them."});
    return ScopedFlag{busy_};
}

void MainLoop::receive(const SDL_Event& event) {
    driver_->receive(event, parts_.extension.takes(event));
}

void MainLoop::update_text_input() {
    WindowBackend& window = WindowState::of(parts_.window).backend();
    if (const Rect& caret = InputState::of(input_).caret; input_.typing() && caret != Rect{}) {
        const glm::vec2 density = glm::vec2{parts_.window.size()} / glm::vec2{glm::max(parts_.window.pixel_size(), 1)};
        const Affine to_points = Affine::scale(density) * canvas_of(parts_.window, parts_.options).view().transform;
        window.set_caret(to_points.bounds(caret));
    }
    window.set_text_input(input_.typing() || parts_.extension.typing());
}

bool MainLoop::still_running(bool composed) {
    if (parts_.status.ended() && !std::exchange(finished_, true)) {
        driver_->finish();
        if (!parts_.status.failed() && !parts_.options.screenshot.empty()) save_screenshot(composed);
    }
    parts_.compositor.release();
    return !parts_.status.ended();
}

void MainLoop::save_screenshot(bool composed) {
    // The game may have named the file since the app was made.
    if (const Result<void> safe = check_screenshot_file(parts_.options); !safe) return parts_.status.fail(safe.error());
    if (!composed) parts_.compositor.compose();
    const Result<Image> picture = parts_.compositor.capture();
    const Result<void> saved = picture ? save_png(*picture, parts_.options.screenshot) : picture.error();
    if (!saved) parts_.status.fail(saved.error());
}

}  // namespace kitloft::detail
