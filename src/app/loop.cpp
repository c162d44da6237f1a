#include <algorithm>
#include <thread>

#include <glm/common.hpp>

#include <kitloft/formats/png.hpp>
#include <kitloft/scene/camera.hpp>

#include "app/app_state.hpp"

namespace kitloft {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Marks the app as running the game's code, which must not run the app in turn.
class Busy {
public:
    Busy(bool& flag, std::string_view call) noexcept : flag_(flag) {
        if (flag) detail::stop({"App::", call, " was called from inside a frame or step.\nCall it between them."});
        flag = true;
    }
    ~Busy() { flag_ = false; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

private:
    bool& flag_;
};

/// Calls `visit` on the hooks that there are now, until it returns true.
template <class Hooks, class Visit>
bool any_hook(const Hooks& hooks, Visit visit) {
    for (std::size_t index = 0, count = hooks.size(); index < count; ++index) {
        if (visit(hooks[index])) return true;
    }
    return false;
}

}  // namespace

bool App::State::frame(double elapsed_seconds, bool interpolate) {
    const Busy guard{busy, "frame"};
    if (!goes_on(false)) return false;
    system().make_current();
    poll_events();
    update_assets();

    const double elapsed = elapsed_seconds > 0 ? elapsed_seconds : 0;
    const double counted = std::min(elapsed, std::max(step_seconds(), options.longest_frame_seconds));
    for (auto due = clock.advance(counted * speed * options.steps_per_second); due > 0 && !ended; --due) step();
    fraction = interpolate ? clock.fraction() : 1;
    audio.update(elapsed);
    system().set_typing(input.typing());

    record();
    render();
    ++frames;
    if (options.frames != 0 && frames >= options.frames) ended = true;
    return goes_on(true);
}

void App::State::poll_events() {
    if (window->native() == nullptr) return;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) app.handle_event(event);
}

void App::State::update_assets() {
    assets.update();
    if (options.repeatable) assets.wait();
}

void App::State::step() {
    stack.advance(static_cast<float>(step_seconds()));
    if (!result) return;
    detail::InputState::of(input).next_step();
    place_mouse();
    any_hook(step_hooks, [](const auto& hook) { return hook(), false; });
    stack.step();
    if (options.repeatable) assets.wait();
    ++steps;
}

void App::State::place_mouse() {
    detail::InputState& state = detail::InputState::of(input);
    const Canvas canvas = app.canvas();
    const Affine to_pixels = canvas.view().transform;
    Mouse& mouse = state.mouse;
    mouse.window = state.simulated_mouse ? to_pixels * *state.simulated_mouse : state.mouse_pixels;
    mouse.logical = state.simulated_mouse.value_or(to_pixels.inverse() * mouse.window);
    mouse.world = mouse.logical;
    if (const Screen* screen = stack.top()) {
        // At the end of the last step, not where the last frame drew it, so that frame times cannot change a step.
        World& world = screen->world();
        mouse.world = camera_view(world, main_camera(world), canvas).transform.inverse() * mouse.window;
    }
}

void App::State::record() {
    const Canvas canvas = app.canvas();
    list.reset();
    list.clear({0, 0, 0, 255});
    const bool has_effect = effect && !canvas.area().empty();
    if (!has_effect) {
        under_effect = {};
    } else {
        if (under_effect.size() != canvas.pixels) under_effect = RenderTarget{canvas.pixels};
        list.push_target(under_effect);
    }
    list.set_view(canvas.view());
    list.clear(options.background);
    stack.draw(list, canvas, fraction);
    any_hook(draw_hooks, [&](const auto& hook) {
        list.set_view(canvas.view());
        return hook(list), false;
    });
    if (has_effect) {
        list.pop_target();
        list.set_effect(effect);
        list.image_in(under_effect, canvas.area(), {.source = canvas.area()});
    }
    list.set_effect({});
    stack.draw_fade(list, canvas, fraction);
}

void App::State::render() {
    // A screen's first frame is whole, however many images it brings.
    const bool whole = stack.take_started() || options.repeatable;
    if (whole) renderer.set_upload_allowance(RendererOptions::unlimited);
    const Result<void> drawn = renderer.render(list, window->pixel_size());
    if (whole) renderer.set_upload_allowance(options.renderer.upload_allowance);
    if (!drawn && drawn.error().message != last_render_error) {
        last_render_error = drawn.error().message;
        options.log.write(LogLevel::error, last_render_error);
    }
    system().present();
}

bool App::State::goes_on(bool recorded) {
    if (ended && !std::exchange(concluded, true) && result && !options.screenshot.empty()) {
        if (!recorded) record();
        const Result<Image> picture = app.renderer().capture(list, window->pixel_size());
        result = picture ? save_png(*picture, options.screenshot) : picture.error();
    }
    list.reset();  // It would hold assets until the next frame.
    return !ended;
}

Result<void> App::run() {
    if (options().display == Display::window && !has_display() && options().frames == 0 && !state_->ended) {
        options().log.write(LogLevel::warning,
                            "There is no display, so the game runs unseen until it is interrupted. "
                            "For a picture, try: --frames 60 --screenshot picture.png");
    }
    for (auto began = Clock::now(); frame(); began = Clock::now()) {
        if (options().repeatable && !has_display()) continue;
        std::this_thread::sleep_for(Seconds{state_->system().shortest_frame_seconds()} - (Clock::now() - began));
    }
    return result();
}

bool App::frame() {
    const Clock::time_point now = Clock::now();
    const std::optional<Clock::time_point> before = std::exchange(state_->last_frame_at, now);
    if (options().repeatable || !before) return state_->frame(state_->step_seconds(), !options().repeatable);
    return frame(Seconds{now - *before}.count());
}

bool App::frame(double elapsed_seconds) {
    return state_->frame(elapsed_seconds, true);
}

bool App::step(std::uint64_t count) {
    State& state = *state_;
    const Busy guard{state.busy, "step"};
    state.system().make_current();
    for (; count > 0 && !state.ended; --count) {
        state.update_assets();
        state.step();
        state.audio.update(state.step_seconds());
    }
    state.fraction = 1;
    return state.goes_on(false);
}

void App::handle_event(const SDL_Event& event) {
    State& state = *state_;
    const bool taken =
        any_hook(state.event_hooks, [&](const auto& hook) { return hook(event); }) || state.stack.send(event);
    if (!taken && event.type == SDL_QUIT) quit();
    if (!taken && event.type == SDL_KEYDOWN && event.key.repeat == 0 && !input().capturing() &&
        options().window.fullscreen_key == static_cast<Key>(event.key.keysym.scancode)) {
        window().set_fullscreen(!window().fullscreen());
    }
    const glm::vec2 points = glm::max(window().size(), 1);
    state.devices.handle(event, taken, glm::vec2{window().pixel_size()} / points);
}

Result<Image> App::screenshot() {
    const Busy guard{state_->busy, "screenshot"};
    state_->record();
    Result<Image> picture = renderer().capture(state_->list, window().pixel_size());
    state_->list.reset();
    return picture;
}

}  // namespace kitloft
