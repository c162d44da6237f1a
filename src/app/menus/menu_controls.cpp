#include "app/menus/menu_controls.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace kitloft::detail {
namespace {

using ui::MenuKey;

constexpr std::array menu_keys{
    std::pair{Key::up, MenuKey::up},
    std::pair{Key::down, MenuKey::down},
    std::pair{Key::left, MenuKey::left},
    std::pair{Key::right, MenuKey::right},
    std::pair{Key::enter, MenuKey::accept},
    std::pair{Key::keypad_enter, MenuKey::accept},
    std::pair{Key::space, MenuKey::accept},
    std::pair{Key::escape, MenuKey::back},
    std::pair{Key::page_up, MenuKey::page_up},
    std::pair{Key::page_down, MenuKey::page_down},
    std::pair{Key::home, MenuKey::home},
    std::pair{Key::end, MenuKey::end},
    std::pair{Key::forward_delete, MenuKey::delete_forward},
};

constexpr std::array menu_pad_buttons{
    std::pair{Pad::up, MenuKey::up},
    std::pair{Pad::down, MenuKey::down},
    std::pair{Pad::left, MenuKey::left},
    std::pair{Pad::right, MenuKey::right},
    std::pair{Pad::south, MenuKey::accept},
    std::pair{Pad::east, MenuKey::back},
    std::pair{Pad::left_shoulder, MenuKey::page_up},
    std::pair{Pad::right_shoulder, MenuKey::page_down},
};

constexpr std::array menu_stick{
    std::pair{Pad::left_stick_up, MenuKey::up},
    std::pair{Pad::left_stick_down, MenuKey::down},
    std::pair{Pad::left_stick_left, MenuKey::left},
    std::pair{Pad::left_stick_right, MenuKey::right},
};

/// In the order of `TextShortcut`.
constexpr std::array menu_shortcuts{MenuKey::select_all, MenuKey::copy, MenuKey::cut};

}  // namespace

const Button::Step& MenuControls::step_of(Control control) const noexcept {
    return input_.buttons[control_index(control)].step();
}

ui::MenuInput MenuControls::read() {
    presses_.clear();
    ui::MenuInput read;
    read.shift = step_of(Key::left_shift).held || step_of(Key::right_shift).held;
    read.by_word = step_of(Key::left_control).held || step_of(Key::right_control).held;
    for (const auto& [key, meaning] : menu_keys) read_key(key, meaning, read);
    read_key(Key::tab, read.shift ? MenuKey::previous : MenuKey::next, read);
    for (int number = 1; number <= most_pads; ++number) {
        for (const auto& [button, meaning] : menu_pad_buttons) read_key({button, number}, meaning, read);
        // A stick is never quite straight, so only its strongest direction counts.
        const auto& [direction, meaning] = *std::ranges::max_element(
            menu_stick, {}, [&](const auto& one) { return step_of({one.first, number}).value; });
        read_key({direction, number}, meaning, read);
    }
    read_text(read);
    read.pointer = read_pointer();
    return read;
}

void MenuControls::read_key(Control control, MenuKey key, ui::MenuInput& into) {
    if (filter_.down(control)) into.held.set(key);
    if (!step_of(control).pressed) return;
    into.pressed.set(key);
    into.pad |= control.device == Control::Device::pad;
    presses_.emplace_back(control, key);
}

void MenuControls::read_text(ui::MenuInput& into) const {
    into.typed = input_.editing.pasted;
    std::erase(into.typed, '\b');
    into.typed.insert(0, input_.current.edits);
    into.composition = input_.composition.text;
    into.composition_caret = input_.composition.cursor;
    for (unsigned bit = 0; bit < menu_shortcuts.size(); ++bit) {
        into.pressed.set(menu_shortcuts[bit], (input_.editing.shortcuts >> bit & 1U) != 0);
    }
}

ui::Pointer MenuControls::read_pointer() {
    const Mouse& mouse = input_.mouse;
    const bool moved = std::exchange(mouse_position_, mouse.logical).value_or(mouse.logical) != mouse.logical;

    // A new finger takes over from one that is not on the menu, such as a thumb that steers.
    const std::vector<Touch>& touches = input_.touches;
    auto finger = std::ranges::find_if(touches, [this](const Touch& touch) { return touch.id == finger_; });
    if (finger == touches.end() || !filter_.has_touch(finger->id)) {
        if (const auto fresh = std::ranges::find(touches, true, &Touch::pressed); fresh != touches.end())
            finger = fresh;
    }
    finger_ = finger != touches.end() ? std::optional{finger->id} : std::nullopt;
    if (!touches.empty()) {
        mouse_in_use_ = false;  // The first finger moves it too.
        if (!finger_) return {};
        return {ui::PointerKind::touch, finger->logical, finger->pressed, !finger->released};
    }
    const bool pressed = step_of(MouseButton::left).pressed;
    mouse_in_use_ |= moved || pressed || mouse.wheel.y != 0;
    if (!mouse_in_use_) return {};
    return {ui::PointerKind::mouse, mouse.logical, pressed, filter_.down(MouseButton::left), mouse.wheel.y};
}

void MenuControls::take(const ui::TakenInput& taken) {
    for (const auto& [control, key] : presses_) {
        if (taken.keys.has(key)) filter_.take(control);
    }
    if (taken.pointer && finger_) filter_.take_touch(*finger_);
    if (taken.pointer && step_of(MouseButton::left).pressed) filter_.take(MouseButton::left);
    if (taken.wheel) {
        input_.mouse.wheel = {};
        for (const MouseButton notch : {MouseButton::wheel_up, MouseButton::wheel_down}) {
            if (step_of(notch).pressed) filter_.take(notch);
        }
    }
    if (!taken.text) return;
    input_.current.edits.clear();
    input_.typed.clear();
    input_.composition = {};
    input_.editing = {};
}

void MenuControls::forget_pointer() noexcept {
    finger_.reset();
    mouse_position_.reset();
    mouse_in_use_ = false;
}

}  // namespace kitloft::detail
