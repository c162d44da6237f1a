#pragma once

#include <memory>
#include <optional>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/app/control.hpp>

struct SDL_Window;

namespace kitloft {

namespace detail {
class WindowState;
}

enum class Display {
    window,  ///< A visible window. Becomes `hidden` where the system has no display.
    hidden,  ///< OpenGL draws real pixels for screenshots, but nothing is shown.
    none,    ///< Headless: SDL is not started, and frames go to the null renderer, which only counts.
};

enum class Cursor {
    shown,
    hidden,
    locked,  ///< Relative mouse mode: hidden and kept in the window. Read `Mouse::motion`.
};

struct WindowOptions {
    /// In points, which are pixels except on a high-DPI display. By default the largest whole multiple of the logical
    /// size that fits in 1280 by 720, or 1280 by 720 if there is no logical size.
    glm::ivec2 size{0, 0};
    bool resizable = true;
    bool fullscreen = false;
    bool vsync = true;
    bool high_dpi = true;                          ///< Draw at the display's full density.
    std::optional<Key> fullscreen_key = Key::f11;  ///< Toggles fullscreen.
    /// Each frame asks OpenGL for its state, and puts that back after drawing. The questions can stall a driver or a
    /// browser, so turn it off unless the game calls OpenGL itself, outside `gl::add_callback`.
    bool keep_gl_state = true;
};

/// An `App`'s window. Where none is shown, it still keeps its size and settings. Use it on the app's own thread.
/// In a replay, `display`, `size`, `pixel_size`, `fullscreen` and `focused` return the recorded values.
class Window {
public:
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What was opened: `hidden` if `window` was asked for and there is no display.
    [[nodiscard]] Display display() const noexcept;

    [[nodiscard]] const std::string& title() const noexcept;
    void set_title(std::string title);

    /// In points.
    [[nodiscard]] glm::ivec2 size() const noexcept;
    /// If a new size leaves part of the window off its display, and it can fit, it is centred.
    void set_size(glm::ivec2 points);
    /// The size of the framebuffer: larger than `size` on a high-DPI display.
    [[nodiscard]] glm::ivec2 pixel_size() const noexcept;

    [[nodiscard]] bool fullscreen() const noexcept;
    /// Borderless fullscreen, at the desktop's own resolution.
    void set_fullscreen(bool on);

    /// Where the driver cannot wait for the display, `App::run` sleeps to keep near its refresh rate.
    [[nodiscard]] bool vsync() const noexcept;
    void set_vsync(bool on);

    [[nodiscard]] Cursor cursor() const noexcept;
    void set_cursor(Cursor cursor);

    /// False while a visible window lacks keyboard focus, which is a good moment to pause.
    [[nodiscard]] bool focused() const noexcept;

    /// Returns the key's label in the player's keyboard layout: "Z" for `Key::w` in France.
    [[nodiscard]] std::string key_label(Key key) const;

    /// For SDL calls of your own. Null with `Display::none`.
    [[nodiscard]] SDL_Window* native() const noexcept;

private:
    friend class detail::WindowState;
    Window();
    std::unique_ptr<detail::WindowState> state_;
};

}  // namespace kitloft
