#pragma once

#include <memory>
#include <optional>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/app/control.hpp>

struct SDL_Window;

namespace kitloft {

namespace detail {
struct WindowState;
}

enum class Display {
    window,  ///< A window; or `hidden`, where the system has no display.
    hidden,  ///< OpenGL draws real pixels for screenshots, but nothing is shown.
    none,    ///< No SDL and no OpenGL. Frames go to the renderer that only counts.
};

enum class Cursor {
    shown,
    hidden,
    locked,  ///< Hidden and kept in the window: read `Mouse::motion`.
};

struct WindowOptions {
    /// In points, which are pixels except on a high-DPI display. By default the largest whole multiple of the logical
    /// size that fits in 1280 by 720, or with no logical size, that.
    glm::ivec2 size{0, 0};
    bool resizable = true;
    bool fullscreen = false;
    bool vsync = true;
    bool high_dpi = true;                          ///< Draw at the display's full density.
    std::optional<Key> fullscreen_key = Key::f11;  ///< Switches fullscreen on and off.
};

/// An `App`'s window. Where none is shown, it still keeps its size and settings. Use it on the app's own thread.
/// In a replay, `display`, `size`, `pixel_size`, `fullscreen` and `focused` answer as they did in the recording.
class Window {
public:
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What is really in use.
    [[nodiscard]] Display display() const noexcept;

    [[nodiscard]] const std::string& title() const noexcept;
    void set_title(std::string title);

    /// In points.
    [[nodiscard]] glm::ivec2 size() const noexcept;
    void set_size(glm::ivec2 points);
    /// What is drawn on: larger than `size` on a high-DPI display.
    [[nodiscard]] glm::ivec2 pixel_size() const noexcept;

    [[nodiscard]] bool fullscreen() const noexcept;
    /// Covers the desktop, at the desktop's own resolution.
    void set_fullscreen(bool on);

    /// Where the driver cannot wait for the display, `App::run` keeps to about its rate by sleeping.
    [[nodiscard]] bool vsync() const noexcept;
    void set_vsync(bool on);

    [[nodiscard]] Cursor cursor() const noexcept;
    void set_cursor(Cursor cursor);

    /// False while a shown window lacks the keyboard: a moment to pause.
    [[nodiscard]] bool focused() const noexcept;

    /// What the player's keyboard has printed on that key: "Z" for `Key::w` in France.
    [[nodiscard]] std::string key_label(Key key) const;

    /// For SDL calls of your own. Null with `Display::none`.
    [[nodiscard]] SDL_Window* native() const noexcept;

private:
    friend struct detail::WindowState;
    Window();
    std::unique_ptr<detail::WindowState> state_;
};

}  // namespace kitloft
