#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/app/control.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

namespace detail {
struct InputState;
}

struct Mouse {
    glm::vec2 window{};   ///< In pixels from the window's top left corner.
    glm::vec2 logical{};  ///< In the logical resolution, as a HUD is. Over the black bars it is outside that size.
    glm::vec2 world{};    ///< Through the top screen's `main_camera`, or else its camera that draws into a target.
    glm::vec2 motion{};   ///< Since the last step. It keeps coming while the mouse is locked.
    glm::vec2 wheel{};    ///< Notches since the last step: x to the right, y away from the player.
};

/// A finger on a touch screen. The first one also acts as the mouse and its left button.
struct Touch {
    std::int64_t id = 0;    ///< The same for as long as the finger is down. A later touch may have it again.
    glm::vec2 logical{};    ///< As `Mouse::logical`.
    glm::vec2 world{};      ///< As `Mouse::world`.
    glm::vec2 start{};      ///< Where it came down, in the logical resolution.
    bool pressed = false;   ///< It came down since the last step.
    bool released = false;  ///< It has lifted, so this is its last step. A quick tap is both.
};

/// Fingers beyond this many are ignored.
inline constexpr int most_touches = 16;

/// A gamepad's vibration. Strengths run from 0 to 1.
struct Rumble {
    float low = 1;         ///< The low-frequency motor.
    float high = 1;        ///< The high-frequency motor.
    float seconds = 0.2F;  ///< Of real time, up to 60. 0 stops the motors.
};

/// Text that an input method (IME) is composing, and that is not typed yet. Draw it underlined, at the caret.
struct TextComposition {
    std::string text{};              ///< UTF-8; empty while nothing is being composed.
    std::size_t cursor = 0;          ///< In bytes, at the start of a character or at the end.
    std::size_t selected_bytes = 0;  ///< The part from `cursor` on that is being converted.

    friend bool operator==(const TextComposition&, const TextComposition&) = default;
};

/// Ctrl or Command with A, C or X, in the player's keyboard layout.
enum class TextShortcut { select_all, copy, cut };

/// What the player is doing, as named actions. The answers change only between fixed steps, so every press is seen by
/// exactly one step, however many steps a frame runs. Threads may call the const members together.
///
/// Asking for an action or axis that was never bound stops the program with a message that lists those that were.
class Input {
public:
    Input();
    ~Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// Creates an action, or replaces its controls. A name is one or more characters, none a control character, `=`
    /// or `#`, with no space at either end; any other stops the program. If a control is already down, the action
    /// is `held` but not `pressed`.
    void bind(std::string_view action, std::vector<Control> controls);
    /// Makes an axis out of the two actions `AXIS-` and `AXIS+`, which can be read and rebound like any other.
    void bind_axis(std::string_view axis, std::vector<Control> negative, std::vector<Control> positive);
    /// Makes an on-screen button: the action is also held while a finger is in that area of the logical resolution.
    /// The game draws it. An action has one area, which `bind` leaves alone and an empty one removes.
    void bind_touch(std::string_view action, const Rect& area);
    /// Sets the radial dead zone: the fraction of a stick's travel, up to 0.99, that reads as 0. Values rise from 0 at
    /// its edge. The default is 0.2.
    void set_dead_zone(float share);

    /// True in each step from the one that saw the press until the release; a tap is held for one step.
    /// A stick or trigger is held from about half way.
    [[nodiscard]] bool held(std::string_view action) const;
    /// True in the one step after the first of the action's controls went down. Key repeat does not count.
    [[nodiscard]] bool pressed(std::string_view action) const;
    /// True in the one step after the last of them came up.
    [[nodiscard]] bool released(std::string_view action) const;
    /// From 0 to 1: the greatest among the action's controls.
    [[nodiscard]] float value(std::string_view action) const;
    /// From -1 to 1.
    [[nodiscard]] float axis(std::string_view axis) const;
    /// Two axes as a vector with a length of at most 1, so that moving diagonally is no faster.
    [[nodiscard]] glm::vec2 direction(std::string_view x_axis, std::string_view y_axis) const;

    /// The same for one control, bound or not: for tools and debugging keys.
    [[nodiscard]] bool held(Control control) const;
    [[nodiscard]] bool pressed(Control control) const;
    [[nodiscard]] bool released(Control control) const;

    [[nodiscard]] const Mouse& mouse() const noexcept;
    /// The fingers that are down or have just lifted, the earliest first. The span lasts until the next step.
    [[nodiscard]] std::span<const Touch> touches() const noexcept;
    /// Whether that pad is plugged in; with 0, whether any is.
    [[nodiscard]] bool has_pad(int pad_number = 0) const noexcept;
    /// Vibrates that pad, or with 0 every pad, from the end of this frame. It replaces the pad's earlier rumble. It
    /// does nothing to a pad that is missing or has no motors, or in a replay.
    void rumble(const Rumble& effect, int pad_number = 0) noexcept;

    /// Turns text input on or off. While it is on, text is collected, and keys that write or erase trigger no action.
    void set_typing(bool on);
    [[nodiscard]] bool typing() const noexcept;
    /// The UTF-8 typed since the last step.
    [[nodiscard]] std::string_view typed() const noexcept;
    /// Applies this step's typing and backspaces to the end of `text`. Returns true if there were any.
    bool edit(std::string& text) const;
    /// The same in every step until it changes. While there is one, keys are the input method's and trigger nothing.
    [[nodiscard]] const TextComposition& composition() const noexcept;
    /// Says where the text's caret is, in the logical resolution, so that an input method shows its candidates there.
    void set_caret(const Rect& caret) noexcept;

    /// True in the one step after the player pressed it while typing.
    [[nodiscard]] bool shortcut_pressed(TextShortcut shortcut) const noexcept;
    /// The clipboard's text, in the one step after the player pasted while typing (with Ctrl or Command and V, or Shift
    /// and Insert) or `request_paste` was called. It is valid UTF-8 of up to 64 KiB, and is not part of `typed`.
    [[nodiscard]] std::string_view pasted() const noexcept;
    void request_paste() noexcept;
    /// Puts text on the clipboard, as the next step begins. A replay does not, and a window that is not shown has a
    /// clipboard of its own.
    void set_clipboard(std::string_view text);

    /// For rebinding: the next press of any control goes to `captured()` and triggers no action. False cancels that.
    void set_capturing(bool on);
    [[nodiscard]] bool capturing() const noexcept;
    /// The control, in the one step after it was captured. It names the pad that it came from: set `pad` to 0 for any.
    [[nodiscard]] std::optional<Control> captured() const noexcept;

    /// The names of all actions, in the order in which they were first bound.
    [[nodiscard]] std::vector<std::string> actions() const;
    [[nodiscard]] std::vector<Control> bindings(std::string_view action) const;
    /// Returns the bindings as text, one line for each action, such as `jump = space, pad.south`.
    [[nodiscard]] std::string save_bindings() const;
    /// Rebinds the actions that the text lists, and skips those that this game lacks. After an error, which gives the
    /// line, nothing has changed.
    Result<void> load_bindings(std::string_view text);

    /// Scripted input, for tests and demos. The next step sees it, and it stays until it is set again.
    /// An action can be set directly, even if it has no controls; its value is then the greatest of that and theirs.
    void simulate(std::string_view action, float value = 1);
    void simulate(Control control, float value = 1);
    void simulate_axis(std::string_view axis, float value);
    /// A press and its release.
    void simulate_tap(std::string_view action);
    void simulate_tap(Control control);
    /// Moves the mouse to a position in the logical resolution, until the real mouse moves.
    void simulate_mouse(glm::vec2 logical);
    void simulate_wheel(glm::vec2 notches);
    /// Puts a finger down or moves it, in the logical resolution. It does not move the mouse.
    void simulate_touch(std::int64_t id, glm::vec2 logical);
    void simulate_touch_end(std::int64_t id);
    /// Ignored unless typing is on. The byte 0x08 is a backspace.
    void simulate_text(std::string_view text);
    /// Likewise ignored. It lasts until `simulate_text` or an empty one. `cursor` is in bytes, and by default the end.
    void simulate_composition(std::string_view text, std::size_t cursor = std::string_view::npos);

private:
    friend struct detail::InputState;
    std::unique_ptr<detail::InputState> state_;
};

}  // namespace kitloft
