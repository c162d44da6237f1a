#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/app/control.hpp>

namespace kitloft {

/// Something that the player or the system did, for `App::on_app_event` and `Screen::app_event`. Events come between
/// fixed steps, so game rules are better served by `Input`.
struct AppEvent {
    /// Later releases may add kinds.
    enum class Kind {
        quit,  ///< The player has asked to close the window. Consuming it keeps the app open.
        focus_gained,
        focus_lost,
        resized,           ///< `Window::size` and `App::canvas` have changed.
        pressed,           ///< `control` is a key, a mouse button or a button of any pad; only `pad` says which.
        released,          ///< Likewise.
        text,              ///< It comes only while `Input::typing`.
        mouse_moved,       ///< `amount` is how far, in points.
        wheel,             ///< `amount` is in notches, as `Mouse::wheel` is.
        touch_began,       ///< With `position` and `touch_id`.
        touch_moved,       ///< Likewise.
        touch_ended,       ///< Likewise.
        pad_connected,     ///< With `pad`. `Input::has_pad` agrees from the next step on.
        pad_disconnected,  ///< Likewise.
        file_dropped,      ///< `text` is the file's path. A replay does not repeat it.
    };

    Kind kind = Kind::quit;
    std::optional<Control> control{};
    bool repeat = false;   ///< The key is being held, and has not been pressed anew.
    glm::vec2 position{};  ///< Of the mouse for its buttons and motion, or of a finger, in logical units.
    glm::vec2 amount{};
    std::int64_t touch_id = 0;  ///< As `Touch::id`.
    std::string text{};         ///< UTF-8.
    /// The gamepad's number, from 1. It is 0 for other devices, and for a pad that got none because all were taken.
    /// Check for that before passing it to `Input`, where 0 means any pad.
    int pad = 0;
};

}  // namespace kitloft
