#pragma once

// All that `app` needs of a window system. `sdl_window.cpp` implements it with SDL2 and OpenGL.

#include <functional>
#include <memory>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/app/window.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/draw/renderer.hpp>

union SDL_Event;

namespace kitloft::detail {

/// The properties of a window that the player or the system can change, and that a recording therefore stores.
struct WindowStatus {
    glm::ivec2 size{};  ///< In points.
    glm::ivec2 pixel_size{};
    Display display = Display::none;
    bool fullscreen = false;
    bool focused = true;

    friend bool operator==(const WindowStatus&, const WindowStatus&) = default;
};

/// A window, its events and what draws on it. Only `present` may block. It must outlive its renderer.
class WindowBackend {
public:
    WindowBackend() = default;
    virtual ~WindowBackend() = default;
    WindowBackend(const WindowBackend&) = delete;
    WindowBackend& operator=(const WindowBackend&) = delete;

    /// What was really opened. It never changes.
    [[nodiscard]] virtual Display display() const noexcept = 0;
    [[nodiscard]] virtual WindowStatus status() const noexcept = 0;
    /// In hertz; 0 if unknown.
    [[nodiscard]] virtual int refresh_rate() const noexcept = 0;
    /// The room for a window, in points; (0, 0) in a browser. Where none is shown, that of a large display.
    [[nodiscard]] virtual glm::ivec2 desktop_size() const noexcept { return {3840, 2160}; }
    /// Empty if the key has none.
    [[nodiscard]] virtual std::string key_label(Key key) const = 0;
    /// Null if it is not an SDL window.
    [[nodiscard]] virtual SDL_Window* native() const noexcept = 0;

    virtual void set_title(const std::string& title) = 0;
    virtual void set_size(glm::ivec2 points) = 0;
    virtual void set_fullscreen(bool on) = 0;
    virtual void set_vsync(bool on) = 0;
    virtual void set_cursor(Cursor cursor) = 0;
    /// Text events, and any input method's pop-up, come only while this is on. It starts off, and is set every frame.
    virtual void set_text_input(bool on) = 0;
    /// Where an input method should show its candidates, in points. It is set in every frame of typing.
    virtual void set_caret(const Rect& /*caret*/) {}
    [[nodiscard]] virtual std::string clipboard() const = 0;
    virtual void set_clipboard(const std::string& text) = 0;

    /// Takes the next event. Returns false if there is none.
    [[nodiscard]] virtual bool poll_event(SDL_Event& event) = 0;

    [[nodiscard]] virtual Result<Renderer> make_renderer(const RendererOptions& options) = 0;
    /// Set around a rendering before which the game is unlikely to have changed the graphics API's state.
    virtual void assume_same_state(bool /*on*/) noexcept {}
    /// Directs this thread's drawing to the window.
    virtual void make_current() noexcept = 0;
    /// Shows what has been drawn.
    virtual void present() noexcept = 0;
};

/// Takes the title, the options with a size above 0, and the kind of display that is wanted.
using WindowOpener =
    std::function<Result<std::unique_ptr<WindowBackend>>(const std::string&, const WindowOptions&, Display)>;

/// Opens a window in the window system that this build was made with, or for `Display::none` a `NullWindow`.
[[nodiscard]] Result<std::unique_ptr<WindowBackend>> open_system_window(const std::string& title,
                                                                        const WindowOptions& options, Display display);

}  // namespace kitloft::detail
