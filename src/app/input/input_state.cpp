#include "app/input/input_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/input/valid_text.hpp"
#include "core/utf8.hpp"

namespace kitloft::detail {
namespace {

constexpr int first_stick_direction = static_cast<int>(Pad::left_stick_left);
constexpr int directions_per_stick = 4;
constexpr float trigger_dead_zone = 0.05F;

bool is_stick_direction(Control control) {
    return control.device == Control::Device::pad && control.code >= first_stick_direction &&
           control.code < first_stick_direction + 2 * directions_per_stick;
}

/// The left, right, up and down of the stick that this direction belongs to.
std::array<Control, directions_per_stick> stick_of(Control direction) {
    const int left = direction.code - (direction.code - first_stick_direction) % directions_per_stick;
    const auto at = [&](int offset) { return Control{static_cast<Pad>(left + offset), direction.pad}; };
    return {at(0), at(1), at(2), at(3)};
}

bool writes_text(Control control) {
    if (control.device != Control::Device::keyboard) return false;
    const auto key = static_cast<Key>(control.code);
    if (key == Key::enter || key == Key::escape || key == Key::tab || key == Key::keypad_enter) return false;
    constexpr int beside_left_shift = 100;  // ISO keyboards have a key there.
    return (key >= Key::a && key <= Key::slash) || (key >= Key::keypad_divide && control.code <= beside_left_shift);
}

bool is_plain_key(Control control) {
    return control.device == Control::Device::keyboard && control.code < static_cast<int>(Key::left_control);
}

}  // namespace

void Button::set(float value) noexcept {
    const bool was_down = down_;
    value_ = value;
    down_ = is_down(value, was_down);
    if (down_ && !was_down) next_.pressed = true;
    if (was_down && !down_) next_.released = true;
    if (down_) next_.value = value;
}

void Button::set_without_press(float value) noexcept {
    const bool pressed = next_.pressed;
    set(value);
    next_.pressed = pressed;
}

void Button::next_step() noexcept {
    step_ = std::exchange(next_, {});
    step_.held = down_ || step_.pressed;
    // A tap keeps the value that it had while down.
    if (down_ || !step_.pressed) step_.value = value_;
}

float InputState::value_after_dead_zone(Control control) const {
    const float raw = raw_[control_index(control)];
    if (!is_stick_direction(control)) return raw < trigger_dead_zone ? 0 : raw;
    const auto [left, right, up, down] = stick_of(control);
    const float length = std::hypot(raw_[control_index(right)] - raw_[control_index(left)],
                                    raw_[control_index(down)] - raw_[control_index(up)]);
    if (length <= dead_zone) return 0;
    return raw / length * std::min(1.0F, (length - dead_zone) / (1 - dead_zone));
}

void InputState::refresh(Control control) {
    const std::size_t index = control_index(control);
    const float value = value_after_dead_zone(control);
    const bool was_down = down_[index];
    down_[index] = Button::is_down(value, was_down);
    if (down_[index] && !was_down) {
        const bool captures = capturing && !pending.captured;
        if (captures) pending.captured = control;
        if (captures || (typing && writes_text(control)) || (composed_ && is_plain_key(control))) muted_[index] = true;
    }
    if (!down_[index]) muted_[index] = false;
    buttons[index].set(muted_[index] ? 0 : value);

    if (control.device != Control::Device::pad) return;
    float on_any_pad = 0;
    for (control.pad = most_pads; control.pad > 0; --control.pad) {
        on_any_pad = std::max(on_any_pad, buttons[control_index(control)].value());
    }
    buttons[control_index(control)].set(on_any_pad);
}

void InputState::set(Control control, float value) {
    raw_[control_index(control)] = value;
    if (is_stick_direction(control)) {
        const auto stick = stick_of(control);
        if (value > 0) raw_[control_index(stick[(control.code - stick[0].code) ^ 1])] = 0;
        for (const Control direction : stick) refresh(direction);
    } else {
        refresh(control);
    }
    refresh_actions();
}

void InputState::refresh_actions() {
    for (Action& action : actions) action.button.set(value_of(action));
}

Touch* InputState::find_finger(std::int64_t id) {
    const auto found = std::ranges::find_if(fingers_, [id](const Touch& one) { return one.id == id && !one.released; });
    return found != fingers_.end() ? &*found : nullptr;
}

void InputState::move_finger(std::int64_t id, glm::vec2 logical, bool may_begin) {
    if (Touch* finger = find_finger(id)) {
        finger->logical = logical;
    } else if (may_begin && std::ssize(fingers_) < most_touches) {
        fingers_.push_back({.id = id, .logical = logical, .start = logical, .pressed = true});
    }
    refresh_actions();
}

void InputState::lift_finger(std::int64_t id) {
    if (Touch* finger = find_finger(id)) finger->released = true;
    refresh_actions();
}

void InputState::scroll(glm::vec2 notches) {
    pending.wheel += notches;
    if (notches.y == 0) return;
    const MouseButton button = notches.y > 0 ? MouseButton::wheel_up : MouseButton::wheel_down;
    set(button, 1);
    set(button, 0);
}

void InputState::plug_pad(int number, bool plugged) {
    pads[number] = plugged;
    for (int part = 0; part < pad_part_count; ++part) set({static_cast<Pad>(part), number}, 0);
}

void InputState::type(std::string_view text) {
    if (typing) pending.edits += text;
    compose({});
}

void InputState::compose(TextComposition now) {
    if (!typing) now = {};
    now.cursor = character_start(now.text, now.cursor);
    const std::size_t selected = std::min(now.selected_bytes, now.text.size());
    now.selected_bytes = character_start(now.text, now.cursor + selected) - now.cursor;
    composed_ |= !now.text.empty();
    next_composition_ = std::move(now);
}

void InputState::try_shortcut(Key meaning) {
    const auto either = [this](Key left, Key right) {
        return down_[control_index(left)] || down_[control_index(right)];
    };
    // Windows reports AltGr as Ctrl and Alt.
    if (!typing || composed_ || either(Key::left_alt, Key::right_alt)) return;
    if (meaning == Key::insert && either(Key::left_shift, Key::right_shift)) wants_paste = true;
    if (!either(Key::left_control, Key::right_control) && !either(Key::left_super, Key::right_super)) return;
    if (meaning == Key::v) wants_paste = true;
    constexpr std::array keys{Key::a, Key::c, Key::x};  // In the order of `TextShortcut`.
    for (unsigned bit = 0; bit < keys.size(); ++bit) {
        if (meaning == keys[bit]) pending_editing.shortcuts |= 1U << bit;
    }
}

void InputState::paste(std::string_view text) {
    constexpr std::size_t most_bytes = std::size_t{64} << 10U;
    pending_editing.pasted = valid_utf8_prefix(text, most_bytes);
}

void InputState::next_step() {
    for (Button& button : buttons) button.next_step();
    for (Action& action : actions) action.button.next_step();
    current = std::exchange(pending, {});
    if (current.captured) capturing = false;
    mouse.motion = current.motion;
    mouse.wheel = current.wheel;
    touches = fingers_;
    std::erase_if(fingers_, [](const Touch& finger) { return finger.released; });
    for (Touch& finger : fingers_) finger.pressed = false;
    typed = current.edits;
    std::erase(typed, '\b');
    editing = std::exchange(pending_editing, {});
    composition = next_composition_;
    composed_ = !composition.text.empty();
}

float InputState::value_of(const Action& action) const {
    const auto holds = [&](const Touch& finger) {
        return !finger.released && action.touch_area.contains(finger.logical.x, finger.logical.y);
    };
    float value = std::ranges::any_of(fingers_, holds) ? 1 : action.simulated;
    for (const Control control : action.controls) value = std::max(value, buttons[control_index(control)].value());
    return value;
}

std::size_t InputState::index_of_action(std::string_view name, std::string_view suffix) const {
    const auto found =
        suffix.empty() ? action_indices.find(name) : action_indices.find(std::string{name}.append(suffix));
    if (found != action_indices.end()) return found->second;
    std::string known;
    for (const Action& action : actions) known.append(known.empty() ? "" : ", ").append(action.name);
    stop({"Input: there is no ", suffix.empty() ? "action" : "axis", " \"", name, "\". Call ",
          suffix.empty() ? "bind" : "bind_axis", " first. The actions are: ", known.empty() ? "(none)" : known});
}

}  // namespace kitloft::detail
