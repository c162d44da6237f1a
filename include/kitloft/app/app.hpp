#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <kitloft/app/audio.hpp>
#include <kitloft/app/detail/extension.hpp>
#include <kitloft/app/digest.hpp>
#include <kitloft/app/input.hpp>
#include <kitloft/app/options.hpp>
#include <kitloft/app/screen.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/assets/assets.hpp>
#include <kitloft/draw/draw_list.hpp>
#include <kitloft/draw/renderer.hpp>

namespace kitloft {

/// A running game: a window, input, sound, assets with every format's loader, and a stack of screens, stepped at a
/// fixed rate and drawn between steps. Make, run and destroy it on the program's main thread.
/// SDL has one queue of events, so of several apps in a program only one should have a window.
class App {
public:
    [[nodiscard]] static Result<std::unique_ptr<App>> create(AppOptions options = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    [[nodiscard]] Assets& assets() const noexcept;
    [[nodiscard]] Audio& audio() const noexcept;
    [[nodiscard]] Input& input() const noexcept;
    [[nodiscard]] Renderer& renderer() const noexcept;
    [[nodiscard]] Screens& screens() const noexcept;
    [[nodiscard]] Window& window() const noexcept;

    /// The top screen's, good until that screen goes. If there is no screen, a plain one is made: a game with one
    /// world needs no other. A screen that has been pushed but has not yet started does not count.
    [[nodiscard]] World& world();
    [[nodiscard]] Schedule& schedule();

    /// As given, with what the command line and the setters below have changed.
    [[nodiscard]] const AppOptions& options() const noexcept;
    /// The value of one of `AppOptions::arguments`. Any other name stops the program.
    [[nodiscard]] std::optional<std::string_view> argument(std::string_view name) const;
    /// Whether a player can see the window. In a replay, whether one could when it was recorded.
    [[nodiscard]] bool has_display() const noexcept;

    /// Seed the game's randomness with this, and a replay has the same luck. See `AppOptions::seed`.
    [[nodiscard]] std::uint64_t seed() const noexcept;

    /// The player's own folder for this game's saves and settings, made if need be: UTF-8, ending in `/`.
    /// A recording keeps the files that it holds at the first call. A replay gets a temporary folder with those, so it
    /// reads what the game read and leaves the player's saves alone.
    [[nodiscard]] Result<std::string> data_folder();

    [[nodiscard]] bool recording() const noexcept;
    [[nodiscard]] bool replaying() const noexcept;
    /// Call it before the game does what a replay could not repeat. The game goes on, and the reason is logged.
    /// Does nothing unless `recording()`.
    void end_recording(std::string_view reason);

    /// What `--frames` and `--screenshot` do.
    void set_frames(std::uint64_t frames) noexcept;
    void set_screenshot(std::string file);
    void set_background(Color color) noexcept;
    /// A shader over the whole picture, under any fade; see `gl::make_effect`. `Effect{}` takes it off.
    void set_effect(Effect effect) noexcept;
    /// Game time for each second of real time: 0.5 is slow motion, and 0 runs no steps. Steps keep their length.
    void set_speed(double factor) noexcept;
    [[nodiscard]] double speed() const noexcept;

    /// The window as the game sees it now: its logical size, scale and bars.
    [[nodiscard]] Canvas canvas() const noexcept;

    /// Hooks last as long as the app, and run in the order added.
    /// This one runs in every fixed step, before the top screen, also during fades.
    void on_step(std::function<void()> hook);
    /// Runs in every frame, over all screens and under their fade. The list's view is the logical area.
    void on_draw(std::function<void(DrawList&)> hook);
    /// Sees each of SDL's events before the top screen does. Returning true takes it from all that come later; taking
    /// `SDL_QUIT` keeps the app open. A release always reaches `Input`, so that no key sticks.
    void on_event(std::function<bool(const SDL_Event&)> hook);
    /// Runs after every step of a recording or a replay, to add the game's own state. It must change nothing.
    /// The screens, the number of entities and the top screen's transforms are there already.
    void on_digest(std::function<void(Digest&)> hook);

    /// Runs frames until the app ends, and returns `result()`.
    Result<void> run();

    /// For a host that owns the loop: takes events, updates assets, runs the steps that are due, feeds the sound and
    /// draws. False once the app has ended, as it does with a replay. Calling this or `step` from inside either stops
    /// the program.
    bool frame();
    /// The same, with the time since the last frame given rather than measured.
    bool frame(double elapsed_seconds);
    /// Runs fixed steps with assets and sound but draws nothing: for tests. False once the app has ended.
    bool step(std::uint64_t count = 1);
    /// For a host that polls SDL itself.
    void handle_event(const SDL_Event& event);

    /// Draws the game as it stands, at the window's size in pixels. Not for use inside a step or a drawing hook.
    [[nodiscard]] Result<Image> screenshot();

    /// Ends the app after this step.
    void quit() noexcept;
    /// The same, with an error for `result`. The first one is kept.
    void fail(Error error);
    /// The error of `fail`, of a screen's `start`, of a replay that drifted, or of saving the screenshot.
    Result<void> result() const;

    /// How many have ended.
    [[nodiscard]] std::uint64_t frames() const noexcept;
    [[nodiscard]] std::uint64_t steps() const noexcept;

private:
    friend detail::Extension* detail::extension_of(App& app) noexcept;

    App();
    struct State;
    std::unique_ptr<State> state_;
};

/// All of a game's `main`: reads the command line, makes the app, calls `set_up` and runs it, then calls `finish` if
/// there is one. Prints `--help`, and errors to standard error. Returns the exit status: 0, or 2 after
/// `ErrorCode::bad_usage`, or 1 after any other error. To give up, `set_up` calls `App::fail`.
[[nodiscard]] int run_app(int argc, const char* const* argv, AppOptions options,
                          const std::function<void(App&)>& set_up, const std::function<void(App&)>& finish = {});

}  // namespace kitloft
