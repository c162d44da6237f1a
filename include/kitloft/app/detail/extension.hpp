#pragma once

#include <cstdint>
#include <memory>
#include <optional>

union SDL_Event;

namespace kitloft {

class App;
class DrawList;
class Screen;
class Window;
struct PaintStats;

namespace detail {

/// A tool that overlays a game, as the inspector does. Nothing that it takes or draws is recorded, so before it
/// changes the game it calls `App::end_recording`. It is destroyed before anything else of its app.
class Extension {
public:
    Extension() = default;
    virtual ~Extension() = default;
    Extension(const Extension&) = delete;
    Extension& operator=(const Extension&) = delete;

    /// Sees each real event first, also during a replay. Returning true takes it.
    virtual bool event(const SDL_Event& event) = 0;
    /// Asked once a frame. A value pauses the game: the frame runs exactly that many steps, and draws the last.
    virtual std::optional<std::uint64_t> held_steps() = 0;
    /// After a fixed step of that screen has wholly ended.
    virtual void stepped(Screen& screen) = 0;
    /// As a screen leaves the stack.
    virtual void screen_ends(Screen& screen) = 0;
    /// Once a frame, after its steps and before it is drawn.
    virtual void frame(double elapsed_seconds) = 0;
    /// After that screen's world has been painted.
    virtual void painted(const Screen& /*screen*/, const PaintStats& /*stats*/) {}
    /// Last in every picture, over the effect and the fade. The list's view is the window's pixels.
    virtual void draw(DrawList& list) = 0;
    /// Whether it wants text events.
    [[nodiscard]] virtual bool typing() const = 0;
};

using ExtensionMaker = std::unique_ptr<Extension> (*)(App& app);

/// Gives every app made from now on an extension, and returns the maker that did so before. It may be called before
/// `main`, by a static initializer.
ExtensionMaker set_extension_maker(ExtensionMaker maker) noexcept;

/// Gives one app the extension that `maker` returns, unless it has one already.
void attach_extension(App& app, ExtensionMaker maker);

/// Null if it has none.
[[nodiscard]] Extension* extension_of(App& app) noexcept;

/// Shows and unlocks the cursor until the next `Window::set_cursor`. `Window::cursor` does not change, since a game
/// that reads it would then desync in a replay.
void show_real_cursor(Window& window);

}  // namespace detail
}  // namespace kitloft
