#pragma once

#include <chrono>
#include <deque>

#include <kitloft/app/app.hpp>

#include "app/devices.hpp"
#include "app/screen_stack.hpp"
#include "app/step_clock.hpp"
#include "app/window_state.hpp"

namespace kitloft {

/// Members go in reverse order: screens before the assets that they hold, and those before the OpenGL context.
struct App::State {
    State(App& owner, AppOptions given, std::unique_ptr<Window> opened, Renderer made, Audio started);

    bool frame(double elapsed_seconds, bool interpolate);
    void poll_events();
    void update_assets();
    void step();
    void place_mouse();
    void record();
    void render();
    /// Saves the screenshot, once, if the app has ended. False if it has.
    bool goes_on(bool recorded);

    [[nodiscard]] double step_seconds() const noexcept { return 1.0 / options.steps_per_second; }
    [[nodiscard]] detail::WindowState& system() const noexcept { return detail::WindowState::of(*window); }

    App& app;
    AppOptions options;
    std::unique_ptr<Window> window;
    Renderer renderer;
    Assets assets;
    Audio audio;
    Input input;
    detail::Devices devices;
    DrawList list;
    Effect effect;
    RenderTarget under_effect;
    // A hook may add another while it runs, which must not move it.
    std::deque<std::function<void()>> step_hooks;
    std::deque<std::function<void(DrawList&)>> draw_hooks;
    std::deque<std::function<bool(const SDL_Event&)>> event_hooks;
    detail::ScreenStack stack;

    detail::StepClock clock;
    std::optional<std::chrono::steady_clock::time_point> last_frame_at;
    double speed = 1;
    float fraction = 1;
    std::uint64_t frames = 0;
    std::uint64_t steps = 0;
    bool busy = false;
    bool ended = false;
    bool concluded = false;
    Result<void> result;
    std::string last_render_error;
};

}  // namespace kitloft
