#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/app/app_event.hpp>
#include <kitloft/app/audio.hpp>
#include <kitloft/app/detail/extension.hpp>
#include <kitloft/app/digest.hpp>
#include <kitloft/app/input.hpp>
#include <kitloft/app/options.hpp>
#include <kitloft/app/screen.hpp>
#include <kitloft/app/settings.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/assets/assets.hpp>
#include <kitloft/draw/draw_list.hpp>
#include <kitloft/draw/renderer.hpp>

namespace kitloft {

namespace detail {
struct AppAccess;
}

/// A running game: a window, input, sound, assets with the loaders of `add_format_loaders`, and a stack of screens.
/// Its game loop has a fixed timestep, and drawing interpolates between the last two steps.
/// Create, run and destroy it on the program's main thread. SDL has one event queue for the whole process, so if a
/// program has several apps, only one should have a window.
class App {
public:
    /// Returns an error for invalid options, or if the window, a mount or a recording's file cannot be opened.
    [[nodiscard]] static Result<std::unique_ptr<App>> create(AppOptions options = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    [[nodiscard]] Assets& assets() const noexcept;
    [[nodiscard]] Audio& audio() const noexcept;
    [[nodiscard]] Input& input() const noexcept;
    [[nodiscard]] Renderer& renderer() const noexcept;
    [[nodiscard]] Screens& screens() const noexcept;
    [[nodiscard]] PlayerSettings& settings() const noexcept;
    [[nodiscard]] Window& window() const noexcept;

    /// Return the top screen's world and schedule, which are valid until that screen is destroyed. If the stack is
    /// empty, a plain `Screen` is created: a game with one world needs no other. A screen that has been pushed but has
    /// not yet started does not count.
    [[nodiscard]] World& world();
    [[nodiscard]] Schedule& schedule();

    /// The options in use: those given to `create`, as changed by it, by a replay and by the setters below.
    [[nodiscard]] const AppOptions& options() const noexcept;
    /// Returns the value of one of `AppOptions::arguments`, or nothing if it was not given and has no default.
    /// Any other name stops the program.
    [[nodiscard]] std::optional<std::string_view> argument(std::string_view name) const;
    /// Whether a player can see the window. In a replay, whether one could when it was recorded.
    [[nodiscard]] bool has_display() const noexcept;

    /// Seed the game's randomness with this, so that a replay gets the same numbers. See `AppOptions::seed`.
    [[nodiscard]] std::uint64_t seed() const noexcept;

    /// Returns the per-user folder for this game's saves and settings, and creates it if need be. The path is UTF-8 and
    /// ends in `/`. While recording, the first call stores the folder's files in the recording. A replay gets a
    /// temporary folder with those files, so it reads what the game read and leaves the player's saves alone.
    [[nodiscard]] Result<std::string> data_folder();

    /// The languages that the player reads, most wanted first, as BCP 47 tags for `match_language`. Empty if the system
    /// names none. It stays the same for the run, and a replay gets the recorded list. Call it on the app's thread.
    [[nodiscard]] std::vector<std::string> preferred_languages();
    /// `SystemFonts::find` for the app's assets. In a replay it succeeds or fails as it did when recorded, and the font
    /// is this system's, or blank if it has none. Call it on the app's thread.
    [[nodiscard]] Result<FallbackFont> system_font(std::string_view language);

    [[nodiscard]] bool recording() const noexcept;
    [[nodiscard]] bool replaying() const noexcept;
    /// Stops recording and logs `reason`; the game continues. Call it before doing what a replay could not repeat.
    /// Does nothing unless `recording()`.
    void end_recording(std::string_view reason);

    /// Set `AppOptions::frames` and `AppOptions::screenshot`, as `--frames` and `--screenshot` do.
    void set_frames(std::uint64_t frames) noexcept;
    void set_screenshot(std::string file);
    void set_background(Color color) noexcept;
    /// Sets a post-processing shader for the whole picture, under any fade; see `gl::make_effect`.
    /// `Effect{}` removes it.
    void set_effect(Effect effect) noexcept;
    /// Sets the time scale, from 0 to 100: 0.5 is slow motion. Steps keep their length. At 0, frames run no steps, so
    /// only an event hook or drawing code can set it again: see `set_paused`. A replay keeps its recorded pace whatever
    /// this is.
    void set_speed(double factor) noexcept;
    [[nodiscard]] double speed() const noexcept;
    /// Pauses the top screen from the next step on, or ends the pause. Its `step`, systems, animations and `Time` stop.
    /// Input, sound, the `on_step` hooks and `Screen::step_while_paused` go on, so those can end the pause. A screen
    /// that is pushed above it runs as usual, and the pause ends if the paused screen leaves the stack.
    /// Only one screen is paused at a time. One that has been pushed but has not yet started does not count, so to
    /// begin paused, call this in `Screen::start`.
    void set_paused(bool paused) noexcept;
    [[nodiscard]] bool paused() const noexcept;
    /// Shows this step, and runs no other, for that much real time, up to 10 seconds. Presses meanwhile reach the next
    /// step. A longer hit-stop that is under way stays. Like the speed, it does not hold back `App::step`.
    void hit_stop(double seconds) noexcept;

    /// The window as the game sees it now: its logical size, scale and letterbox bars.
    [[nodiscard]] Canvas canvas() const noexcept;

    /// Adds a hook that runs in every fixed step, before the top screen, also during fades.
    /// Hooks of every kind last as long as the app, and run in the order added.
    void on_step(std::function<void()> hook);
    /// Adds a hook that runs for whichever screen is stepped, even if it is paused, just before that screen's own code.
    void on_screen_step(std::function<void(Screen&)> hook);
    /// The same for just after that screen's systems, and before its animations and following cameras move. The hook is
    /// also given the step's seconds, which are 0 while the screen is paused.
    void on_screen_step_end(std::function<void(Screen&, float)> hook);
    /// Adds a hook that draws in every frame, over all screens and under their fade, in logical units.
    void on_draw(std::function<void(DrawList&)> hook);
    /// Adds a hook that sees each SDL event before the top screen does. Returning true consumes the event: later hooks,
    /// the screen and `Input` do not get it, and consuming `SDL_QUIT` keeps the app open. A key or button release
    /// always reaches `Input`, so that no key sticks.
    void on_event(std::function<bool(const SDL_Event&)> hook);
    /// The same with events of Kitloft's own type, which need no SDL header.
    void on_app_event(std::function<bool(const AppEvent&)> hook);
    /// Adds a hook that hashes the game's own state after every step of a recording or a replay. It must change
    /// nothing. The number of screens and the top screen's clock, entity count and transforms are already covered.
    void on_digest(std::function<void(Digest&)> hook);

    /// Runs frames until the app ends, and returns `result()`. In a browser it never returns: the frames run later,
    /// and the caller's variables stay alive for them.
    Result<void> run();

    /// Runs one frame, for a host that owns the loop: polls events, updates assets, runs the steps that are due,
    /// updates the sound and draws. It does not sleep. Returns false once the app has ended, as it does at the end of a
    /// replay. Calling `frame`, `step` or `screenshot` from inside any of the three stops the program.
    bool frame();
    /// The same, with the time since the last frame given rather than measured.
    bool frame(double elapsed_seconds);
    /// Runs `count` fixed steps, with asset and sound updates, for tests. It polls no events and draws nothing, except
    /// that a replay draws the frames that were recorded. Returns false once the app has ended.
    bool step(std::uint64_t count = 1);
    /// Passes an event to the app, for a host that polls SDL itself.
    void handle_event(const SDL_Event& event);

    /// Draws the game's current state to an image of the window's size in pixels. Call it only between frames.
    [[nodiscard]] Result<Image> screenshot();

    /// Ends the app after this step.
    void quit() noexcept;
    /// The same, with an error for `result`. The first one is kept.
    void fail(Error error);
    /// Success, or the first error: from `fail`, a screen's `start`, a replay's desync, or saving the screenshot.
    Result<void> result() const;

    /// How many frames and steps have been completed.
    [[nodiscard]] std::uint64_t frames() const noexcept;
    [[nodiscard]] std::uint64_t steps() const noexcept;

private:
    friend struct detail::AppAccess;

    App();
    struct State;
    std::unique_ptr<State> state_;
};

/// A game's whole `main`: reads the command line, creates the app, calls `set_up` and runs the app. If that ends with
/// no error, it calls `finish`, which may be empty. Prints `--help` to standard output, and errors to standard error.
/// Returns the exit status: 0, or 2 after `ErrorCode::bad_usage` (such as an unknown argument), or 1 after any other
/// error. To abort, `set_up` calls `App::fail`. An exported game also shows the error to its player.
/// In a browser it returns only if the game cannot start; see `App::run`.
[[nodiscard]] int run_app(int argc, const char* const* argv, AppOptions options,
                          const std::function<void(App&)>& set_up, const std::function<void(App&)>& finish = {});

}  // namespace kitloft
