#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <source_location>
#include <string_view>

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

/// A screen's own clock. It stands still while the screen is not stepped.
struct Time {
    float step_seconds = 0;   ///< The same for every step.
    std::uint64_t steps = 0;  ///< Those that have ended.
    double seconds = 0;       ///< `steps` times `step_seconds`.
    /// For drawing: how far the picture is from the step before the last (0) to the last (1).
    float fraction = 1;
};

struct ScreenOptions {
    bool overlay = false;  ///< The screen below shows through, standing still.
};

/// One part of a game, such as a title, a level or a pause menu, with a world, systems and assets of its own.
/// Use it as it is, or derive from it: ask for assets in the constructor, and fill the world in `start`.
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
    /// Held as long as the screen. It starts only when all that were added by then have loaded or failed.
    [[nodiscard]] AssetGroup& group() const noexcept;
    [[nodiscard]] const Time& time() const noexcept;

    /// Starts loading an asset and adds it to the group.
    template <class T>
    Handle<T> load(std::string_view path, const LoadOptions& options = {},
                   std::source_location where = std::source_location::current()) {
        return group().add(assets().load<T>(path, options, where));
    }

    /// For `DrawList::set_view`: the world's units, through its camera as it is drawn now.
    [[nodiscard]] View world_view() const;

protected:
    /// Once, as it goes on the stack. An error ends the app, and the screen is then neither drawn nor stopped.
    virtual Result<void> start() { return {}; }
    /// In each fixed step while it is on top, before its systems.
    virtual void step() {}
    /// Each frame that it can be seen, before and after its world is drawn. The list's view is the logical area.
    virtual void draw_behind(DrawList& /*list*/) {}
    virtual void draw(DrawList& /*list*/) {}
    /// Each of SDL's events while it is being stepped. Returning true keeps the event from `Input`.
    virtual bool event(const SDL_Event& /*event*/) { return false; }
    /// When another screen starts above it, and when it is on top again.
    virtual void pause() {}
    virtual void resume() {}
    /// Once, as a screen that has started leaves the stack, also when the app is destroyed.
    virtual void stop() {}
    /// As `App::on_digest`, while it is on the stack.
    virtual void add_to_digest(Digest& /*digest*/) const {}

private:
    friend class detail::ScreenStack;
    struct State;
    std::unique_ptr<State> state_;
};

struct Transition {
    float fade_seconds = 0;  ///< Half to fade the old screen out, and half to fade the new one in.
    Color fade_color{0, 0, 0, 255};
    /// Shown if the new screen's assets are still loading when the old has faded out. It can read `Screens::progress`.
    std::unique_ptr<Screen> loading_screen{};
};

/// The stack of screens. The top one is stepped; it and those that show through it are drawn.
///
/// A change may be asked for at any time on the app's thread, or by a system that takes the `App`. Changes happen at
/// the start of later steps, in the order asked. Meanwhile the old screen stands still, so it cannot ask twice, and is
/// kept until the new one has started, so the assets that they share are not read again. A null screen stops the
/// program.
class Screens {
public:
    Screens(const Screens&) = delete;
    Screens& operator=(const Screens&) = delete;

    void push(std::unique_ptr<Screen> screen, Transition transition = {});
    /// Removing the last screen, with no other change to come, ends the app.
    void pop(Transition transition = {});
    /// Takes the top screen's place, if there is one.
    void replace(std::unique_ptr<Screen> screen, Transition transition = {});
    /// Takes the place of the whole stack.
    void replace_all(std::unique_ptr<Screen> screen, Transition transition = {});

    /// Null if there is none. A loading screen counts while it is shown.
    [[nodiscard]] Screen* top() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    /// True from asking for a change until its fade has ended.
    [[nodiscard]] bool changing() const noexcept;
    /// Of the group of the next screen to start; done, if there is none.
    [[nodiscard]] LoadProgress progress() const noexcept;

private:
    friend class detail::ScreenStack;
    explicit Screens(detail::ScreenStack& stack) noexcept : stack_(stack) {}
    detail::ScreenStack& stack_;
};

}  // namespace kitloft
