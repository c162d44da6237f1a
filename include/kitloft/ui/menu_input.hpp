#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/core/rect.hpp>

namespace kitloft::ui {

/// What a key or a pad's button means to a menu. `left` and `right` are as on the screen, also in a mirrored menu.
enum class MenuKey {
    up,
    down,
    left,
    right,
    next,      ///< Tab.
    previous,  ///< Shift+Tab.
    accept,    ///< Enter, or the pad's south button. Space too, unless `MenuReport::typing`.
    back,      ///< Escape, or the pad's east button.
    page_up,
    page_down,
    home,
    end,
    // The rest serve only a text field that is being edited.
    backspace,
    delete_forward,
    select_all,
    copy,
    cut,
};

/// A set of `MenuKey`s.
class MenuKeys {
public:
    constexpr MenuKeys() noexcept = default;
    constexpr MenuKeys(std::initializer_list<MenuKey> keys) noexcept {
        for (const MenuKey key : keys) set(key);
    }

    constexpr void set(MenuKey key, bool on = true) noexcept { bits_ = on ? bits_ | bit(key) : bits_ & ~bit(key); }
    [[nodiscard]] constexpr bool has(MenuKey key) const noexcept { return (bits_ & bit(key)) != 0; }
    [[nodiscard]] constexpr bool empty() const noexcept { return bits_ == 0; }

    friend constexpr bool operator==(MenuKeys, MenuKeys) noexcept = default;

private:
    static constexpr std::uint64_t bit(MenuKey key) noexcept { return std::uint64_t{1} << static_cast<unsigned>(key); }
    std::uint64_t bits_ = 0;
};

enum class PointerKind {
    none,   ///< There is no mouse over the window, and no finger. A press that was under way is cancelled.
    mouse,  ///< Moving it moves the focus.
    touch,  ///< Dragging it scrolls. Give it in the step in which the finger lifts, too.
};

/// The mouse and its left button, or one finger. A click within one step is `pressed` and not `held`.
struct Pointer {
    PointerKind kind = PointerKind::none;
    glm::vec2 position{0, 0};  ///< In the units of `MenuInput::area`.
    bool pressed = false;      ///< It went down since the last step.
    bool held = false;         ///< It is down now.
    float wheel = 0;           ///< Notches since the last step, away from the player.
};

/// All that a menu knows of one fixed step. The same inputs give the same menu.
struct MenuInput {
    Rect area{};                     ///< What the menu is laid out in: usually the screen, in the units it is drawn in.
    float step_seconds = 1.0F / 60;  ///< The game time that this step takes.

    MenuKeys pressed{};    ///< Those that went down since the last step. Leave out the system's key repeat.
    MenuKeys held{};       ///< Those that are down now. The menu repeats them, if it saw them pressed.
    bool pad = false;      ///< `pressed` came from a pad, so a text field opens its on-screen keyboard.
    bool shift = false;    ///< Moving a text field's caret selects.
    bool by_word = false;  ///< Ctrl: a text field's caret moves, and erases, by words.

    Pointer pointer{};

    /// The UTF-8 typed or pasted since the last step. The byte 0x08 is a backspace, for a loop that has those in order
    /// with its text and so does not use `MenuKey::backspace`. Other control characters are dropped.
    std::string typed{};
    /// What an input method is composing, in every step that it lasts. Meanwhile the keys are the input method's.
    std::string composition{};
    std::size_t composition_caret = std::string::npos;  ///< In bytes. Past the end is at the end.
};

/// The part of a step's input that was the menu's. Keep it from the game.
struct TakenInput {
    /// Each from the step in which the menu took its press, for as long as it is held. A menu takes no key while it
    /// has neither a widget that can have the focus nor a dialog.
    MenuKeys keys{};
    bool pointer = false;  ///< From a press on the menu, up to and including the step of its release.
    bool wheel = false;
    bool text = false;  ///< `MenuInput::typed` and `MenuInput::composition`.
};

/// What happened in one step of a menu.
struct MenuReport {
    bool moved = false;    ///< The player moved the focus.
    bool pressed = false;  ///< The player pressed a button, or began or ended editing a text field.
    bool changed = false;  ///< The player changed a toggle, a slider, a choice or a text.
    bool back = false;     ///< The player asked to go back, and no text field used that. Close the menu or the dialog.

    TakenInput taken{};
    bool pointer_over = false;  ///< A press where the pointer is would be taken.

    bool typing = false;   ///< A text field is being edited: have the system's text input on.
    Rect caret{};          ///< While `typing`, where an input method should put its candidates.
    std::string copied{};  ///< Unless empty, put it on the clipboard.
};

}  // namespace kitloft::ui
