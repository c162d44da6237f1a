#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <source_location>
#include <string_view>

#include <kitloft/app/app_event.hpp>
#include <kitloft/assets/assets.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/draw/draw_list.hpp>
#include <kitloft/media/color.hpp>

union SDL_Event;

namespace kitloft {

class App;
class Audio;
class Digest;
class Input;
class Schedule;
class Screens;
class World;

namespace detail {
class ScreenStack;
}

/// A screen's own clock. It stops while the screen is not stepped.
struct Time {
    float step_seconds = 0;   ///< The same for every step.
    std::uint64_t steps = 0;  ///< How many have been completed.
    double seconds = 0;       ///< `steps` times `step_seconds`.
    /// The interpolation factor for drawing: 0 is the step before the last, and 1 is the last.
    float fraction = 1;
};

struct ScreenOptions {
    bool overlay = false;  ///< The screen below is still drawn, but not stepped.
};

/// One game state, such as a title, a level or a pause menu, with a world, systems and assets of its own.
/// Use it as it is, or derive from it: load assets in the constructor, and fill the world in `start`.
///
/// Its world has the resources `App`, `Assets`, `Audio`, `Input` and `Time`. With `AppOptions::system_workers`, add a
/// system that takes the `App` with `SystemOptions::alone`, since it can reach all the others.
class Screen {
public:
    /// The app must outlive the screen, as it does those on its stack.
    explicit Screen(App& app, ScreenOptions options = {});
    virtual ~Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    [[nodiscard]] App& app() const noexcept;
    [[nodiscard]] Assets& assets() const noexcept;
    [[nodiscard]] Audio& audio() const noexcept;
    [[nodiscard]] Input& input() const noexcept;
    [[nodiscard]] Screens& screens() const noexcept;

    [[nodiscard]] World& world() const noexcept;
    [[nodiscard]] Schedule& schedule() const noexcept;
    /// Keeps assets loaded while the screen lives. The screen starts only when all of them have loaded or failed.
    [[nodiscard]] AssetGroup& group() const noexcept;
    [[nodiscard]] const Time& time() const noexcept;
    [[nodiscard]] bool is_overlay() const noexcept;

    /// Starts loading an asset and adds it to the group.
    template <class T>
    Handle<T> load(std::string_view path, const LoadOptions& options = {},
                   std::source_location where = std::source_location::current()) {
        return group().add(assets().load<T>(path, options, where));
    }

    /// Returns the main camera's view as it is drawn now. Pass it to `DrawList::set_view` to draw in world units.
    /// If the world's only camera draws into a target, that is taken to be stretched over the logical area.
    [[nodiscard]] View world_view() const;

protected:
    /// Called once, as it goes on the stack. An error ends the app, and the screen is then neither drawn nor stopped.
    virtual Result<void> start() { return {}; }
    /// Called in each fixed step while it is on top, before its systems.
    virtual void step() {}
    /// Called in each frame that it is visible, before and after its world is drawn. The list is in logical units.
    virtual void draw_behind(DrawList& /*list*/) {}
    virtual void draw(DrawList& /*list*/) {}
    /// Called with each SDL event while it is the screen being stepped. Returning true keeps it from `Input`.
    virtual bool event(const SDL_Event& /*event*/) { return false; }
    /// Called when another screen is pushed above it, and when it is on top again.
    virtual void pause() {}
    virtual void resume() {}
    /// Called once, as a screen that has started leaves the stack, also when the app is destroyed.
    virtual void stop() {}
    /// As `App::on_digest`, while it is on the stack.
    virtual void add_to_digest(Digest& /*digest*/) const {}
    /// Called in place of `step` while `App::set_paused` has paused it.
    virtual void step_while_paused() {}
    /// As `event`, and after it, for a game that does not include SDL.
    virtual bool app_event(const AppEvent& /*event*/) { return false; }

private:
    friend class detail::ScreenStack;
    struct State;
    std::unique_ptr<State> state_;
};

struct Transition {
    float fade_seconds = 0;  ///< Half to fade the old screen out, and half to fade the new one in.
    Color fade_color{0, 0, 0, 255};
    /// Shown if the new screen's assets are still loading when the old has faded out, once its own assets have loaded.
    /// It can read `Screens::progress`.
    std::unique_ptr<Screen> loading_screen{};
};

/// The stack of screens. The top one is stepped; it and any below an overlay are drawn.
///
/// A change may be asked for at any time on the app's thread, or by a system that takes the `App`. Changes happen at
/// the start of later steps, in the order asked. Meanwhile the old screen is not stepped, so it cannot ask twice. It is
/// kept until the new one has started, so the assets that they share are not read again. Passing a null screen stops
/// the program.
class Screens {
public:
    Screens(const Screens&) = delete;
    Screens& operator=(const Screens&) = delete;

    void push(std::unique_ptr<Screen> screen, Transition transition = {});
    /// Removing the last screen, with no other change to come, ends the app.
    void pop(Transition transition = {});
    /// Replaces the top screen, or pushes if there is none.
    void replace(std::unique_ptr<Screen> screen, Transition transition = {});
    /// Replaces the whole stack.
    void replace_all(std::unique_ptr<Screen> screen, Transition transition = {});

    /// Null if there is none. A loading screen counts while it is shown.
    [[nodiscard]] Screen* top() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    /// Counts from the bottom. An index of `size()` or more stops the program.
    [[nodiscard]] Screen& at(std::size_t index) const noexcept;
    /// True from asking for a change until its fade has ended.
    [[nodiscard]] bool changing() const noexcept;
    /// The loading progress of the next screen to start. If there is none, it reads as done.
    [[nodiscard]] LoadProgress progress() const noexcept;

private:
    friend class detail::ScreenStack;
    explicit Screens(detail::ScreenStack& stack) noexcept : stack_(stack) {}
    detail::ScreenStack& stack_;
};

}  // namespace kitloft
